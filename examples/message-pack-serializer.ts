// A serializer that sends MessagePack in place of JSON. Both ends must use it, over a transport that carries bytes.
//
//   connect({ transport, serializer: messagePack });
//   connect({ transport, serializer: new AjvSerializer({ inner: messagePack }) });

import { fail, type JsonRpcMessage, ok, problem, type Serializer } from "@ahp/abstractions";
import { decode, encode } from "@msgpack/msgpack";

const unreadable = () =>
  fail(
    problem("ProtocolViolation", "A frame is not a message in MessagePack.", {
      remedy: "Use the same serializer at both ends.",
    }),
  );

// The library's own error messages can quote the data, which may hold a token, so they are not passed on.
export const messagePack: Serializer = {
  encode(message) {
    try {
      // The library stops at 100 levels unless told otherwise, and a tool's result may nest deeper.
      return ok(encode(message, { maxDepth: 1024, ignoreUndefined: true }));
    } catch {
      return fail(problem("ValidationFailed", "A message holds a value that MessagePack can't carry."));
    }
  },

  decode(frame) {
    if (typeof frame === "string") return unreadable();
    try {
      const message = decode(frame);
      const isMessage = typeof message === "object" && message !== null && "jsonrpc" in message;
      return isMessage ? ok(message as JsonRpcMessage) : unreadable();
    } catch {
      return unreadable();
    }
  },
};
