import type { ChatState, RootState, SessionState } from "@ahp/abstractions";
import { isAnnotationsOf, isNamedAsChat, isNamedAsDefaultChat, parentNamedBy, sessionNamedBy } from "../dialect.js";
import { acceptedAction } from "../support/accepted-action.js";
import { objectsIn } from "../support/plain-data.js";
import { channelGone } from "../support/problems.js";
import type { ChannelEvent } from "../support/types.js";
import { awaitingSnapshot } from "./problems.js";
import type { Replica } from "./replica.js";

export const endsWithSession = ({ kind }: Replica): boolean =>
  kind === "session" || kind === "chat" || kind === "changeset" || kind === "annotations";

const isMovable = ({ kind, mirror }: Replica): boolean =>
  kind === "chat" && !!(mirror?.state as ChatState | undefined)?.movable;

/**
 * A host says nothing on a channel that it disposes of. This works out from what it says elsewhere which channels have
 * ended. Where that is not certain, it has them subscribe again to find out.
 */
export class Removals {
  readonly #replicas: ReadonlyMap<string, Replica>;
  /** What each held session, and the root, listed when last seen: chats and terminals. */
  readonly #listed = new WeakMap<Replica, string[]>();
  /** The held session that lists each chat. */
  readonly #listedBy = new Map<string, Replica>();
  /** The session of each held chat, which is remembered after that session is released. */
  readonly #sessions = new WeakMap<Replica, string>();

  constructor(replicas: ReadonlyMap<string, Replica>) {
    this.#replicas = replicas;
  }

  /** Records which session a held chat belongs to. Returns it if only its channel would tell of the chat's removal. */
  noteSessionOf(chat: Replica): string | undefined {
    const held = this.#listedBy.get(chat.uri);
    const session = held?.uri ?? sessionNamedBy(chat.uri);
    if (session) this.#sessions.set(chat, session);
    const isDefault = held
      ? (held.mirror?.state as SessionState | undefined)?.defaultChat === chat.uri
      : isNamedAsDefaultChat(chat.uri);
    return isDefault ? undefined : session;
  }

  forget(replica: Replica): void {
    for (const uri of this.#listed.get(replica) ?? []) {
      if (this.#listedBy.get(uri) === replica) this.#listedBy.delete(uri);
    }
  }

  /**
   * Takes each action and snapshot of the root and of sessions, and ends what they no longer list. Returns the held
   * chats whose session we did not know before.
   */
  observe(source: Replica, event: ChannelEvent): Replica[] {
    const action = acceptedAction(event);
    if (action?.type === "session/chatRemoved") this.removed(action.chat, !source.needsSnapshot);
    const changesList =
      action?.type === "root/terminalsChanged" ||
      action?.type === "session/chatAdded" ||
      action?.type === "session/chatRemoved";
    if (!changesList && event.type !== "snapshot") return [];
    const state = source.mirror?.state as Partial<RootState & SessionState> | undefined;
    // This action holds the whole list, which is news even to a root that is not applying actions.
    const terminals = action?.type === "root/terminalsChanged" ? action.terminals : state?.terminals;
    const list = source.kind === "root" ? terminals : state?.chats;
    const now = new Set(objectsIn<{ resource: string }>(list).map(({ resource }) => resource));
    // A malformed list proves nothing about what it leaves out.
    const isSound = Array.isArray(list) && list.every((entry) => typeof entry?.resource === "string");
    const before = this.#listed.get(source);
    this.forget(source);
    this.#listed.set(source, [...now]);
    for (const uri of before ?? []) {
      if (!now.has(uri) && action?.type !== "session/chatRemoved")
        this.removed(uri, changesList && isSound && !source.needsSnapshot);
    }
    if (source.kind !== "session" || source.ended) return [];
    for (const uri of now) this.#listedBy.set(uri, source);
    // A first list has none before it to show what has gone.
    for (const chat of before ? [] : this.#all) {
      if (chat.mirror && this.#sessions.get(chat) === source.uri && !now.has(chat.uri)) this.removed(chat.uri, false);
    }
    return [...now].flatMap((uri) => {
      const chat = this.#replicas.get(uri);
      return chat && this.#sessions.get(chat) !== source.uri ? [chat] : [];
    });
  }

  sessionRemoved(session: string, isCertain = true): void {
    // Worked out first, since ending the session forgets which chats were its own.
    const owners = this.#all.filter(endsWithSession).map((replica) => {
      const owner = isAnnotationsOf(replica.uri, session) ? session : this.#sessionOf(replica);
      return { replica, owner };
    });
    for (const { replica, owner } of owners) {
      if (owner === session) this.#remove(replica, isCertain);
      else if (!owner || isMovable(replica)) this.#remove(replica, false);
    }
  }

  /** For a frame that may have been the news of a session's removal. */
  anySessionRemoved(): void {
    for (const replica of this.#all.filter(endsWithSession)) this.#remove(replica, false);
  }

  /** For a time in which the host announced no removals. One `subscribe` for each session tells whether it is gone. */
  lookForUnannounced(): void {
    for (const replica of this.#all.filter(endsWithSession)) {
      const session = this.#replicas.get(this.#sessionOf(replica) ?? "");
      if (!replica.needsSnapshot && (replica === session || !session?.mirror)) replica.loader.verify();
    }
  }

  /** For a session that will not load, and so cannot tell of its chats' removal. Each chat has to ask for itself. */
  verifyChatsOf(session: string): void {
    for (const chat of this.#all) if (this.#sessions.get(chat) === session && !chat.needsSnapshot) chat.loader.verify();
  }

  /** Ends a chat or a terminal, and the changesets under it. */
  removed(uri: string, isCertain: boolean): void {
    if (typeof uri !== "string") return;
    const replica = this.#replicas.get(uri);
    const mayHaveMoved = !!replica && isMovable(replica);
    if (replica && replica.kind !== "root") this.#remove(replica, isCertain);
    for (const below of this.#all) {
      if (below.kind === "changeset" && parentNamedBy(below.uri) === uri)
        this.#remove(below, isCertain && !mayHaveMoved);
    }
  }

  /** A restarted host may not know a chat until its session has been loaded, so a refusal before that proves nothing. */
  awaitsItsSession(replica: Replica): boolean {
    if (replica.kind === "session" || !endsWithSession(replica)) return false;
    const session = this.#replicas.get(this.#sessionOf(replica) ?? "");
    return !!session?.mirror && session.needsSnapshot;
  }

  get #all(): Replica[] {
    return [...this.#replicas.values()];
  }

  /** The session that a channel belongs to, if that is known. */
  #sessionOf(replica: Replica): string | undefined {
    const { kind, uri } = replica;
    if (kind === "session") return uri;
    if (kind === "chat") return this.#sessions.get(replica);
    const parent = parentNamedBy(uri);
    if (!parent) return this.#all.find((held) => held.kind === "session" && isAnnotationsOf(uri, held.uri))?.uri;
    if (!isNamedAsChat(parent)) return parent;
    return this.#listedBy.get(parent)?.uri ?? sessionNamedBy(parent);
  }

  #remove(replica: Replica, isCertain: boolean): void {
    // A reply on its way may be about a successor with the same URI, and a movable chat may just have moved.
    if (isCertain && replica.mirror && !replica.loader.busy && !isMovable(replica))
      replica.end(channelGone(replica.uri));
    else replica.invalidate(awaitingSnapshot(), "removal");
  }
}
