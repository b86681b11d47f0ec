// Generated from types/ by `pnpm generate`. Do not edit.

export type * from "./channels.js";
export * from "./constants.js";
export type * from "./methods.js";
export * from "./rules.js";
export type * from "./wire.js";
