export type { UnsentMessage } from "./outbox.js";
export { useChannel } from "./use-channel.js";
export { type ChatView, useChat } from "./use-chat.js";
export { type UseInboxOptions, useInbox } from "./use-inbox.js";
export { type SessionView, type UseSessionOptions, useSession } from "./use-session.js";
export { useStore } from "./use-store.js";
