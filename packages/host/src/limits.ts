import { invalidOption } from "./support/problems.js";

/** What a host will put up with. Each is a positive whole number, or `Infinity`. */
export interface HostLimits {
  /** How long a connection may take to finish its handshake. The default is 10 seconds. */
  readonly handshakeTimeoutMs: number;
  /** How long `close()` waits for agents, the store and clients. The default is 5 seconds. */
  readonly closeTimeoutMs: number;
  /** How long a client that has lost its connection keeps its tools and drafts. The default is 30 seconds. */
  readonly clientGraceMs: number;
  /** The largest frame that a client may send. The default is 16 MiB. */
  readonly maxFrameBytes: number;
  /** How deep a client's message may nest, up to 1,024. The default is 64. */
  readonly maxDepth: number;
  /** The default is 4,096. */
  readonly maxConnections: number;
  /** For each connection. The default is 1,024. */
  readonly maxSubscriptions: number;
  /** How many of a connection's messages may wait to be handled. The default is 4,096. */
  readonly maxPendingRequests: number;
  /** How far a connection may fall behind in reading, besides its one largest frame. The default is 16 MiB. */
  readonly maxUnsentBytes: number;
  /** How many queued and steering messages a chat may hold. The default is 100. */
  readonly maxQueuedMessages: number;
  /** The size of those messages together. The default is 32 MiB. */
  readonly maxQueuedBytes: number;
  /** For each session. The default is 256. */
  readonly maxChats: number;
  /** How much an agent may write in one turn. The default is 64 MiB. */
  readonly maxTurnBytes: number;
  /** The size of history at which a chat takes no more turns. The default is 256 MiB. */
  readonly maxChatBytes: number;
  /** How much of idle sessions and chats stays in memory, measured as JSON. The default is 64 MiB. */
  readonly maxIdleBytes: number;
  /** How many actions are kept for clients that reconnect. The default is 10,000. */
  readonly maxReplayActions: number;
  /** The size of those actions together. The default is 8 MiB. */
  readonly maxReplayBytes: number;
}

const MIB = 1024 * 1024;

const DEFAULTS: HostLimits = {
  handshakeTimeoutMs: 10_000,
  closeTimeoutMs: 5_000,
  clientGraceMs: 30_000,
  maxFrameBytes: 16 * MIB,
  maxDepth: 64,
  maxConnections: 4_096,
  maxSubscriptions: 1_024,
  maxPendingRequests: 4_096,
  maxUnsentBytes: 16 * MIB,
  maxQueuedMessages: 100,
  maxQueuedBytes: 32 * MIB,
  maxChats: 256,
  maxTurnBytes: 64 * MIB,
  maxChatBytes: 256 * MIB,
  maxIdleBytes: 64 * MIB,
  maxReplayActions: 10_000,
  maxReplayBytes: 8 * MIB,
};

export function resolveLimits(given: Partial<HostLimits> = {}): HostLimits {
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of set) {
    if (!Object.hasOwn(DEFAULTS, name)) throw invalidOption(`limits.${name}`, "there is no such limit");
    if (value !== Number.POSITIVE_INFINITY && !(Number.isInteger(value) && value > 0)) {
      throw invalidOption(`limits.${name}`, "must be a positive whole number, or Infinity");
    }
  }
  return Object.freeze({ ...DEFAULTS, ...Object.fromEntries(set) });
}
