import { type Frame, fail, type JsonRpcMessage, ok, type Result, type Serializer } from "@ahp/abstractions";
import { isObject } from "../support/plain-data.js";
import { malformed, unencodable } from "../support/problems.js";

/** Plain JSON, with no schema checks. The default serializer. */
export class JsonSerializer implements Serializer {
  encode(message: JsonRpcMessage): Result<Frame> {
    try {
      return ok(JSON.stringify(message));
    } catch (cause) {
      return fail(unencodable(cause));
    }
  }

  decode(frame: Frame): Result<JsonRpcMessage> {
    try {
      const text = typeof frame === "string" ? frame : new TextDecoder("utf-8", { fatal: true }).decode(frame);
      const message: JsonRpcMessage = JSON.parse(text);
      return isObject(message) ? ok(message) : fail(malformed("a frame that is no JSON object"));
    } catch {
      // The parser's own message quotes the frame, which may hold a secret.
      return fail(malformed("a frame that is not JSON in UTF-8"));
    }
  }
}
