import type { InitializeResult, Problem, Result } from "@ahp/abstractions";
import type { Rpc, RpcOptions } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import type { Backoff } from "../support/backoff.js";
import type { Emitter } from "../support/emitter.js";
import type { ChannelEvent } from "../support/types.js";

// What channels need from the connection. The connection implements these, so that channels import nothing of it.

/**
 * A transport goes through these in order. The root channel can be subscribed from `authenticating` on, since it names
 * the tokens that are needed; other channels from `loading` on; and the app's own calls go out once it is `connected`.
 */
export type Phase = "handshake" | "authenticating" | "loading" | "connected";

/** One open transport. The retry loop owns this value, and everything else only reads it. */
export interface Connection {
  readonly rpc: Rpc;
  readonly phase: Phase;
  /** Counts the connections that reached `connected`, this one included. */
  readonly generation: number;
}

export interface ConnectionStatus {
  readonly current: Connection | undefined;
  /** `current`, once it is `connected`. */
  readonly connected: Connection | undefined;
  /** Why there is no connection; absent while connected. */
  readonly problem: Problem | undefined;
  /** Set when no attempt will be made, so that nobody should wait for one. */
  readonly stopped: Problem | undefined;
  /** Set when those who wait for a connection should give up: also when the very first attempt has failed. */
  readonly refusal: Problem | undefined;
  readonly isClosed: boolean;
  /** Told at once of each change of the host's state, before any listener of the app. */
  readonly onChange: (listener: () => void) => () => void;
  newBackoff(): Backoff;
}

export interface UnsentCall {
  /** Sends it if it can go now, and says whether it is done with. */
  trySend(): boolean;
  refuse(problem: Problem): void;
  /** Set if it must not outlive the current connection. */
  readonly generation?: number;
}

/** Calls that cannot be sent yet, in the order in which they were made. */
export interface CallQueue {
  /** While this is so, a new call must queue behind the others rather than overtake them. */
  readonly flushing: boolean;
  add(call: UnsentCall, payload: unknown): void;
  remove(call: UnsentCall): void;
  flush(): void;
}

/** Makes a request. If the host wants a token and the app has one, it sends that and asks once more. */
export type AuthenticatedCall = (
  rpc: Rpc,
  method: string,
  params: object | undefined,
  options: RpcOptions,
  done: (result: Result<unknown>) => void,
) => void;

export interface ChannelServices {
  readonly runtime: Runtime;
  readonly status: ConnectionStatus;
  readonly outbox: CallQueue;
  readonly call: AuthenticatedCall;
  /** Takes the events of every channel. */
  readonly events: Emitter<ChannelEvent>;
  readonly terminalScrollback: number;
  /** The host's answer to the latest `initialize`. */
  handshake(): InitializeResult | undefined;
  /** Rises across transports, so that a replayed echo names one dispatch. */
  nextClientSeq(): number;
}
