import type { ActionEnvelope } from "@ahp/abstractions";
import { Observers } from "../observers.js";
import type { Network } from "../wire/network.js";
import type { ChannelState } from "./channel.js";

/** An action that the host has applied or rejected. */
export interface EnvelopeEvent {
  readonly envelope: ActionEnvelope;
  /** The channel's state after it. */
  readonly state: ChannelState;
}

interface Entry extends EnvelopeEvent {
  readonly json: string;
  /** The only client that may see it. */
  readonly audience: string | undefined;
}

const isFor = ({ envelope, audience }: Entry, clientId: string | undefined, channels: ReadonlySet<string>) =>
  channels.has(envelope.channel) && (audience === undefined || audience === clientId);

/** Numbers actions, sends them to subscribers, and keeps the newest for replay. */
export class ActionLog {
  readonly observers = new Observers<EnvelopeEvent>();
  serverSeq = 0;
  readonly #network: Network;
  readonly #capacity: number;
  /** A ring: an entry sits at its `serverSeq` modulo the capacity. */
  #kept: Entry[] = [];
  readonly #unsent: Entry[] = [];

  constructor(network: Network, capacity: number) {
    this.#network = network;
    this.#capacity = capacity;
  }

  publish(unnumbered: Omit<ActionEnvelope, "serverSeq">, state: ChannelState, audience?: string): void {
    const envelope = { ...unnumbered, serverSeq: this.serverSeq + 1 };
    const json = JSON.stringify({ jsonrpc: "2.0", method: "action", params: envelope });
    this.serverSeq = envelope.serverSeq;
    const entry = { envelope, json, audience, state };
    if (this.#capacity > 0) this.#kept[envelope.serverSeq % this.#capacity] = { ...entry, state: undefined };
    // An observer may cause another action, which must not overtake this one.
    if (this.#unsent.push(entry) > 1) return;
    for (const next of this.#unsent) this.#deliver(next);
    this.#unsent.length = 0;
  }

  /** What a client has missed, or `undefined` if some of it is no longer kept. */
  since(lastSeen: number, clientId: string, channels: ReadonlySet<string>): ActionEnvelope[] | undefined {
    if (this.serverSeq - lastSeen > this.#capacity) return undefined;
    const missed: ActionEnvelope[] = [];
    for (let serverSeq = lastSeen + 1; serverSeq <= this.serverSeq; serverSeq++) {
      const entry = this.#kept[serverSeq % this.#capacity];
      if (entry && isFor(entry, clientId, channels)) missed.push(entry.envelope);
    }
    return missed;
  }

  restart(): void {
    this.serverSeq = 0;
    this.#kept = [];
  }

  #deliver(entry: Entry): void {
    for (const connection of this.#network.listeners()) {
      if (isFor(entry, connection.clientId, connection.subscriptions)) connection.sendJson(entry.json);
    }
    this.observers.tell(() => ({ envelope: entry.envelope, state: entry.state }));
  }
}
