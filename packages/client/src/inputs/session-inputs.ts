import { type ChatState, type Problem, type SessionState, SessionStatus } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { objectsIn } from "../support/plain-data.js";
import { malformed } from "../support/problems.js";
import type { Synced } from "../support/types.js";
import { ChatInputs, type InputOwner } from "./chat-inputs.js";

export const saysInputNeeded = ({ status }: { status?: number }): boolean =>
  typeof status === "number" && (status & SessionStatus.InputNeeded) === SessionStatus.InputNeeded;

/** The chats that wait for a person or a client. A host may say so in either of two places. */
export const waitingChatsOf = ({ inputNeeded, chats }: SessionState): string[] =>
  [
    ...objectsIn(inputNeeded).map(({ chat }) => chat),
    ...objectsIn(chats)
      .filter(saysInputNeeded)
      .map(({ resource }) => resource),
  ].filter((chat) => typeof chat === "string");

interface HeldChat {
  readonly channel: Channel<"chat">;
  readonly inputs: ChatInputs;
  readonly stop: () => void;
  /** Set while its requests cannot be read. */
  fault?: Problem;
}

/**
 * The requests of a session's chats. The session says which chats wait, and each of those is held until its turn ends:
 * letting go after each answer would load the chat again for the next request.
 */
export class SessionInputs {
  readonly #owner: InputOwner;
  readonly #held = new Map<string, HeldChat>();

  constructor(owner: InputOwner) {
    this.#owner = owner;
  }

  get chats(): ChatInputs[] {
    return [...this.#held.values()].map(({ inputs }) => inputs);
  }

  /** How far each chat's requests can be trusted. */
  get statuses(): Synced<ChatState>[] {
    return [...this.#held.values()].map(({ channel, fault }) =>
      fault ? { status: "ended", problem: fault } : channel.confirmed.getSnapshot(),
    );
  }

  /** The state of a chat that is held. */
  stateOf(uri: string): ChatState | undefined {
    return this.#held.get(uri)?.channel.confirmed.getSnapshot().state;
  }

  holds(uri: string): boolean {
    return this.#held.has(uri);
  }

  /** Brings the requests up to date. While the session is live, `choose` says which chats to hold. */
  update(choose: (session: SessionState) => string[]): void {
    const { status, state } = this.#owner.session.confirmed.getSnapshot();
    const wanted = status === "live" && state ? new Set(choose(state)) : undefined;
    for (const uri of wanted ?? []) if (!this.#held.has(uri)) this.#hold(uri);
    for (const [uri, held] of this.#held) {
      const chat = held.channel.confirmed.getSnapshot();
      try {
        if (chat.status === "live") held.inputs.update(chat.state.activeTurn);
        else if (chat.status === "ended") held.inputs.update();
        held.fault = undefined;
      } catch {
        held.fault = malformed("a request that cannot be read");
      }
      const isRunning = chat.status === "live" && chat.state?.activeTurn;
      if (wanted && !wanted.has(uri) && !isRunning) this.#letGo(uri, held);
    }
  }

  release(): void {
    for (const [uri, held] of this.#held) this.#letGo(uri, held);
  }

  #hold(uri: string): void {
    const channel = this.#owner.host.channel("chat", uri);
    const inputs = new ChatInputs(this.#owner, channel);
    this.#held.set(uri, { channel, inputs, stop: channel.subscribe(this.#owner.onChange) });
  }

  #letGo(uri: string, { channel, inputs, stop }: HeldChat): void {
    this.#held.delete(uri);
    stop();
    inputs.update();
    channel.release();
  }
}
