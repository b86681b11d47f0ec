export { type ClientIdStore, MemoryClientIdStore, WebStorageClientIdStore } from "./client-ids/stores.js";
export { MultiHostClient } from "./multi-host-client.js";
export { type HostedResource, hostedResourceKey, parseHostedResourceKey } from "./resource-key.js";
export { type AhpClientFactory, type AhpServices, type AhpServicesOptions, createAhpServices } from "./services.js";
export type * from "./types.js";
