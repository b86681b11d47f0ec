import type { URI } from "../common/basics.js";
import type { BaseParams } from "../common/params.js";
import type { Message, MessageAttachment } from "./messages.js";
import type { SideChatSelection } from "./state.js";

/** `channel` is the session. */
export interface CreateChatParams extends BaseParams {
  /** The new chat's URI, which the client chooses. */
  chat: URI;
  initialMessage?: Message;
  source?: ChatSource;
  workingDirectories?: URI[];
  /** @since 1.1.0 */
  title?: string;
  /**
   * The chat's agent. Needs the `multipleChatProviders` capability. A fork or a side chat keeps its source's.
   * @since 1.1.0
   */
  provider?: string;
}

/** @open */
export type ChatSource = ForkChatSource | SideChatSource;

/** Copies the history up to and including a finished turn. */
export interface ForkChatSource {
  kind: "fork";
  chat: URI;
  turnId: string;
}

/** Starts with no visible history, but with that turn as context. */
export interface SideChatSource {
  kind: "sideChat";
  chat: URI;
  turnId: string;
  selection?: SideChatSelection;
}

export interface DisposeChatParams extends BaseParams {}

/**
 * `channel` is the chat to move. It keeps its URI.
 * @since 1.0.0
 */
export interface MoveChatParams extends BaseParams {
  destination: ChatMoveDestination;
}

/** @since 1.0.0 */
export interface MoveChatResult {
  /** The session that now holds the chat. */
  session: URI;
}

/**
 * @open
 * @since 1.0.0
 */
export type ChatMoveDestination = ChatMoveToSessionDestination | ChatMoveToNewSessionDestination;

/** @since 1.0.0 */
export interface ChatMoveToSessionDestination {
  kind: "session";
  session: URI;
  /** The chat to follow. Without it, the moved chat comes first. */
  after?: URI;
}

/** @since 1.0.0 */
export interface ChatMoveToNewSessionDestination {
  kind: "newSession";
}

export interface FetchTurnsParams extends BaseParams {
  /** The chat's `turnsNextCursor`. */
  cursor?: string;
}

export type FetchTurnsResult = Record<string, unknown>;

/** @open */
export type CompletionItemKind = "userMessage";

export interface CompletionsParams extends BaseParams {
  kind: CompletionItemKind;
  text: string;
  /** The caret's place in `text`, in UTF-16 code units. */
  offset: number;
}

export interface CompletionsResult {
  items: CompletionItem[];
}

export interface CompletionItem {
  insertText: string;
  rangeStart?: number;
  rangeEnd?: number;
  /** Send it with the message as it is, `_meta` included. */
  attachment: MessageAttachment;
}
