export type * from "../inputs/types.js";
export type * from "../tools/types.js";
export type * from "../turns/types.js";
export { providerStatus } from "./provider.js";
export { createSession, openSession } from "./session.js";
export type * from "./types.js";
export { type WaitForOptions, waitFor } from "./wait-for.js";
