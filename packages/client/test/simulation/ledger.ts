import { ROOT_URI } from "@ahp/client";

const textOf = (turn): string =>
  turn.responseParts.map((part) => (part.kind === "markdown" ? part.content : "")).join("");

export const callsOf = (turn) => (turn?.responseParts ?? []).flatMap((part) => part.toolCall ?? []);

/** An app's name is its first client id. A later id has a suffix. */
export const appNamed = (clientId?: string) => clientId?.split(".")[0];

const APPROVALS = { "chat/toolCallConfirmed": "call", "chat/toolCallResultConfirmed": "result" };

/** All that the host has done, as seen from its own side. */
export class Ledger {
  /** By URI: its kind, and each state that it has had, with `undefined` for a time when it didn't exist. */
  readonly channels = new Map();
  /** By client id and `clientSeq`: the envelopes with which the host answered a dispatch. */
  readonly answers = new Map();
  /** By prompt: the turn's latest text, each way in which it ended, and whether it has ever vanished. */
  readonly turns = new Map();
  /** The inputs of the calls that the host has seen approved. */
  readonly approvedInputs = new Set();
  readonly #world;

  constructor(world) {
    this.#world = world;
    world.host.onEnvelope(({ envelope, state }) => this.#take(envelope, state));
    this.follow("root", ROOT_URI);
  }

  follow(kind: string, uri: string, about = {}): void {
    if (!this.channels.has(uri)) this.channels.set(uri, { kind, uri, history: [], ...about });
    this.#record(this.channels.get(uri), this.#world.host.stateOf(uri));
  }

  /** Catches the changes that come with no action: creation, disposal and rebuilding. */
  poll(): void {
    for (const channel of this.channels.values()) this.#record(channel, this.#world.host.stateOf(channel.uri));
  }

  existing(kind?: string) {
    return [...this.channels.values()].filter((one) => one.history.at(-1) && (!kind || one.kind === kind));
  }

  #record(channel, state): void {
    const { history, kind, uri } = channel;
    if (history.length && history.at(-1) === state) return;
    history.push(state);
    if (kind !== "session" || !state) return;
    for (const { resource } of state.chats) {
      this.follow("chat", resource, { session: uri, isDefault: resource === state.defaultChat });
    }
  }

  #take(envelope, state): void {
    const { channel: uri, action, origin, rejectionReason } = envelope;
    if (origin) {
      const key = `${appNamed(origin.clientId)}#${origin.clientSeq}`;
      this.answers.set(key, [...(this.answers.get(key) ?? []), envelope]);
    }
    const channel = this.channels.get(uri);
    if (rejectionReason !== undefined || !channel) return;
    const before = channel.history.at(-1);
    this.#record(channel, state);
    if (channel.kind !== "chat") return;
    this.#takeTurn(uri, action, before, state);
    if (!(action.type in APPROVALS && action.approved)) return;
    const approval = `${appNamed(origin?.clientId)} ${APPROVALS[action.type]} ${action.toolCallId}`;
    if (!this.#world.approved.has(approval)) this.#world.violate(`No app gave the approval "${approval}".`);
    this.approvedInputs.add(callsOf(state.activeTurn).find((call) => call.toolCallId === action.toolCallId)?.toolInput);
  }

  #takeTurn(chat: string, action, before, { activeTurn, turns }): void {
    if (action.type === "chat/turnStarted") {
      const prompt = action.message.text;
      if (this.turns.has(prompt)) this.#world.violate(`The prompt "${prompt}" ran twice.`);
      this.turns.set(prompt, { chat, text: "", endings: [] });
      if (action.queuedMessageId) this.#world.reach("turn: queued");
    }
    if (activeTurn) this.turns.get(activeTurn.message.text).text = textOf(activeTurn);
    const was = before?.activeTurn;
    if (!was || was.id === activeTurn?.id) return;
    const ended = turns.find(({ id }) => id === was.id);
    this.turns.get(was.message.text).endings.push({ state: ended?.state ?? "destroyed", text: textOf(ended ?? was) });
  }
}
