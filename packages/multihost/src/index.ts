export {
  type ClientIdStore,
  MemoryClientIdStore,
  type WebStorage,
  WebStorageClientIdStore,
} from "./client-ids/stores.js";
export { type Abortable, MultiHostClient } from "./multi-host-client.js";
export { type HostedResource, hostedResourceKey, parseHostedResourceKey } from "./resource-key.js";
export { type AhpClientFactory, type AhpServices, type AhpServicesOptions, createAhpServices } from "./services.js";
export type * from "./types.js";
