import type { Frame, JsonRpcMessage, Result, Serializer, WireContext } from "@ahp/abstractions";
import { checkingSerializer } from "./checking-serializer.js";
import { type AjvSerializerOptions, resolveOptions } from "./options.js";
import type { Refusal } from "./refusal.js";

/**
 * A serializer that checks every message, in both directions, against the protocol's schema. It serves a client, or
 * with `role: "host"` a host. It keeps no state, so connections can share one. An invalid message is a failed `Result`.
 *
 * @example
 * connect({ transport: webSocket(url), serializer: new AjvSerializer() });
 */
export class AjvSerializer implements Serializer {
  /** A frozen copy of the options, with the defaults filled in. */
  readonly options: Required<AjvSerializerOptions>;
  // A `#private` field can't be read through a Proxy, such as Vue's `ref()`.
  private readonly checking: ReturnType<typeof checkingSerializer>;

  /** Throws `AhpError` if an option is invalid, or a wire would override a method. */
  constructor(options: AjvSerializerOptions = {}) {
    this.options = resolveOptions(options);
    this.checking = checkingSerializer(this.options);
  }

  encode(message: JsonRpcMessage, context: WireContext): Result<Frame> {
    return this.checking.encode(message, context);
  }

  decode(frame: Frame, context: WireContext): Result<JsonRpcMessage> & Refusal {
    return this.checking.decode(frame, context);
  }
}
