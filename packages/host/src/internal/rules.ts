// The pure rules that the test host shares. This entry point is not public, and may change in any release.
export { attachmentRefusal, type ChatSurroundings, chatRefusal, sessionRefusal } from "../rules/admission.js";
export {
  abandonedCalls,
  changesBetween,
  inputNeededBy,
  inputNeededUpdates,
  summarizeChat,
  summarizeSession,
} from "../rules/consequences.js";
export {
  type Dialect,
  dialectOf,
  followUpsForOlder,
  projectAction,
  projectChat,
  projectSession,
  projectSummary,
} from "../rules/dialects.js";
export { negotiate } from "../rules/negotiation.js";
export {
  parseSessionsCursor,
  seenThrough,
  sessionsCursorAt,
  type TurnWindow,
  turnNeededBy,
  turnsCursorAt,
  turnsLoaded,
  windowFor,
} from "../rules/paging.js";
export { nextPending, pendingOf } from "../rules/pending.js";
export { findQuestion, findToolCall, isResumable } from "../rules/turn-parts.js";
