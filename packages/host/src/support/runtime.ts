import { type Clock, type Problem, systemClock } from "@ahp/abstractions";
import { type MeterProvider, metrics } from "@opentelemetry/api";
import { type HostLimits, resolveLimits } from "../limits.js";
import type { HostOptions } from "../options.js";
import { problemOf } from "./problems.js";

/** `docs/host-reference.md` is the contract for these names. */
function createInstruments(provider: MeterProvider) {
  const meter = provider.getMeter("@ahp/host");
  const counter = (name: string, unit: string) => meter.createCounter(`ahp.host.${name}`, { unit });
  const level = (name: string, unit: string) => meter.createUpDownCounter(`ahp.host.${name}`, { unit });
  const timing = (name: string) => meter.createHistogram(`ahp.host.${name}`, { unit: "ms" });
  return {
    connections: level("connections.active", "{connection}"),
    dropped: counter("connections.dropped", "{connection}"),
    invalidFrames: counter("frames.invalid", "{frame}"),
    reconnects: counter("reconnects", "{reconnect}"),
    turns: level("turns.active", "{turn}"),
    turnDuration: timing("turn.duration"),
    storeDuration: timing("store.duration"),
    storeFailures: counter("store.failures", "{failure}"),
    idleBytes: level("idle.size", "By"),
  };
}

/** What every part of the host needs. */
export interface Runtime {
  readonly clock: Clock;
  readonly limits: HostLimits;
  readonly metrics: ReturnType<typeof createInstruments>;
  report(problem: Problem): void;
  /** Runs code whose failure must harm nothing else. A throw or a rejection is reported, and this never rejects. */
  guard(what: string, task: () => unknown): Promise<void>;
  timestamp(): string;
}

export function createRuntime(options: HostOptions): Runtime {
  const { clock = systemClock, meterProvider = metrics.getMeterProvider(), onProblem } = options;
  const tell = async (problem: Problem) => onProblem?.(problem);
  const report = (problem: Problem): void => void tell(problem).catch(() => {});
  return {
    clock,
    limits: resolveLimits(options.limits),
    metrics: createInstruments(meterProvider),
    report,
    async guard(what, task) {
      try {
        await task();
      } catch (cause) {
        report(problemOf(cause, what));
      }
    },
    timestamp: () => new Date(clock.now()).toISOString(),
  };
}
