import { type Clock, type Problem, systemClock } from "@ahp/abstractions";
import { DEFAULT_LIMITS, type Limits, withDefaults } from "./limits.js";
import type { ClientOptions, TelemetryOptions } from "./options.js";
import { Secrets } from "./secrets.js";

export type Report = (problem: Problem, cause?: unknown) => void;

/**
 * What a feature needs from a connection besides its calls. The SDK's own features use nothing else.
 *
 * @example
 * const CACHE_KEY = Symbol("cache");
 * const { clock, limits, shared } = contextOf(host);
 * const cache = shared(CACHE_KEY, () => new Map<string, string>());
 */
export interface HostContext {
  /** The source of all time and timers, so that a test can fake them. */
  readonly clock: Clock;
  /** The connection's limits, with the defaults filled in. */
  readonly limits: Limits;
  /** The OpenTelemetry providers that the connection was given. */
  readonly telemetry: TelemetryOptions;
  /** Tells the app's `onProblem` of a fault that fails no call. Never throws. */
  readonly report: Report;
  /** Makes a host's text fit for a problem: removes each token that this client has sent, then keeps the first line. */
  readonly quote: (text: unknown) => string;
  /** The connection's one value for `key`, which is made on first use. */
  readonly shared: <T>(key: object | symbol, create: () => T) => T;
  /** The ids by which the host has known this client, the current one last. Empty where the connection has none. */
  readonly clientIds: readonly string[];
}

export function createContext(
  { onProblem, clock = systemClock, tracerProvider, meterProvider, ...options }: ClientOptions,
  secrets = new Secrets(),
  clientIds: readonly string[] = [],
): HostContext {
  const values = new Map<object | symbol, unknown>();
  // Vue leaves a frozen object alone. Its proxy would hide the private fields of an app's clock or providers.
  return Object.freeze({
    clock,
    clientIds,
    limits: withDefaults(DEFAULT_LIMITS, options),
    telemetry: { tracerProvider, meterProvider },
    quote: secrets.quote,
    report(problem, cause) {
      try {
        if (cause === undefined) onProblem?.(problem);
        else onProblem?.(problem, cause);
      } catch {
        // There is nobody left to tell.
      }
    },
    shared<T>(key: object | symbol, create: () => T): T {
      if (!values.has(key)) values.set(key, create());
      return values.get(key) as T;
    },
  } satisfies HostContext);
}

/** Kept so that a hand-written connection has the same shared values on each call. */
const defaultContexts = /* @__PURE__ */ new WeakMap<object, HostContext>();

/** A connection's `context`. An object that has none gets the system's clock and the default limits. */
export function contextOf(connection: { readonly context?: HostContext }): HostContext {
  if (connection.context) return connection.context;
  const context = defaultContexts.get(connection) ?? createContext({});
  defaultContexts.set(connection, context);
  return context;
}

/** The id that the host knows this client by now. A spread of a connection holds only the id that it had then. */
export const clientIdOf = (host: { readonly context?: HostContext; readonly clientId: string }): string =>
  host.context?.clientIds.at(-1) ?? host.clientId;
