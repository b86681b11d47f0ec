// Generated from types/ by `pnpm generate`. Do not edit.

import type { ClientAction } from "./wire.js";

const CLIENT_ACTIONS = [
  "annotations/entryRemoved",
  "annotations/entrySet",
  "annotations/removed",
  "annotations/set",
  "annotations/updated",
  "automation/createRequested",
  "automation/removed",
  "automation/updateRequested",
  "automationRun/cancelRequested",
  "changeset/filesReviewChanged",
  "chat/configChanged",
  "chat/draftChanged",
  "chat/inputAnswerChanged",
  "chat/inputCompleted",
  "chat/isArchivedChanged",
  "chat/isReadChanged",
  "chat/pendingMessageRemoved",
  "chat/pendingMessageSet",
  "chat/queuedMessagesReordered",
  "chat/toolCallComplete",
  "chat/toolCallConfirmed",
  "chat/toolCallContentChanged",
  "chat/toolCallResultConfirmed",
  "chat/truncated",
  "chat/turnCancelled",
  "chat/turnResume",
  "chat/turnStarted",
  "chat/workingDirectoryRemoved",
  "chat/workingDirectorySet",
  "root/configChanged",
  "session/activeClientRemoved",
  "session/activeClientSet",
  "session/configChanged",
  "session/customizationToggled",
  "session/isArchivedChanged",
  "session/isReadChanged",
  "session/mcpServerBackgroundRequested",
  "session/mcpServerStartRequested",
  "session/mcpServerStopRequested",
  "session/titleChanged",
  "session/workingDirectoryRemoved",
  "session/workingDirectoryReplaced",
  "session/workingDirectorySet",
  "terminal/claimed",
  "terminal/cleared",
  "terminal/input",
  "terminal/resized",
  "terminal/titleChanged",
];

/** Whether the protocol lets a client send this action. False for a type that it doesn't know. */
export function isClientDispatchable(action: { type: string }): action is ClientAction {
  return CLIENT_ACTIONS.includes(action.type);
}

/** The commands for which `fixedChannel` has an answer. */
export type FixedChannelMethod =
  | "resourceRead"
  | "resourceWrite"
  | "resourceList"
  | "resourceCopy"
  | "resourceDelete"
  | "resourceMove"
  | "resourceResolve"
  | "resourceMkdir"
  | "resourceRequest"
  | "createResourceWatch"
  | "initialize"
  | "ping"
  | "reconnect"
  | "authenticate"
  | "listSessions"
  | "resolveSessionConfig"
  | "sessionConfigCompletions"
  | "listAutomationTriggerDefinitions"
  | "runAutomation"
  | "fetchAutomationRuns";

/** The `channel` that a command always has, if there is one. */
export function fixedChannel(method: string): string | undefined {
  switch (method) {
    case "resourceRead":
    case "resourceWrite":
    case "resourceList":
    case "resourceCopy":
    case "resourceDelete":
    case "resourceMove":
    case "resourceResolve":
    case "resourceMkdir":
    case "resourceRequest":
    case "createResourceWatch":
    case "initialize":
    case "ping":
    case "reconnect":
    case "authenticate":
    case "listSessions":
    case "resolveSessionConfig":
    case "sessionConfigCompletions":
    case "listAutomationTriggerDefinitions":
      return "ahp-root://";
    case "runAutomation":
    case "fetchAutomationRuns":
      return "ahp-automations://";
    default:
      return undefined;
  }
}
