import type { ActionEnvelope } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { Observers } from "../observers.js";
import { envelopeFor } from "../versions.js";
import type { Client } from "../wire/client.js";
import type { Network } from "../wire/network.js";
import type { ChannelState } from "./channel.js";

/** An action that the host has applied or rejected. */
export interface EnvelopeEvent {
  readonly envelope: ActionEnvelope;
  /** The channel's state after it. */
  readonly state: ChannelState;
}

/** Picks the clients that may see an action. */
export type Audience = (client: Client) => boolean;

export const only =
  (clientId: string): Audience =>
  (client) =>
    client.clientId === clientId;

interface Entry extends EnvelopeEvent {
  readonly json: string;
  readonly audience: Audience | undefined;
}

const encode = (envelope: ActionEnvelope) => JSON.stringify({ jsonrpc: "2.0", method: "action", params: envelope });

/** Numbers actions, sends them to subscribers, and keeps the newest for replay. */
export class ActionLog {
  readonly observers = new Observers<EnvelopeEvent>();
  serverSeq = 0;
  readonly #env: Environment;
  readonly #network: Network;
  readonly #capacity: number;
  /** A ring: an entry sits at its `serverSeq` modulo the capacity. */
  #kept: Entry[] = [];
  readonly #unsent: Entry[] = [];

  constructor(env: Environment, network: Network) {
    this.#env = env;
    this.#network = network;
    this.#capacity = env.options.replayBufferSize ?? 1000;
  }

  publish(unnumbered: Omit<ActionEnvelope, "serverSeq">, state: ChannelState, audience?: Audience): void {
    const envelope = { ...unnumbered, serverSeq: this.serverSeq + 1 };
    const json = encode(envelope);
    this.serverSeq = envelope.serverSeq;
    const entry = { envelope, json, audience, state };
    if (this.#capacity > 0) this.#kept[envelope.serverSeq % this.#capacity] = { ...entry, state: undefined };
    // An observer may cause another action, which must not overtake this one.
    if (this.#unsent.push(entry) > 1) return;
    for (const next of this.#unsent) this.#deliver(next);
    this.#unsent.length = 0;
  }

  /** What a client has missed, or `undefined` if some of it is no longer kept. */
  since(lastSeen: number, client: Client, channels: ReadonlySet<string>): ActionEnvelope[] | undefined {
    if (this.serverSeq - lastSeen > this.#capacity) return undefined;
    const missed: ActionEnvelope[] = [];
    for (let serverSeq = lastSeen + 1; serverSeq <= this.serverSeq; serverSeq++) {
      const entry = this.#kept[serverSeq % this.#capacity];
      const envelope = entry && this.#seenBy(entry, client, channels);
      if (envelope) missed.push(envelope);
    }
    return missed;
  }

  restart(): void {
    this.serverSeq = 0;
    this.#kept = [];
  }

  #seenBy({ envelope, audience }: Entry, client: Client, channels: ReadonlySet<string>): ActionEnvelope | undefined {
    if (!channels.has(envelope.channel) || audience?.(client) === false) return undefined;
    return envelopeFor(this.#env, client.version, envelope);
  }

  #deliver(entry: Entry): void {
    for (const connection of this.#network.listeners()) {
      const { clientId = "", version, subscriptions } = connection;
      const envelope = this.#seenBy(entry, { clientId, version }, subscriptions);
      if (envelope) connection.sendJson(envelope === entry.envelope ? entry.json : encode(envelope));
    }
    this.observers.tell(() => ({ envelope: entry.envelope, state: entry.state }));
  }
}
