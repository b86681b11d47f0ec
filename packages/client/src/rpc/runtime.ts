import type { Serializer, TransportLimits } from "@ahp/abstractions";
import { createContext, type HostContext } from "../support/context.js";
import type { ClientOptions } from "../support/options.js";
import { Secrets } from "../support/secrets.js";
import { type Telemetry, telemetryOf } from "../support/telemetry.js";
import { type Transfers, transfersOf } from "../support/transfers.js";
import { JsonSerializer } from "./json-serializer.js";

/** A client's public context, and beside it what only its own layers may use. */
export interface Runtime extends Omit<HostContext, "telemetry"> {
  readonly context: HostContext;
  readonly serializer: Serializer;
  readonly secrets: Secrets;
  readonly telemetry: Telemetry;
  readonly transfers: Transfers;
}

/** `inherited` are the limits that were set on the transport, which stand wherever `options` has none. */
export function createRuntime(
  options: ClientOptions,
  inherited?: TransportLimits,
  clientIds?: readonly string[],
): Runtime {
  const {
    serializer = new JsonSerializer(),
    maxFrameBytes = inherited?.maxFrameBytes,
    closeTimeoutMs = inherited?.closeTimeoutMs,
  } = options;
  const secrets = new Secrets();
  const context = createContext({ ...options, maxFrameBytes, closeTimeoutMs }, secrets, clientIds);
  return { ...context, context, serializer, secrets, telemetry: telemetryOf(context), transfers: transfersOf(context) };
}
