import type { ActiveTurn, Problem, SessionState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { ChatInputs, handlerFor, type InputOwner } from "../inputs/chat-inputs.js";
import { SessionInputs, waitingChatsOf } from "../inputs/session-inputs.js";
import type { PendingInput } from "../inputs/types.js";
import { contextOf, type HostContext } from "../support/context.js";
import { objectsIn } from "../support/plain-data.js";
import { failureOf } from "../support/store.js";
import { originChatsOf, subagentOf, subagentsUnder } from "./lineage.js";
import { toolCallsOf } from "./parts.js";

/** The connection's open inboxes, each with the one session that it covers, if it doesn't cover all. */
export const openInboxes = (context: HostContext): Set<{ readonly session?: string }> =>
  context.shared(openInboxes, () => new Set());

/** The inputs of each handle of the connection whose turn is running. */
const runningTurns = (context: HostContext): Set<TurnInputs> => context.shared(runningTurns, () => new Set());

/** What a turn waits for: its own requests, and those of its subagents at any depth. */
export class TurnInputs {
  readonly #owner: InputOwner;
  readonly #chat: string;
  readonly #channel: Channel<"chat">;
  readonly #own: ChatInputs;
  readonly #subagents: SessionInputs;

  constructor(owner: InputOwner, chat: Channel<"chat">) {
    this.#owner = owner;
    this.#chat = chat.uri;
    this.#channel = chat;
    this.#own = new ChatInputs(owner, chat);
    this.#subagents = new SessionInputs(owner);
  }

  get hasOwn(): boolean {
    return !this.#own.isEmpty;
  }

  get unattended(): PendingInput[] {
    return [this.#own, ...this.#subagents.chats].flatMap((chat) => chat.unattended);
  }

  /** A request that the app has no handler for, on this handle or another, and no inbox to see it in. */
  get overlooked(): PendingInput | undefined {
    const { host, session } = this.#owner;
    const input = this.unattended.find((candidate) => {
      const chats = [candidate.chat, ...originChatsOf(candidate.chat, session.confirmed.getSnapshot().state)];
      const handles = [this, ...[...runningTurns(contextOf(host))].filter((other) => chats.includes(other.#chat))];
      return !handles.some((handle) => handlerFor(candidate, handle.#owner.handlers));
    });
    const inboxes = input ? [...openInboxes(contextOf(host))] : [];
    return inboxes.some((inbox) => (inbox.session ?? session.uri) === session.uri) ? undefined : input;
  }

  /** Gives a problem if a subagent may be waiting where this client cannot see it. */
  update(turn: ActiveTurn): Problem | undefined {
    runningTurns(contextOf(this.#owner.host)).add(this);
    this.#own.update(turn);
    this.#subagents.update((session) => this.#chatsToHold(session, turn));
    const session = this.#owner.session.confirmed.getSnapshot();
    if (session.status === "live") return this.#subagents.statuses.map(failureOf).find(Boolean);
    const failure = failureOf(session);
    return failure && toolCallsOf(turn).some((call) => call.status === "running" && subagentOf(call))
      ? failure
      : undefined;
  }

  close(): void {
    runningTurns(contextOf(this.#owner.host)).delete(this);
    this.#own.update();
    this.#subagents.release();
  }

  /**
   * The waiting chats that descend from this turn. A chat's origin may name the top chat in place of its parent, so if
   * one cannot be placed, the turn's other subagents are held too, to see which of them started it.
   */
  #chatsToHold(session: SessionState, turn: ActiveTurn): string[] {
    const others = waitingChatsOf(session).filter((chat) => chat !== this.#chat);
    const held = others.filter((chat) => this.#subagents.holds(chat));
    // A chat that a person made is nobody's subagent, and may wait for a long time.
    const isCandidate = (chat: string) =>
      objectsIn(session.chats).some(({ resource, origin }) => resource === chat && (origin?.kind ?? "tool") === "tool");
    if (!others.some((chat) => !held.includes(chat) && isCandidate(chat))) return held;
    const family = subagentsUnder({ top: this.#chat, turn }, session, (chat) =>
      chat === this.#chat ? this.#channel.confirmed.getSnapshot().state : this.#subagents.stateOf(chat),
    );
    const isPlaced = (chat: string) => family.has(chat) || this.#subagents.holds(chat);
    const mayBeOurs = (chat: string) => !isPlaced(chat) && originChatsOf(chat, session).includes(this.#chat);
    return [...others.filter(isPlaced), ...(others.some(mayBeOurs) ? family : [])];
  }
}
