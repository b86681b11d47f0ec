import { ErrorCode } from "@ahp/abstractions";

/** A JSON-RPC error. Throw it from a handler to answer with its code; a client's error reply arrives as one. */
export class RpcError extends Error {
  override readonly name = "RpcError";
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

export const invalidParams = (reason: string): RpcError => new RpcError(ErrorCode.InvalidParams, reason);
