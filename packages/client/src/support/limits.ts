import { AhpError } from "@ahp/abstractions";
import { invalidAmount } from "./problems.js";

/** A timeout of `0` or `Infinity` never fires. */
export interface Limits {
  /** For a reply, and for a dispatch's echo. Default 30 s. */
  readonly requestTimeoutMs: number;
  /** For the transport to close. Default 2 s. */
  readonly closeTimeoutMs: number;
  /** In either direction. Default 100 MiB. */
  readonly maxFrameBytes: number;
  /** Default 10,000. */
  readonly maxUnsentFrames: number;
  /** Default 128 MiB. */
  readonly maxUnsentBytes: number;
  /** How many events an iterator may fall behind. Default 65,536. */
  readonly eventCapacity: number;
  /** How many bytes of events an iterator may fall behind. Default 128 MiB. */
  readonly eventCapacityBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  requestTimeoutMs: 30_000,
  closeTimeoutMs: 2_000,
  maxFrameBytes: 104_857_600,
  maxUnsentFrames: 10_000,
  maxUnsentBytes: 134_217_728,
  eventCapacity: 65_536,
  eventCapacityBytes: 134_217_728,
};

/** The timeout of the SDK's own waits, which must end even where the app has turned `requestTimeoutMs` off. */
export const ownTimeoutMs = ({ requestTimeoutMs }: Limits): number =>
  requestTimeoutMs > 0 && requestTimeoutMs < Infinity ? requestTimeoutMs : DEFAULT_LIMITS.requestTimeoutMs;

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
