import type { Clock, ITransport } from "@ahp/abstractions";

/** A value, or a function that gives it. A function is called on each connection attempt. */
export type PerAttempt<T> = T | (() => T | Promise<T>);

/** The part of the standard `WebSocket` that the transport uses. A socket from `ws` fits too. */
export interface WebSocketLike {
  readonly url?: string;
  readonly readyState: number;
  /** Absent in workerd and React Native. No backlog is seen there. */
  readonly bufferedAmount?: number;
  binaryType: string;
  send(data: string): void;
  close(code?: number): void;
  terminate?(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number; reason: string }) => void): void;
}

/** Options for a socket that is open. A timeout of `0` or `Infinity` never fires. */
export interface SocketOptions {
  /** The largest frame, in either direction. Default 100 MiB. */
  maxFrameBytes?: number;
  /** How long `close()` waits for the peer before it cuts the connection. Default 2 s. */
  closeTimeoutMs?: number;
  clock?: Clock;
}

export type Pem = string | Uint8Array;

/** Passed to Node's `tls.connect`. */
export interface TlsOptions {
  ca?: Pem | Pem[];
  cert?: Pem | Pem[];
  key?: Pem | Pem[];
  pfx?: Pem;
  passphrase?: string;
  servername?: string;
  rejectUnauthorized?: boolean;
}

/** Node's `http.Agent`, described by one of its members so that these types don't need Node's. */
export interface HttpAgent {
  destroy(): void;
}

/** A limit that is left out is the client's, where the client has one. */
export interface WebSocketOptions extends SocketOptions {
  /** The host's connection token, sent as `?tkn=`. */
  token?: PerAttempt<string | undefined>;
  /** Subprotocols to offer. */
  protocols?: string | string[];
  /** Headers of the upgrade request. Node only. */
  headers?: PerAttempt<Record<string, string> | undefined>;
  /** An `http.Agent` that makes the connection, such as one that goes through a proxy. Node only. */
  agent?: HttpAgent;
  /** For `wss://`. Node only. */
  tls?: TlsOptions;
  /** Replaces the default constructor, or supplies one where there is none. */
  WebSocket?: new (
    url: string,
    protocols?: string | string[],
  ) => WebSocketLike;
  /** Cancels opening. It has no effect on a transport that is open. */
  signal?: AbortSignal;
  /** Covers the `url`, `token` and `headers` functions too. Default 10 s. */
  openTimeoutMs?: number;
}

export interface WebSocketTransportStatic {
  /** Opens a connection. Rejects with an `AhpError`. */
  connect(url: PerAttempt<string | URL>, options?: WebSocketOptions): Promise<ITransport>;
  /** Takes over a socket that is open. Call it before any frame can arrive. */
  fromSocket(socket: WebSocketLike, options?: SocketOptions): ITransport;
}
