import type { ActionOrigin, ChatAction, ChatState, SessionAction } from "@ahp/abstractions";
import { changesBetween, inputNeededUpdates, summarizeChat } from "../rules/consequences.js";
import { followUpsForOlder } from "../rules/dialects.js";
import { contentUri } from "../rules/uris.js";
import { type ChatRecord, type ContentRecord, REDUCERS, type SessionRecord } from "../store/records.js";
import type { StoreChange } from "../store/session-store.js";
import { notFound } from "../support/problems.js";

/** Who sent a message. The tokens are those of its connection, by resource, and are never stored. */
export interface Sender {
  readonly principal: string;
  readonly clientId?: string;
  readonly tokens?: ReadonlyMap<string, { readonly token: string; readonly expiresAt: number }>;
}

/** One attempt at a turn. A resumed turn keeps its id, so this object is what tells the attempts apart. */
export interface Attempt {
  readonly sender: Sender;
  readonly startedAt: number;
  readonly resumed: boolean;
}

/** A chat in memory: what is stored, and what lasts only as long as this process. */
export interface Chat extends ChatRecord {
  readonly attempt?: Attempt;
  /** By pending message. */
  readonly liveSenders?: ReadonlyMap<string, Sender>;
}

/** The client that caused an action. */
export interface Cause {
  readonly origin: ActionOrigin;
  readonly sender: Sender;
}

export type Step =
  | { readonly kind: "session"; readonly action: SessionAction; readonly cause?: Cause }
  | {
      readonly kind: "chat";
      readonly action: ChatAction;
      readonly cause?: Cause;
      readonly before: ChatState;
      readonly after: ChatState;
      readonly olderOnly?: boolean;
    };

/**
 * A draft of changes to one session and its chats. Nothing that is done to it shows until it is committed, so a refusal
 * or a failure of the store leaves no trace. It keeps the session's summaries of its chats in step.
 */
export class Change {
  record: SessionRecord;
  /** Whether the session stays unstored and unlisted. */
  isDraft: boolean;
  /** The chats that differ. `undefined` marks one that is removed. */
  readonly chats = new Map<string, Chat | undefined>();
  readonly steps: Step[] = [];
  readonly values: StoreChange[] = [];
  readonly #committed: (chat: string) => Chat | undefined;

  constructor(record: SessionRecord, isDraft: boolean, committed: (chat: string) => Chat | undefined) {
    this.record = record;
    this.isDraft = isDraft;
    this.#committed = committed;
  }

  find(uri: string): Chat | undefined {
    return this.chats.has(uri) ? this.chats.get(uri) : this.#committed(uri);
  }

  chat(uri: string): Chat {
    const chat = this.find(uri);
    if (!chat) throw notFound("The chat has been disposed of.");
    return chat;
  }

  patchChat(uri: string, fields: Partial<Chat>): void {
    this.chats.set(uri, { ...this.chat(uri), ...fields });
  }

  patchSession(fields: Partial<SessionRecord>): void {
    this.record = { ...this.record, ...fields };
  }

  onSession(action: SessionAction, cause?: Cause): void {
    this.patchSession({ state: REDUCERS.session(this.record.state, action) });
    this.steps.push({ kind: "session", action, cause });
  }

  onChat(uri: string, action: ChatAction, cause?: Cause): void {
    const before = this.chat(uri).state;
    const after = REDUCERS.chat(before, action);
    this.patchChat(uri, { state: after });
    this.steps.push({ kind: "chat", action, cause, before, after });
    if (action.type === "chat/delta" || action.type === "chat/reasoning") return;
    for (const followUp of followUpsForOlder(before, action)) {
      this.steps.push({ kind: "chat", action: followUp, before: after, after, olderOnly: true });
    }
    for (const update of inputNeededUpdates(this.record.state, uri, after)) this.onSession(update);
    const changes = changesBetween(summarizeChat(before), summarizeChat(after));
    if (changes) this.onSession({ type: "session/chatUpdated", chat: uri, changes });
  }

  addChat(state: ChatState): void {
    this.chats.set(state.resource, { state, senders: [], delivered: [] });
    this.onSession({ type: "session/chatAdded", summary: summarizeChat(state) });
  }

  removeChat(uri: string): void {
    this.chats.set(uri, undefined);
    for (const update of inputNeededUpdates(this.record.state, uri, undefined)) this.onSession(update);
    this.onSession({ type: "session/chatRemoved", chat: uri });
  }

  /** Stores a text with the session, and returns the URI at which clients can read it. */
  addContent(text: string): string {
    const key = contentUri(crypto.randomUUID());
    const content: ContentRecord = { session: this.record.uri, text };
    this.values.push({ type: "putValue", key, value: JSON.stringify(content), session: content.session });
    return key;
  }
}
