import { AhpError, type JsonRpcRequest, type JsonRpcResponse } from "@ahp/abstractions";
import type { Report } from "../support/context.js";
import { callbackThrew } from "../support/problems.js";
import type { HandlerContext, OtherRequestHandler, RequestServer } from "../support/types.js";
import { toRpcError } from "./errors.js";

/** The app's answers to the host's requests. They belong to no one transport. */
export class Handlers {
  readonly #report: Report;
  /** The catch-all is kept under `undefined`. */
  readonly #byMethod = new Map<string | undefined, OtherRequestHandler>();

  constructor(report: Report) {
    this.#report = report;
  }

  readonly onRequest: RequestServer["onRequest"] = (method, handler) =>
    this.#set(method, (_, params, context) => handler(params as Parameters<typeof handler>[0], context));

  readonly onOtherRequest: RequestServer["onOtherRequest"] = (handler) =>
    this.#set(undefined, (...args) => handler(...args));

  async answer({ id, method, params }: JsonRpcRequest, context: HandlerContext): Promise<JsonRpcResponse> {
    // Some hosts hang up on a client that does not answer `ping`.
    const handler = this.#byMethod.get(method) ?? (method === "ping" ? () => null : this.#byMethod.get(undefined));
    if (!handler) return { jsonrpc: "2.0", id, error: { code: -32601, message: `Method not found: ${method}` } };
    try {
      return { jsonrpc: "2.0", id, result: (await handler(method, params, context)) ?? null };
    } catch (cause) {
      if (!AhpError.is(cause) && !context.signal.aborted)
        this.#report(callbackThrew("A request handler", cause), cause);
      return { jsonrpc: "2.0", id, error: toRpcError(cause) };
    }
  }

  #set(method: string | undefined, handler: OtherRequestHandler): () => void {
    this.#byMethod.set(method, handler);
    return () => {
      if (this.#byMethod.get(method) === handler) this.#byMethod.delete(method);
    };
  }
}
