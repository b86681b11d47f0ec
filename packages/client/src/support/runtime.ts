import { AhpError, type Clock, type Problem, type Serializer, systemClock } from "@ahp/abstractions";
import { JsonSerializer } from "../rpc/json-serializer.js";
import { invalidAmount } from "./problems.js";
import { Telemetry } from "./telemetry.js";
import type { ClientOptions } from "./types.js";

export const EVENT_CAPACITY = 65_536;

const LIMITS = {
  requestTimeoutMs: 30_000,
  closeTimeoutMs: 2_000,
  maxFrameBytes: 104_857_600,
  maxUnsentFrames: 10_000,
  maxUnsentBytes: 134_217_728,
  eventCapacity: EVENT_CAPACITY,
};

export type Report = (problem: Problem, cause?: unknown) => void;

/** A client's options with their defaults filled in, shared by all its layers. */
export interface Runtime extends Readonly<typeof LIMITS> {
  readonly serializer: Serializer;
  readonly clock: Clock;
  readonly telemetry: Telemetry;
  /** Tells `onProblem`. Never throws. */
  readonly report: Report;
}

/** The key by which the agent layer finds a connection's runtime. Unlike a `WeakMap`, it survives a proxy or a spread. */
export const RUNTIME: unique symbol = /* @__PURE__ */ Symbol.for("ahp.runtime");

/** Lays the given numbers over their defaults, and throws on one that makes no sense. */
export function withDefaults<Name extends string>(
  defaults: Record<Name, number>,
  given?: Partial<Record<NoInfer<Name>, number>>,
): Record<Name, number> {
  const merged = { ...defaults };
  for (const name in defaults) {
    const value = given?.[name] ?? defaults[name];
    const problem = invalidAmount(name, value);
    if (problem) throw new AhpError(problem);
    merged[name] = value;
  }
  return merged;
}

export function createRuntime(options: ClientOptions): Runtime {
  const { onProblem, serializer = new JsonSerializer(), clock = systemClock } = options;
  return {
    ...withDefaults(LIMITS, options),
    serializer,
    clock,
    telemetry: new Telemetry(options),
    report(problem, cause) {
      try {
        if (cause === undefined) onProblem?.(problem);
        else onProblem?.(problem, cause);
      } catch {
        // There is nobody left to tell.
      }
    },
  };
}
