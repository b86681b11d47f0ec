import { type Clock, systemClock, type TransportLimits } from "@ahp/abstractions";
import { invalid } from "./failure.js";
import type { WebSocketOptions } from "./options.js";

const DEFAULTS = { maxFrameBytes: 104_857_600, openTimeoutMs: 10_000, closeTimeoutMs: 2_000 };

/** The options of one connection, with every default filled in. */
export interface Settings extends Omit<WebSocketOptions, "headers" | keyof TransportLimits>, Required<TransportLimits> {
  /** What the `headers` option gave for this attempt. */
  headers?: Record<string, string>;
  /** The token in this attempt's address. */
  sentToken?: string | null;
  clock: Clock;
  /** The limits that were set on the transport itself. */
  limits: TransportLimits;
}

/** Picks the limits that are set, and nothing else: other options hold secrets. */
export const limitsIn = (options: TransportLimits = {}): TransportLimits =>
  Object.fromEntries(Object.entries(options).filter(([name, value]) => name in DEFAULTS && value != null));

/** A limit comes from the transport's options, else from the client, else from the defaults. */
export function withDefaults(options?: Omit<WebSocketOptions, "headers">, clientLimits?: TransportLimits): Settings {
  const limits = limitsIn(options);
  const merged = { ...DEFAULTS, ...limitsIn(clientLimits), ...limits };
  for (const [name, value] of Object.entries(merged)) {
    const least = name === "maxFrameBytes" ? 1 : 0;
    if (!(value >= least)) throw invalid(`${name} must be a number, ${least} or more.`);
  }
  return { ...options, ...merged, limits, clock: options?.clock ?? systemClock };
}

/** Starts a timeout, and returns the function that cancels it. One of `0` or `Infinity` never fires. */
export const startTimeout = (clock: Clock, timeoutMs: number, callback: () => void): (() => void) =>
  timeoutMs > 0 && timeoutMs < Infinity ? clock.setTimer(timeoutMs, callback) : () => {};
