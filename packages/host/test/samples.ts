import { ROOT_URI } from "@ahp/abstractions";
import { say } from "./support.js";

export const SETTINGS = {
  type: "object",
  properties: {
    mode: {
      type: "string",
      title: "Mode",
      enum: ["ask", "auto"],
      default: "ask",
      sessionMutable: true,
      chatMutable: true,
    },
    depth: { type: "number", title: "Depth", default: 1, sessionMutable: true },
    region: { type: "string", title: "Region", default: "eu" },
  },
};

/** One well-formed action of each type that a client may send to a session or a chat, with its channel. */
export function sampleActions({ session, chat, clientId, turnId = "t", toolCallId = "c", requestId = "r" }) {
  const call = { turnId, toolCallId };
  const directory = "file:///work";
  return [
    { type: "chat/draftChanged", draft: say("Draft") },
    {
      type: "chat/inputAnswerChanged",
      requestId,
      questionId: "q",
      answer: { state: "draft", value: { kind: "text", value: "A" } },
    },
    { type: "chat/inputCompleted", requestId, response: "decline" },
    { type: "chat/isArchivedChanged", isArchived: true },
    { type: "chat/isReadChanged", isRead: true },
    { type: "chat/configChanged", config: { mode: "auto" } },
    { type: "chat/pendingMessageSet", kind: "queued", id: "waiting", message: say("Next") },
    { type: "chat/pendingMessageRemoved", kind: "queued", id: "waiting" },
    { type: "chat/queuedMessagesReordered", order: ["waiting"] },
    { type: "chat/toolCallConfirmed", ...call, approved: true, confirmed: "user-action" },
    { type: "chat/toolCallContentChanged", ...call, content: [{ type: "text", text: "So far" }] },
    { type: "chat/toolCallComplete", ...call, result: { success: true, pastTenseMessage: "Done" } },
    { type: "chat/toolCallResultConfirmed", ...call, approved: true },
    { type: "chat/truncated" },
    { type: "chat/turnCancelled", turnId, duration: 1 },
    { type: "chat/turnResume", turnId },
    { type: "chat/turnStarted", turnId: `${turnId}+`, startedAt: "2026-01-01T00:00:00.000Z", message: say("Go") },
    { type: "chat/workingDirectorySet", directory },
    { type: "chat/workingDirectoryRemoved", directory },
    { type: "session/activeClientSet", activeClient: { clientId, tools: [{ name: "look" }] } },
    { type: "session/activeClientRemoved", clientId },
    { type: "session/configChanged", config: { depth: 2 } },
    { type: "session/customizationToggled", id: "x", enablement: [] },
    { type: "session/isArchivedChanged", isArchived: true },
    { type: "session/isReadChanged", isRead: true },
    { type: "session/mcpServerBackgroundRequested", id: "x" },
    { type: "session/mcpServerStartRequested", id: "x" },
    { type: "session/mcpServerStopRequested", id: "x" },
    { type: "session/titleChanged", title: "Renamed" },
    { type: "session/workingDirectorySet", directory },
    { type: "session/workingDirectoryRemoved", directory },
    { type: "session/workingDirectoryReplaced", directory, replacement: "file:///other" },
  ].map((action) => [action.type.startsWith("chat/") ? chat : session, action]);
}

/** Well-formed params for each command that the host serves, besides the handshake and `ping`. */
export function sampleCommands({ session, chat, otherChat = chat, uri = "file:///work/a.txt" }) {
  const moved = { source: uri, destination: `${uri}.copy` };
  return [
    ["subscribe", { channel: session }],
    ["subscribe", { channel: chat, view: { turns: 1 } }],
    ["fetchTurns", { channel: chat }],
    ["completions", { channel: chat, kind: "userMessage", text: "/", offset: 1 }],
    ["createChat", { channel: session, chat: "ahp-chat:/sample", initialMessage: say("Hi") }],
    ["disposeChat", { channel: otherChat }],
    ["disposeSession", { channel: session }],
    ["createSession", { channel: session, config: { depth: 3 } }],
    ["listSessions", { limit: 2 }],
    ["authenticate", { resource: "https://api.test", token: "a-token" }],
    ["resolveSessionConfig", { provider: "helper" }],
    ["sessionConfigCompletions", { provider: "helper", property: "mode" }],
    ["resourceRead", { uri }],
    ["resourceList", { uri }],
    ["resourceResolve", { uri }],
    ["resourceRequest", { uri, read: true }],
    ["resourceWrite", { uri, data: "x", encoding: "utf-8" }],
    ["resourceCopy", moved],
    ["resourceMove", moved],
    ["resourceDelete", { uri }],
    ["resourceMkdir", { uri }],
  ].map(([method, params]) => [method, { channel: ROOT_URI, ...params }]);
}
