import {
  type ChannelKind,
  ErrorCode,
  type Frame,
  type JsonRpcMessage,
  type JsonRpcRequest,
  type RequestId,
  type Serializer,
  unwrap,
  type WireContext,
} from "@ahp/abstractions";
import { messageOf } from "../../message-of.js";
import { isObject } from "../shape.js";
import { overTheWire } from "./over-the-wire.js";

/** A frame's message, or the error with which to answer it. */
export type Decoded = { readonly message: unknown } | { readonly id: RequestId | null; readonly error: object };

/** Turns one connection's messages into frames and back. Inside the host, an outgoing message is JSON text. */
export interface Codec {
  /** Throws if the message can't be encoded. */
  encode(json: string): Frame;
  decode(frame: Frame): Decoded;
}

const unreadable = (message: string, id: RequestId | null = null): Decoded => ({
  id,
  error: { code: id === null ? ErrorCode.ParseError : ErrorCode.InvalidRequest, message },
});

export const jsonCodec: Codec = {
  encode: (json) => json,
  decode(frame) {
    try {
      const text = typeof frame === "string" ? frame : new TextDecoder("utf-8", { fatal: true }).decode(frame);
      return { message: JSON.parse(text) };
    } catch {
      return unreadable("The frame is not JSON.");
    }
  },
};

/** Remembers a request until its response passes the other way, since a serializer may ask about it. */
function track(message: unknown, own: Map<unknown, JsonRpcRequest>, answered: Map<unknown, JsonRpcRequest>): void {
  if (!isObject(message) || message.id === undefined) return;
  if ("method" in message) own.set(message.id, message as unknown as JsonRpcRequest);
  else answered.delete(message.id);
}

export function serializerCodec(serializer: Serializer, kindOf: (uri: string) => ChannelKind | undefined): Codec {
  const fromHost = new Map<unknown, JsonRpcRequest>();
  const fromClient = new Map<unknown, JsonRpcRequest>();
  const contextOf = (requests: Map<unknown, JsonRpcRequest>): WireContext => ({
    requestFor: (id) => requests.get(id),
    kindOf,
    report: () => {},
  });
  return {
    encode(json) {
      const message: JsonRpcMessage = JSON.parse(json);
      const frame = unwrap(serializer.encode(message, contextOf(fromClient)));
      track(message, fromHost, fromClient);
      return frame;
    },
    decode(frame) {
      try {
        const decoded = serializer.decode(frame, contextOf(fromHost));
        if (!decoded.ok) return unreadable(decoded.problem.detail, decoded.request ? decoded.id : null);
        track(decoded.value, fromClient, fromHost);
        return { message: overTheWire(decoded.value) };
      } catch (error) {
        return unreadable(messageOf(error));
      }
    },
  };
}
