import type { ActiveTurn, Problem, SessionState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { ChatInputs, handlerFor, type InputOwner } from "../inputs/chat-inputs.js";
import { SessionInputs } from "../inputs/session-inputs.js";
import type { PendingInput } from "../inputs/types.js";
import { contextOf, type HostContext } from "../support/context.js";
import { failureOf } from "../support/store.js";
import { ancestorsOf, subagentOf } from "./lineage.js";
import { toolCallsOf } from "./parts.js";

/** The connection's open inboxes, each with the one session that it covers, if it doesn't cover all. */
export const openInboxes = (context: HostContext): Set<{ readonly session?: string }> =>
  context.shared(openInboxes, () => new Set());

/** What a turn waits for: its own requests, and those of its subagents at any depth. */
export class TurnInputs {
  readonly #owner: InputOwner;
  readonly #chat: string;
  readonly #own: ChatInputs;
  readonly #subagents: SessionInputs;

  constructor(owner: InputOwner, chat: Channel<"chat">) {
    this.#owner = owner;
    this.#chat = chat.uri;
    this.#own = new ChatInputs(owner, chat);
    this.#subagents = new SessionInputs(owner);
  }

  get hasOwn(): boolean {
    return !this.#own.isEmpty;
  }

  get unattended(): PendingInput[] {
    return [this.#own, ...this.#subagents.chats].flatMap((chat) => chat.unattended);
  }

  /** A request that the app has no handler for, and no inbox to see it in. */
  get overlooked(): PendingInput | undefined {
    const { host, session, handlers } = this.#owner;
    const input = this.unattended.find((candidate) => !handlerFor(candidate, handlers));
    const inboxes = input ? [...openInboxes(contextOf(host))] : [];
    return inboxes.some((inbox) => (inbox.session ?? session.uri) === session.uri) ? undefined : input;
  }

  /** Gives a problem if a subagent may be waiting where this client cannot see it. */
  update(turn: ActiveTurn): Problem | undefined {
    this.#own.update(turn);
    this.#subagents.update((chat, session) => this.#isSubagent(chat, session, turn));
    const session = this.#owner.session.confirmed.getSnapshot();
    if (session.status === "live") return this.#subagents.statuses.map(failureOf).find(Boolean);
    const failure = failureOf(session);
    return failure && toolCallsOf(turn).some((call) => call.status === "running" && subagentOf(call))
      ? failure
      : undefined;
  }

  close(): void {
    this.#own.update();
    this.#subagents.release();
  }

  #isSubagent(chat: string, session: SessionState, turn: ActiveTurn): boolean {
    if (chat === this.#chat) return false;
    const startedBy = ancestorsOf(chat, session).find((ancestor) => ancestor.chat === this.#chat);
    return toolCallsOf(turn).some((call) => call.toolCallId === startedBy?.toolCallId || subagentOf(call) === chat);
  }
}
