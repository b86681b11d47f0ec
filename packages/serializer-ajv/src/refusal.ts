import { ErrorCode, type Problem, type RequestId, type WireContext } from "@ahp/abstractions";
import { channelOf, isRequestId } from "./check-message.js";
import { isObject } from "./json.js";

/** What is known of a frame that was refused. */
export interface Refusal {
  id?: RequestId;
  channel?: string;
  /** The id is that of a request from the peer, which waits for an answer. */
  request?: boolean;
  /** In a host's role: the JSON-RPC error to answer with, which is -32700, -32600 or -32602. */
  errorCode?: number;
  /** In a host's role: a dispatch whose sender waits for it to be rejected. Only its action's `type` was checked. */
  dispatch?: { channel: string; clientSeq: number; action: { type: string } };
}

export function whoSuffers(message: unknown, context: WireContext): Refusal {
  if (!isObject(message)) return {};
  const { id, method } = message;
  if (method === undefined && isRequestId(id) && context.requestFor(id)) return { id };
  const channel = channelOf(message);
  const request = method !== undefined && isRequestId(id);
  return { ...(request && { id, request }), ...(channel !== undefined && { channel }) };
}

export function errorCodeFor(problem: Problem): number {
  const pointers = Object.keys(problem.errors ?? {});
  const onlyParams = pointers.every((pointer) => /^\/params(\/|$)/.test(pointer));
  return onlyParams ? ErrorCode.InvalidParams : ErrorCode.InvalidRequest;
}

export function howToAnswer(message: unknown, problem: Problem): Refusal {
  const errorCode = errorCodeFor(problem);
  if (!isObject(message) || message.method !== "dispatchAction" || !isObject(message.params)) return { errorCode };
  const { channel, clientSeq, action } = message.params;
  if (typeof channel !== "string" || typeof clientSeq !== "number" || !Number.isFinite(clientSeq)) return { errorCode };
  if (!isObject(action) || typeof action.type !== "string") return { errorCode };
  // An action that is nested too deeply can't be sent back whole.
  const echoed = { ...(problem.code !== "LimitExceeded" && action), type: action.type };
  return { errorCode, dispatch: { channel, clientSeq, action: echoed } };
}
