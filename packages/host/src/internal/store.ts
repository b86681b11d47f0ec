// For `@ahp/testing`, which compares stores with this one and should not load the whole host to do so. Not public API.
export { memoryStore } from "../store/memory-store.js";
