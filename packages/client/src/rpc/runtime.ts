import type { Serializer } from "@ahp/abstractions";
import { createContext, type HostContext } from "../support/context.js";
import type { ClientOptions } from "../support/options.js";
import { Secrets } from "../support/secrets.js";
import { type Telemetry, telemetryOf } from "../support/telemetry.js";
import { JsonSerializer } from "./json-serializer.js";

/** A client's public context, and beside it what only its own layers may use. */
export interface Runtime extends Omit<HostContext, "telemetry"> {
  readonly context: HostContext;
  readonly serializer: Serializer;
  readonly secrets: Secrets;
  readonly telemetry: Telemetry;
}

export function createRuntime(options: ClientOptions, clientIds?: readonly string[]): Runtime {
  const { serializer = new JsonSerializer() } = options;
  const secrets = new Secrets();
  const context = createContext(options, secrets, clientIds);
  return { ...context, context, serializer, secrets, telemetry: telemetryOf(context) };
}
