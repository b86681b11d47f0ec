/// <reference lib="esnext.disposable" preserve="true" />

export { AhpError } from "./error.js";
export * from "./generated/index.js";
export type * from "./json-rpc.js";
export { type Problem, type ProblemCode, problem } from "./problem.js";
export { fail, ok, type Result, unwrap } from "./result.js";
export type * from "./seams.js";
export { systemClock } from "./system-clock.js";
