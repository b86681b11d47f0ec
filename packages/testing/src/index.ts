export { FakeClock } from "./fake-clock.js";
export { createTransportPair, type MemoryTransport } from "./transport-pair.js";
