// The pure rules that the test host shares. This entry point is not public, and may change in any release.
export { chatRefusal, sessionRefusal } from "../rules/admission.js";
export { configRefusal, knownValues } from "../rules/config.js";
export {
  abandonedCalls,
  changesBetween,
  inputNeededUpdates,
  summarizeChat,
  summarizeSession,
} from "../rules/consequences.js";
export {
  type Dialect,
  dialectOf,
  followUpsForOlder,
  maySend,
  projectAction,
  projectChat,
  projectRoot,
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
export { pendingOf } from "../rules/pending.js";
export { findQuestion, findToolCall } from "../rules/turn-parts.js";
