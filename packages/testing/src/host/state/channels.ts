import {
  type ActionOrigin,
  type ChannelKind,
  type ChannelStateMap,
  ErrorCode,
  ROOT_URI,
  type StateAction,
} from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { Hook } from "../hook.js";
import type { Network } from "../wire/network.js";
import { overTheWire } from "../wire/over-the-wire.js";
import { RpcError } from "../wire/rpc-error.js";
import type { ActionLog } from "./action-log.js";
import { type Channel, reduce } from "./channel.js";

type Commit = (channel: Channel, action: StateAction, origin?: ActionOrigin) => void;

export const noSuchChannel = (uri: string): RpcError =>
  new RpcError(ErrorCode.SessionNotFound, `This host has no channel ${uri}.`);

interface Needs {
  readonly env: Environment;
  readonly network: Network;
  readonly log: ActionLog;
}

/** Every channel and its state. */
export class Channels {
  /** Runs after each action that `apply` has committed. */
  readonly onApplied = new Hook<[Channel, StateAction]>();
  readonly onRemoved = new Hook<[Channel]>();
  /** Runs when a client names a channel that doesn't exist, so that whoever knows its form can add it. */
  readonly onWanted = new Hook<[uri: string]>();
  readonly #env: Environment;
  readonly #network: Network;
  readonly #log: ActionLog;
  readonly #byUri = new Map<string, Channel>();
  readonly #committers = new Map<ChannelKind, Commit>();
  readonly #retired = new Set<string>();

  constructor({ env, network, log }: Needs) {
    this.#env = env;
    this.#network = network;
    this.#log = log;
  }

  add<K extends ChannelKind>(kind: K, uri: string, state: ChannelStateMap[K], loaded = true): Channel {
    if (this.#byUri.has(uri)) throw new RpcError(ErrorCode.AlreadyExists, `The channel ${uri} already exists.`);
    const rebornAt = this.#retired.delete(uri) ? this.#log.serverSeq : undefined;
    const channel = { uri, kind, state: state && overTheWire(state), loaded, rebornAt };
    this.#byUri.set(uri, channel);
    return channel;
  }

  remove(uri: string): void {
    const channel = this.#byUri.get(uri);
    if (!channel) return;
    this.#byUri.delete(uri);
    this.#retired.add(uri);
    for (const connection of this.#network.connections) connection.subscriptions.delete(uri);
    this.onRemoved.run(channel);
  }

  get(uri: string): Channel | undefined {
    return this.#byUri.get(uri);
  }

  /** Like `get`, but also makes the channels that exist as soon as a client names them. */
  open(uri: string): Channel | undefined {
    const known = this.#byUri.get(uri);
    if (known) return known;
    if (uri.startsWith("ahp-otlp:")) return this.add("otlp", uri, undefined);
    this.onWanted.run(uri);
    return this.#byUri.get(uri);
  }

  all(): Channel[] {
    return [...this.#byUri.values()];
  }

  state<K extends ChannelKind>(kind: K, uri: string): ChannelStateMap[K] | undefined {
    const channel = this.#byUri.get(uri);
    return channel?.kind === kind ? (channel.state as ChannelStateMap[K]) : undefined;
  }

  require<K extends ChannelKind>(kind: K, uri: string): NonNullable<ChannelStateMap[K]> {
    const state = this.state(kind, uri);
    if (!state) throw noSuchChannel(uri);
    return state;
  }

  /** Applies an action, and all that follows from it on other channels. A channel that is gone takes none. */
  apply(uri: string, given: StateAction, origin?: ActionOrigin): void {
    const channel = this.#byUri.get(uri);
    if (!channel) return;
    const action = overTheWire(given);
    const commit = this.#committers.get(channel.kind);
    if (commit) commit(channel, action, origin);
    else this.commit(channel, action, origin);
    this.onApplied.run(channel, action);
  }

  /** Has `apply` commit through a function of the caller's, for a kind whose consequences may precede the action. */
  commitThrough(kind: ChannelKind, commit: Commit): void {
    this.#committers.set(kind, commit);
  }

  /** Reduces and publishes one action, with no consequences for other channels. */
  commit(channel: Channel, action: StateAction, origin?: ActionOrigin): void {
    channel.state = reduce(this.#env, channel, action);
    this.#log.publish({ channel: channel.uri, action, origin }, channel.state);
  }

  /** Sends a notification to the subscribers of its channel, or to everybody if that is no channel of ours. */
  notify(method: string, params: { channel?: string }): void {
    const { channel } = params;
    const toEverybody =
      channel === undefined ||
      !this.#byUri.has(channel) ||
      method === "auth/required" ||
      (channel === ROOT_URI && this.#env.vscode);
    for (const connection of this.#network.listeners()) {
      if (toEverybody || connection.subscriptions.has(channel)) connection.send({ method, params });
    }
  }

  restart(): void {
    this.#retired.clear();
    for (const channel of this.#byUri.values()) {
      channel.loaded = false;
      channel.rebornAt = undefined;
    }
  }
}
