export * from "@ahp/abstractions";
export * from "@ahp/reducers";
export * from "./agent/index.js";
export { connect } from "./host/connect.js";
export type * from "./host/types.js";
export { AhpClient, type SubscribeOptions } from "./wire/ahp-client.js";
export { type EventSink, eventStream } from "./wire/event-queue.js";
export { JsonSerializer } from "./wire/json-serializer.js";
export type * from "./wire/types.js";
