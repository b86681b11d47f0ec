export { providerStatus } from "./provider.js";
export * from "./resources/index.js";
export { createSession, openSession } from "./session.js";
export * from "./terminal/index.js";
export type * from "./types.js";
