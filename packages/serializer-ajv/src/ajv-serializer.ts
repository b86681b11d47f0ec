import {
  type Frame,
  fail,
  type JsonRpcMessage,
  type Problem,
  type Result,
  type Serializer,
  type WireContext,
} from "@ahp/abstractions";
import { channelOf, checkMessage, isRequestId, type Rules } from "./check-message.js";
import { isDeeperThan, isObject, plainJson } from "./json.js";
import { methodTable, type Sender } from "./method-table.js";
import { type AjvSerializerOptions, resolveOptions } from "./options.js";
import { nestedTooDeep } from "./problems.js";

type Decoded = ReturnType<Serializer["decode"]>;

/**
 * A client's serializer that checks every message, in both directions, against the protocol's schema.
 * It keeps no state, so connections can share one.
 */
export class AjvSerializer implements Serializer {
  /** A frozen copy of the options, with the defaults filled in. */
  readonly options: Required<AjvSerializerOptions>;
  readonly #rules: Rules;

  /** Throws `AhpError` if an option is invalid, or a wire would override a method. */
  constructor(options: AjvSerializerOptions = {}) {
    this.options = resolveOptions(options);
    this.#rules = { methods: methodTable(this.options.wires), rejectUnknown: this.options.unknown === "reject" };
  }

  encode(message: JsonRpcMessage, context: WireContext): Result<Frame> {
    const refusal = this.#checkDepth(message, "client") ?? this.#check(message, "client", context);
    return refusal ? fail(refusal) : this.options.inner.encode(message, context);
  }

  decode(frame: Frame, context: WireContext): Decoded {
    const { inner, maxDepth } = this.options;
    const decoded = inner.decode(frame, context);
    if (!decoded.ok) return decoded;
    // A level of JSON takes two characters. Nothing is known of other encodings.
    const mustBeShallow = inner === plainJson && frame.length <= 2 * maxDepth;
    const refusal =
      (mustBeShallow ? undefined : this.#checkDepth(decoded.value, "host")) ??
      this.#check(decoded.value, "host", context);
    return refusal ? { ...fail(refusal), ...whoSuffers(decoded.value, context) } : decoded;
  }

  #checkDepth(message: unknown, sender: Sender): Problem | undefined {
    const { maxDepth } = this.options;
    return isDeeperThan(message, maxDepth) ? nestedTooDeep(sender, maxDepth) : undefined;
  }

  #check(message: unknown, sender: Sender, context: WireContext): Problem | undefined {
    const problem = checkMessage(message, sender, this.#rules, context);
    if (!problem || this.options.mode === "refuse") return problem;
    context.report(problem);
    return undefined;
  }
}

function whoSuffers(message: unknown, context: WireContext): Pick<Decoded, "id" | "request" | "channel"> {
  if (!isObject(message)) return {};
  const { id, method } = message;
  if (method === undefined && isRequestId(id) && context.requestFor(id)) return { id };
  const channel = channelOf(message);
  const request = method !== undefined && isRequestId(id);
  return { ...(request && { id, request }), ...(channel !== undefined && { channel }) };
}
