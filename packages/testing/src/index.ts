export type {
  AnnotateStep,
  CallStep,
  ClientToolStep,
  EditStep,
  FailStep,
  FileWrite,
  NextSteps,
  QuestionStep,
  Script,
  ScriptContext,
  Step,
  SubagentStep,
  TextStep,
  ToolStep,
  UsageStep,
  WaitStep,
} from "./agent/steps.js";
export * from "./conformance/index.js";
export { FakeClock } from "./fake-clock.js";
export type { ProviderStatus, TestAgent, TestHostOptions } from "./host/options.js";
export type { SessionSeed, SessionUris } from "./host/sessions/sessions.js";
export type { EnvelopeEvent } from "./host/state/action-log.js";
export type { ChannelState } from "./host/state/channel.js";
export { TestHost } from "./host/test-host.js";
export type { FrameEvent } from "./host/wire/network.js";
export type { Handler, HandlerContext } from "./host/wire/router.js";
export { RpcError } from "./host/wire/rpc-error.js";
export * from "./store-conformance/index.js";
export { createTransportPair, type MemoryTransport } from "./transport-pair.js";
