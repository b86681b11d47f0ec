import type { Clock, Problem, Serializer } from "@ahp/abstractions";
import type { MeterProvider, TracerProvider } from "@opentelemetry/api";
import type { Limits } from "./limits.js";

export interface TelemetryOptions {
  /** Default: the global provider, whenever it is registered. */
  tracerProvider?: TracerProvider;
  /** Default: the global provider, whenever it is registered. */
  meterProvider?: MeterProvider;
}

/** Any of the limits, in place of its default. */
export type LimitOptions = { -readonly [Name in keyof Limits]?: Limits[Name] };

export interface ClientOptions extends TelemetryOptions, LimitOptions {
  serializer?: Serializer;
  clock?: Clock;
  /** Told of each fault that fails no call, such as a malformed frame or a listener that threw. */
  onProblem?: (problem: Problem, cause?: unknown) => void;
}

export interface WaitOptions {
  signal?: AbortSignal;
  /** A firm deadline. Default: the client's `requestTimeoutMs`, which does not run during a slow transfer. */
  timeoutMs?: number;
}

export interface StreamOptions {
  /** Aborting makes the iterator throw `Cancelled`. */
  signal?: AbortSignal;
  /** Default: the client's `eventCapacity`. */
  capacity?: number;
  /** Default: the client's `eventCapacityBytes`. */
  capacityBytes?: number;
}
