import { AhpError } from "./error.js";
import type { Problem } from "./problem.js";

export type Result<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly problem: Problem };

export function ok(): Result<void>;
export function ok<T>(value: T): Result<T>;
export function ok(value?: unknown): Result<unknown> {
  return { ok: true, value };
}

export function fail(problem: Problem): { readonly ok: false; readonly problem: Problem } {
  return { ok: false, problem };
}

/**
 * The value of a result that succeeded. Otherwise it throws an `AhpError` that holds the problem.
 *
 * @example
 * const { protocolVersion } = unwrap(await host.ready());
 */
export function unwrap<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new AhpError(result.problem);
}
