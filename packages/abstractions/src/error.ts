import type { Problem, ProblemCode } from "./problem.js";

/** A `Problem`, thrown. */
export class AhpError extends Error {
  override readonly name = "AhpError";
  readonly problem: Problem;
  readonly code: ProblemCode;

  constructor(problem: Problem, options?: { cause?: unknown }) {
    super(problem.detail, options);
    this.problem = problem;
    this.code = problem.code;
  }

  /** Like `instanceof`, but also true for an error from a second installed copy of this package. */
  static is(value: unknown): value is AhpError {
    return value instanceof Error && value.name === "AhpError" && "problem" in value;
  }
}
