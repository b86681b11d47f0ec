import { AhpError, type TransportFactory, type TransportLimits } from "@ahp/abstractions";
import { type BackoffPolicy, DEFAULT_BACKOFF } from "../support/backoff.js";
import { type Limits, withDefaults } from "../support/limits.js";
import { invalidOption } from "../support/problems.js";
import type { ConnectOptions, KeepAliveOptions } from "./types.js";

/** The options of the retry loop, checked, and with their defaults filled in. */
export interface ConnectionSettings {
  readonly transport: TransportFactory;
  readonly transportLimits: Required<TransportLimits>;
  readonly backoff: BackoffPolicy;
  readonly random: () => number;
  readonly keepAlive?: Required<KeepAliveOptions>;
}

const DEFAULT_KEEP_ALIVE = { intervalMs: 15_000, timeoutMs: 15_000 };
const DEFAULT_OPEN_TIMEOUT_MS = 10_000;

/** Throws for an option that makes no sense. */
export function settingsFrom(options: ConnectOptions, { maxFrameBytes, closeTimeoutMs }: Limits): ConnectionSettings {
  const { transport, reconnect, random = Math.random } = options;
  if (typeof transport !== "function") {
    throw new AhpError(invalidOption("transport", "a TransportFactory, such as webSocket(url)"));
  }
  const backoff = withDefaults(DEFAULT_BACKOFF, reconnect === false ? { maxAttempts: 0 } : reconnect);
  if (backoff.jitter > 1) throw new AhpError(invalidOption("jitter", "from 0 to 1"));
  const keepAlive = options.keepAlive === false ? undefined : withDefaults(DEFAULT_KEEP_ALIVE, options.keepAlive);
  if (keepAlive?.intervalMs === 0) throw new AhpError(invalidOption("intervalMs", "over 0"));
  const opening = withDefaults({ openTimeoutMs: transport.limits?.openTimeoutMs ?? DEFAULT_OPEN_TIMEOUT_MS }, options);
  return { transport, transportLimits: { maxFrameBytes, closeTimeoutMs, ...opening }, backoff, random, keepAlive };
}
