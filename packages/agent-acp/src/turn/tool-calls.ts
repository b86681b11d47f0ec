import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { ToolCall } from "./tool-call.js";
import { givenIn } from "./tool-record.js";

/**
 * Finds the calls of a turn that the agent's messages are about. One id can stand for several: some models use an id
 * again, and each request for permission gets a call of its own, so that one approval never answers two.
 */
export class ToolCalls {
  /** Oldest first. */
  readonly #byId = new Map<string, ToolCall[]>();
  readonly #earlierIds: ReadonlySet<string>;
  readonly #create: (first: ToolCallUpdate) => ToolCall;
  #open: ToolCall[] = [];

  /** `earlierIds` are those of the turn before, whose calls the agent may end late. */
  constructor(earlierIds: ReadonlySet<string>, create: (first: ToolCallUpdate) => ToolCall) {
    this.#earlierIds = earlierIds;
    this.#create = create;
  }

  get ids(): ReadonlySet<string> {
    return new Set(this.#byId.keys());
  }

  /** Oldest first. Those that have ended are forgotten, so that asking often costs no more in a long turn. */
  get open(): readonly ToolCall[] {
    this.#open = this.#open.filter(({ isOpen }) => isOpen);
    return this.#open;
  }

  announce(update: ToolCallUpdate): void {
    const latest = this.#byId.get(update.toolCallId)?.at(-1);
    const isSame = latest?.isOpen && !(latest.isAsking && latest.record.differsFrom(update));
    (isSame ? latest : this.#start(update)).update(update);
  }

  /** Some agents patch a call that they never announced. */
  patch(update: ToolCallUpdate): void {
    const id = update.toolCallId;
    const calls = this.#byId.get(id) ?? (this.#earlierIds.has(id) ? [] : [this.#start(update)]);
    // News of a call that has been answered must not end another that is still waiting.
    const notWaiting = calls.filter((call) => !call.isAsking);
    for (const call of notWaiting.length > 0 ? notWaiting : calls) call.update(update);
  }

  /** The call on which to ask for this permission. */
  toConfirm(asked: ToolCallUpdate): ToolCall {
    const latest = this.#byId.get(asked.toolCallId)?.at(-1);
    if (latest?.mayAsk) return latest;
    return this.#start(latest?.isOpen ? { ...asked, ...latest.record.description, ...givenIn(asked) } : asked);
  }

  #start(first: ToolCallUpdate): ToolCall {
    const call = this.#create(first);
    const open = this.#byId.get(first.toolCallId)?.filter(({ isOpen }) => isOpen) ?? [];
    this.#byId.set(first.toolCallId, [...open, call]);
    this.#open.push(call);
    return call;
  }
}
