import type { ChatState, RootState, SessionState } from "@ahp/abstractions";
import { sessionNamedBy } from "../dialect.js";
import { channelGone } from "../support/problems.js";
import type { ChannelEvent } from "../support/types.js";
import { awaitingSnapshot } from "./problems.js";
import type { Replica } from "./replica.js";

const END_WITH_SESSION = /* @__PURE__ */ new Set(["session", "chat", "changeset", "annotations"]);

const resourcesOf = (list: unknown): string[] => (Array.isArray(list) ? list.map((item) => item?.resource) : []);

/**
 * A host says nothing on a channel that it disposes of. This works out from what it says elsewhere which channels have
 * ended, and where that is not certain has them subscribe again to find out.
 */
export class Removals {
  readonly #replicas: ReadonlyMap<string, Replica>;
  /** What each held session, and the root, listed when last seen: chats and terminals. */
  readonly #listed = new WeakMap<Replica, string[]>();
  /** The held session that lists each chat. */
  readonly #listedBy = new Map<string, Replica>();
  /** The session of each held chat, which is remembered after that session is released. */
  readonly #owners = new WeakMap<Replica, string>();

  constructor(replicas: ReadonlyMap<string, Replica>) {
    this.#replicas = replicas;
  }

  /** Notes whose a held chat is. Returns its session if only that session's channel would tell of its removal. */
  adopt(chat: Replica): string | undefined {
    const session = this.#listedBy.get(chat.uri);
    const owner = session?.uri ?? sessionNamedBy(chat.uri);
    if (owner) this.#owners.set(chat, owner);
    const isDefault = session
      ? (session.mirror?.state as SessionState | undefined)?.defaultChat === chat.uri
      : chat.uri.startsWith("ahp-chat://default/");
    return isDefault ? undefined : owner;
  }

  forget(replica: Replica): void {
    for (const uri of this.#listed.get(replica) ?? []) {
      if (this.#listedBy.get(uri) === replica) this.#listedBy.delete(uri);
    }
  }

  /** Takes each action and snapshot of the root and of sessions. Returns the held chats whose session is news. */
  observe(source: Replica, event: ChannelEvent): Replica[] {
    const action =
      event.type === "action" && event.envelope.rejectionReason == null ? event.envelope.action : undefined;
    if (action?.type === "session/chatRemoved") this.removed(action.chat, !source.mark);
    const relisted =
      action?.type === "root/terminalsChanged" ||
      action?.type === "session/chatAdded" ||
      action?.type === "session/chatRemoved";
    if (!relisted && event.type !== "snapshot") return [];
    const state = source.mirror?.state as Partial<RootState & SessionState> | undefined;
    const now = new Set(resourcesOf(source.kind === "root" ? state?.terminals : state?.chats));
    const isFirst = !this.#listed.has(source);
    const before = this.#listed.get(source) ?? [];
    this.forget(source);
    this.#listed.set(source, [...now]);
    for (const uri of before) {
      if (!now.has(uri) && action?.type !== "session/chatRemoved") this.removed(uri, relisted);
    }
    if (source.kind !== "session" || source.ended) return [];
    for (const uri of now) this.#listedBy.set(uri, source);
    // A first list has none before it to show what has gone.
    for (const chat of isFirst ? [...this.#replicas.values()] : []) {
      if (chat.mirror && this.#owners.get(chat) === source.uri && !now.has(chat.uri)) this.removed(chat.uri, false);
    }
    return [...now].flatMap((uri) => {
      const chat = this.#replicas.get(uri);
      return chat && this.#owners.get(chat) !== source.uri ? [chat] : [];
    });
  }

  sessionRemoved(session: string, certain = true): void {
    for (const replica of [...this.#replicas.values()]) {
      const { kind, uri } = replica;
      const owner = this.#owners.get(replica);
      const derived = (kind === "changeset" || kind === "annotations") && uri.startsWith(`${session}/`);
      if (uri === session || owner === session || derived) this.removed(uri, certain);
      else if (kind === "chat" ? !owner || isMovable(replica) : kind === "changeset" && !uri.includes("/changeset/")) {
        this.removed(uri, false);
      }
    }
  }

  /** For a frame that may have been the news of a session's removal. */
  anySessionRemoved(): void {
    for (const { kind, uri } of [...this.#replicas.values()]) if (END_WITH_SESSION.has(kind)) this.removed(uri, false);
  }

  removed(uri: string, certain: boolean): void {
    const replica = this.#replicas.get(uri);
    if (!replica || replica.kind === "root") return;
    // A reply on its way may be about a successor with the same URI, and a movable chat may just have moved.
    if (certain && replica.mirror && !replica.loader.busy && !isMovable(replica)) replica.end(channelGone(uri));
    else replica.invalidate(awaitingSnapshot(), "removal");
  }
}

const isMovable = ({ kind, mirror }: Replica): boolean =>
  kind === "chat" && !!(mirror?.state as ChatState | undefined)?.movable;
