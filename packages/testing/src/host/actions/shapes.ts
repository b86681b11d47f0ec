import type { ClientAction } from "@ahp/abstractions";
import {
  isActiveClient,
  isBoolean,
  isClaim,
  isCount,
  isMessage,
  isName,
  isNumber,
  isObject,
  isString,
  isTime,
  listOf,
  oneOf,
  optional,
  type Shape,
  shaped,
} from "../shape.js";

function buildShapes(): Record<ClientAction["type"], Shape> {
  const call = { turnId: isString, toolCallId: isString };
  const pending = { kind: oneOf("queued", "steering"), id: isString };
  const directory = { directory: isString };
  const isTemplate = optional(shaped({ provider: optional(isString), workingDirectories: optional(listOf(isString)) }));
  const isEntry = shaped({ id: isString });
  const isContent = listOf(shaped({ type: isString }));
  const isText = (value: unknown) => isString(value) || shaped({ markdown: isString })(value);
  return {
    "root/configChanged": { config: isObject },
    "session/titleChanged": { title: isString },
    "session/activeClientSet": { activeClient: isActiveClient },
    "session/activeClientRemoved": { clientId: isString },
    "session/workingDirectorySet": directory,
    "session/workingDirectoryRemoved": directory,
    "session/workingDirectoryReplaced": { ...directory, replacement: isString },
    "session/customizationToggled": { id: isString, enablement: listOf(shaped({ enabled: isBoolean })) },
    "session/mcpServerStartRequested": { id: isString },
    "session/mcpServerStopRequested": { id: isString },
    "session/mcpServerBackgroundRequested": { id: isString },
    "session/isReadChanged": { isRead: isBoolean },
    "session/isArchivedChanged": { isArchived: isBoolean },
    "session/configChanged": { config: isObject },
    "chat/turnStarted": { turnId: isName, startedAt: isTime, message: isMessage },
    "chat/turnCancelled": { turnId: isString, duration: isNumber },
    "chat/turnResume": { turnId: isString },
    "chat/toolCallConfirmed": { ...call, approved: isBoolean },
    "chat/toolCallComplete": {
      ...call,
      result: shaped({ success: isBoolean, pastTenseMessage: isText, content: optional(isContent) }),
    },
    "chat/toolCallResultConfirmed": { ...call, approved: isBoolean },
    "chat/toolCallContentChanged": { ...call, content: isContent },
    "chat/workingDirectorySet": directory,
    "chat/workingDirectoryRemoved": directory,
    "chat/pendingMessageSet": { ...pending, message: isMessage },
    "chat/pendingMessageRemoved": pending,
    "chat/queuedMessagesReordered": { order: listOf(isString) },
    "chat/configChanged": { config: isObject },
    "chat/draftChanged": { draft: optional(isMessage) },
    "chat/inputAnswerChanged": { requestId: isString, questionId: isString, answer: optional(isObject) },
    "chat/inputCompleted": {
      requestId: isString,
      response: oneOf("accept", "decline", "cancel"),
      answers: optional((answers) => isObject(answers) && Object.values(answers).every(isObject)),
    },
    "chat/truncated": { turnId: optional(isString) },
    "chat/isReadChanged": { isRead: isBoolean },
    "chat/isArchivedChanged": { isArchived: isBoolean },
    "changeset/filesReviewChanged": { files: listOf(isString), reviewed: isBoolean },
    "annotations/set": { annotation: shaped({ id: isString, entries: listOf(isEntry) }) },
    "annotations/updated": { annotationId: isString },
    "annotations/removed": { annotationId: isString },
    "annotations/entrySet": { annotationId: isString, entry: isEntry },
    "annotations/entryRemoved": { annotationId: isString, entryId: isString },
    "terminal/input": { data: isString },
    "terminal/resized": { cols: isCount, rows: isCount },
    "terminal/claimed": { claim: isClaim },
    "terminal/titleChanged": { title: isString },
    "terminal/cleared": {},
    "automation/createRequested": {
      resource: isName,
      definition: shaped({ title: isString, message: isMessage, session: isTemplate }),
    },
    "automation/updateRequested": {
      resource: isString,
      changes: shaped({ title: optional(isString), message: optional(isMessage), session: isTemplate }),
    },
    "automation/removed": { resource: isString },
    "automationRun/cancelRequested": {},
  };
}

let shapes: Record<ClientAction["type"], Shape> | undefined;

/** The fields of a client's action that the host and the reducers rely on. */
export function shapeOf({ type }: ClientAction): Shape {
  shapes ??= buildShapes();
  return shapes[type];
}

/** For a host's action that a client sent anyway: what it would put in the state, where the host reads it later. */
export function payloadShapeOf(type: string): Shape {
  const isIdentified = shaped({ id: isString });
  const isPart = (part: unknown) =>
    isObject(part) &&
    isString(part.kind) &&
    (part.kind !== "toolCall" || isObject(part.toolCall)) &&
    (part.kind !== "inputRequest" || isIdentified(part.request));
  switch (type) {
    case "chat/responsePart":
    case "chat/error":
      return { part: isPart };
    case "chat/inputRequested":
    case "session/inputNeededSet":
      return { request: isIdentified };
    case "chat/turnsLoaded":
      return { turns: listOf(shaped({ message: isMessage, responseParts: listOf(isPart) })) };
    case "session/chatAdded":
      return { summary: shaped({ resource: isString }) };
    case "automation/set":
      return { automation: shaped({ resource: isString }) };
    default:
      return {};
  }
}
