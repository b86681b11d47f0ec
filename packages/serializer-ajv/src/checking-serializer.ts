import {
  ErrorCode,
  type Frame,
  fail,
  fixedChannel,
  type JsonRpcMessage,
  ok,
  type Problem,
  type Result,
  type WireContext,
} from "@ahp/abstractions";
import { checkMessage, type Rules } from "./check-message.js";
import { isDeeperThan, isObject, plainJson } from "./json.js";
import { methodTable } from "./method-table.js";
import type { AjvSerializerOptions } from "./options.js";
import { nestedTooDeep } from "./problems.js";
import { errorCodeFor, howToAnswer, type Refusal, whoSuffers } from "./refusal.js";
import { peerOf, type Sender } from "./sides.js";

/** Puts the checks around `inner`. */
export function checkingSerializer(options: Required<AjvSerializerOptions>) {
  const { inner, role, mode, maxDepth, checkOutgoing } = options;
  const peer = peerOf(role);
  const rules: Rules = { role, methods: methodTable(options.wires), rejectUnknown: options.unknown === "reject" };

  const checkDepth = (message: unknown, sender: Sender): Problem | undefined =>
    isDeeperThan(message, maxDepth) ? nestedTooDeep(sender, role, maxDepth) : undefined;

  function check(message: unknown, sender: Sender, context: WireContext): Problem | undefined {
    const problem = checkMessage(message, sender, rules, context);
    if (!problem || mode === "refuse") return problem;
    context.report(problem);
    return undefined;
  }

  return {
    encode(message: JsonRpcMessage, context: WireContext): Result<Frame> {
      const problem = checkOutgoing && (checkDepth(message, role) ?? check(message, role, context));
      return problem ? fail(problem) : inner.encode(message, context);
    },

    decode(frame: Frame, context: WireContext): Result<JsonRpcMessage> & Refusal {
      const read = inner.decode(frame, context);
      if (!read.ok) return role === "host" ? { ...read, errorCode: ErrorCode.ParseError } : read;
      const message = role === "host" ? withFixedChannel(read.value) : read.value;
      // A level of JSON takes two characters. Nothing is known of other encodings.
      const mustBeShallow = inner === plainJson[role] && frame.length <= 2 * maxDepth;
      const problem = (mustBeShallow ? undefined : checkDepth(message, peer)) ?? check(message, peer, context);
      if (!problem) return message === read.value ? read : ok(message);
      const affected = whoSuffers(read.value, context);
      if (role === "host") return { ...fail(problem), ...affected, ...howToAnswer(read.value, problem) };
      // A client answers a refused request with -32602, unless the problem names another code.
      const code = errorCodeFor(problem);
      const isNoRequest = affected.request && problem.code === "ProtocolViolation" && code === ErrorCode.InvalidRequest;
      return { ...fail(isNoRequest ? { ...problem, rpc: { code } } : problem), ...affected };
    },
  };
}

/** VS Code's window leaves `channel` out of `reconnect`. Where a command can have only one, nothing is lost by that. */
function withFixedChannel(message: JsonRpcMessage): JsonRpcMessage {
  const { method, params = {} }: Record<string, unknown> = isObject(message) ? message : {};
  const channel = typeof method === "string" && fixedChannel(method);
  if (!channel || !isObject(params) || params.channel !== undefined) return message;
  return Object.assign({}, message, { params: { ...params, channel } });
}
