export { providerStatus } from "./provider.js";
export { createSession, openSession } from "./session.js";
export type * from "./types.js";
