import { type Problem, type ProblemCode, problem } from "@ahp/abstractions";
import { messageOf } from "../support/problems.js";

const CODES: Record<string, ProblemCode> = {
  ENOENT: "NotFound",
  ENOTDIR: "NotFound",
  EACCES: "PolicyRejected",
  EPERM: "PolicyRejected",
};

export const codeOf = (cause: unknown): string => (cause instanceof Error && "code" in cause ? `${cause.code}` : "");

/** The problem for a local path that the app itself named, so the system's message can be shown whole. */
export const unreadable = (path: string | URL, cause: unknown): Problem =>
  problem(CODES[codeOf(cause)] ?? "ValidationFailed", `Cannot read ${path}: ${messageOf(cause)}`);
