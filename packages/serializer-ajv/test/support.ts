import { AjvSerializer } from "@ahp/serializer-ajv";

export const call = (method, params, id) => ({ jsonrpc: "2.0", ...(id !== undefined && { id }), method, params });
export const reply = (result) => ({ jsonrpc: "2.0", id: 1, result });
export const failure = (error) => ({ jsonrpc: "2.0", id: 1, error });
export const envelope = (action, extra) => ({ channel: "chat", serverSeq: 1, action, ...extra });
export const fromHost = (action, extra) => call("action", envelope(action, extra));
export const dispatch = (action) => call("dispatchAction", { channel: "chat", clientSeq: 1, action });
export const delta = { type: "chat/delta", turnId: "t", partId: "p", content: "Hi" };

/** A serializer with a context in which request 1 is `answering`, and a channel's URI is its kind. */
export function wired({ answering, kindOf = (channel) => channel, ...options } = {}) {
  const serializer = new AjvSerializer(options);
  const reported = [];
  const context = {
    requestFor: (id) => (id === 1 && answering ? call(answering, {}, 1) : undefined),
    kindOf,
    report: (problem) => reported.push(problem),
  };
  return {
    reported,
    encode: (message) => serializer.encode(message, context),
    decode: (message) => serializer.decode(JSON.stringify(message), context),
    decodeFrame: (frame) => serializer.decode(frame, context),
  };
}

export const errorsOf = (result) => result.problem?.errors;
