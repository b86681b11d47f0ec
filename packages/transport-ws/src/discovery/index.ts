export { type DiscoveredHost, type DiscoveryOptions, discoverHosts, localHost } from "./hosts.js";
export { type PublishedHost, type PublishOptions, publishHost } from "./publish.js";
export { dataFolder, type RegistryOptions } from "./registries.js";
