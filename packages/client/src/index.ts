export * from "@ahp/abstractions";
export * from "@ahp/reducers";
export { connect } from "./connection/connect.js";
export type * from "./connection/types.js";
export { AhpClient, type SubscribeOptions } from "./raw-client/ahp-client.js";
export { JsonSerializer } from "./rpc/json-serializer.js";
export * from "./sessions/index.js";
export { type EventSink, eventStream } from "./support/event-queue.js";
export type * from "./support/types.js";
