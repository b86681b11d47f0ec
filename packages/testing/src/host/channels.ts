import {
  type ActionEnvelope,
  type ChannelKind,
  type ChannelStateMap,
  ErrorCode,
  ROOT_URI,
  type StateAction,
} from "@ahp/abstractions";
import { reducers } from "@ahp/reducers";
import type { Core } from "./core.js";
import { overTheWire } from "./wire/over-the-wire.js";
import { RpcError } from "./wire/rpc-error.js";

export type ChannelState = ChannelStateMap[ChannelKind];

export interface Channel {
  readonly uri: string;
  readonly kind: ChannelKind;
  state: ChannelState;
  /** Whether a client has asked for it since the host started. */
  loaded: boolean;
  /** Set if an earlier channel had this URI. No replay from this `serverSeq` or before can lead to its state. */
  rebornAt?: number;
}

/** The state after an action. Throws if the reducer can't make sense of it. */
export function reduce({ kind, state }: Channel, action: StateAction): ChannelState {
  if (kind === "otlp" || kind === "mcp") return undefined;
  const reducer = reducers[kind] as (state: ChannelState, action: StateAction) => ChannelState;
  return reducer(state, action);
}

export const noSuchChannel = (uri: string): RpcError =>
  new RpcError(ErrorCode.SessionNotFound, `This host has no channel ${uri}.`);

/** Every channel and its state. */
export class Channels {
  readonly #core: Core;
  readonly #channels = new Map<string, Channel>();
  readonly #retired = new Set<string>();

  constructor(core: Core) {
    this.#core = core;
  }

  add<K extends ChannelKind>(kind: K, uri: string, state: ChannelStateMap[K], loaded = true): Channel {
    if (this.#channels.has(uri)) throw new RpcError(ErrorCode.AlreadyExists, `The channel ${uri} already exists.`);
    const rebornAt = this.#retired.delete(uri) ? this.#core.log.serverSeq : undefined;
    const channel = { uri, kind, state: state && overTheWire(state), loaded, rebornAt };
    this.#channels.set(uri, channel);
    return channel;
  }

  remove(uri: string): void {
    if (!this.#channels.delete(uri)) return;
    this.#retired.add(uri);
    for (const connection of this.#core.network.connections) connection.subscriptions.delete(uri);
    this.#core.history.forget(uri);
  }

  get(uri: string): Channel | undefined {
    return this.#channels.get(uri);
  }

  /** Like `get`, but also makes the channels that exist as soon as a client names them. */
  open(uri: string): Channel | undefined {
    const known = this.#channels.get(uri);
    if (known) return known;
    if (uri.startsWith("ahp-otlp:")) return this.add("otlp", uri, undefined);
    const session = /^(.+)\/annotations$/.exec(uri)?.[1];
    if (session && this.state("session", session)) return this.add("annotations", uri, { annotations: [] });
    return undefined;
  }

  all(): Channel[] {
    return [...this.#channels.values()];
  }

  state<K extends ChannelKind>(kind: K, uri: string): ChannelStateMap[K] | undefined {
    const channel = this.#channels.get(uri);
    return channel?.kind === kind ? (channel.state as ChannelStateMap[K]) : undefined;
  }

  require<K extends ChannelKind>(kind: K, uri: string): NonNullable<ChannelStateMap[K]> {
    const state = this.state(kind, uri);
    if (!state) throw noSuchChannel(uri);
    return state;
  }

  /** Reduces and publishes one action, with no consequences for other channels. */
  commit(channel: Channel, action: StateAction, origin?: ActionEnvelope["origin"]): void {
    channel.state = reduce(channel, action);
    this.#core.log.publish({ channel: channel.uri, action, origin });
  }

  /** Sends a notification to the subscribers of its channel, or to everybody if that is no channel of ours. */
  notify(method: string, params: { channel?: string }): void {
    const { channel } = params;
    const toEverybody =
      channel === undefined ||
      !this.#channels.has(channel) ||
      method === "auth/required" ||
      (channel === ROOT_URI && this.#core.vscode);
    for (const connection of this.#core.network.listeners()) {
      if (toEverybody || connection.subscriptions.has(channel)) connection.send({ method, params });
    }
  }

  restart(): void {
    this.#retired.clear();
    for (const channel of this.#channels.values()) {
      channel.loaded = false;
      channel.rebornAt = undefined;
    }
  }
}
