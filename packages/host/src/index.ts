export type {
  Agent,
  AgentAttachment,
  AgentContext,
  AgentData,
  AgentDetails,
  AgentSession,
  AgentToolCall,
  AgentTurn,
  Confirmation,
  ConfirmOptions,
  FileChange,
  ToolCallDetails,
  ToolOutput,
} from "./agent.js";
export { createHost } from "./create-host.js";
export type { HostLimits } from "./limits.js";
export type { AccessRequest, Approval, Host, HostOptions } from "./options.js";
export { memoryStore } from "./store/memory-store.js";
export type { SessionStore, StoreChange, StoredChat, StoredSummary } from "./store/session-store.js";
export type { Workspace } from "./workspace.js";
