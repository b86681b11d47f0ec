import { ErrorCode, fixedChannel, type RequestId } from "@ahp/abstractions";
import { messageOf } from "../../message-of.js";
import type { Command, Commands } from "../commands/command.js";
import type { Environment } from "../environment.js";
import { faultIn, isObject, isString } from "../shape.js";
import type { Decoded } from "./codec.js";
import type { Connection } from "./connection.js";
import type { HostRequests } from "./host-requests.js";
import { invalidParams, RpcError } from "./rpc-error.js";

export interface HandlerContext {
  /** The number of the connection that the message came on. */
  readonly connection: number;
  /** Absent before the handshake. */
  readonly clientId: string | undefined;
  /** Does what the host would have done without this handler, and returns that result. */
  next(): unknown;
}

/** Returns the result, or a promise of it to hold the reply. Throws `RpcError` to answer with an error. */
export type Handler<Params = unknown> = (params: Params, context: HandlerContext) => unknown;

const isId = (value: unknown): value is RequestId => isString(value) || typeof value === "number";

function errorReply(error: unknown): object {
  if (error instanceof RpcError) return { code: error.code, message: error.message, data: error.data };
  return { code: ErrorCode.InternalError, message: messageOf(error) };
}

/** Turns a client's frames into calls, and whatever those return or throw into replies. */
export class Router {
  readonly #env: Environment;
  readonly #hostRequests: HostRequests;
  readonly #commands: ReadonlyMap<string, Command<never, unknown>>;
  /** Newest first. */
  #handlers: readonly { readonly method: string; readonly handler: Handler }[] = [];

  constructor(env: Environment, hostRequests: HostRequests, commands: Commands) {
    this.#env = env;
    this.#hostRequests = hostRequests;
    this.#commands = new Map(Object.entries(commands));
  }

  handle(method: string, handler: Handler): () => void {
    const entry = { method, handler };
    this.#handlers = [entry, ...this.#handlers];
    return () => {
      this.#handlers = this.#handlers.filter((other) => other !== entry);
    };
  }

  receive(connection: Connection, decoded: Decoded): void {
    if ("error" in decoded) {
      connection.send(decoded);
      return;
    }
    const { message } = decoded;
    if (isObject(message) && isString(message.method) && (message.id === undefined || isId(message.id))) {
      this.#call(connection, message.id, message.method, message.params);
    } else if (isObject(message) && ("result" in message || "error" in message)) {
      this.#hostRequests.settle(connection, message);
    } else if (!(this.#env.vscode && Array.isArray(message))) {
      const id = isObject(message) && isId(message.id) ? message.id : null;
      connection.send({ id, error: { code: ErrorCode.InvalidRequest, message: "Not a JSON-RPC message." } });
    }
  }

  /** A result that is ready is sent at once, so that no action can slip between a snapshot and its reply. */
  #call(connection: Connection, id: RequestId | undefined, method: string, params: unknown): void {
    const succeed = (result: unknown) => {
      if (id !== undefined) connection.send({ id, result: result ?? null });
    };
    const fail = (error: unknown) => {
      if (id === undefined) return;
      connection.send({ id, error: errorReply(error) });
      const mismatch = error instanceof RpcError && error.code === ErrorCode.UnsupportedProtocolVersion;
      if (mismatch && !this.#env.vscode) connection.closeAfterSending();
    };
    const handlers = this.#handlers.filter((entry) => entry.method === method);
    const run = (depth: number): unknown => {
      const handler = handlers[depth]?.handler;
      if (!handler) return this.#runBuiltIn(connection, method, params);
      return handler(params, {
        connection: connection.number,
        clientId: connection.clientId,
        next: () => run(depth + 1),
      });
    };
    try {
      const result = run(0);
      if (result instanceof Promise) result.then(succeed).catch(fail);
      else succeed(result);
    } catch (error) {
      fail(error);
    }
  }

  #runBuiltIn(connection: Connection, method: string, given: unknown): unknown {
    const command = this.#commands.get(method);
    if (!command) throw new RpcError(ErrorCode.MethodNotFound, `This host has no method "${method}".`);
    const greeted = connection.clientId !== undefined;
    if (method !== "ping" && greeted === (method === "initialize" || method === "reconnect")) {
      const reason = greeted ? "The handshake is already done." : `"${method}" needs a handshake first.`;
      throw new RpcError(ErrorCode.MethodNotFound, reason);
    }
    // VS Code's own client leaves out a channel that can have only one value.
    const params = isObject(given) ? { channel: fixedChannel(method), ...given } : given;
    const fault = method !== "ping" && faultIn(params, { channel: isString, ...command.shape });
    if (fault) throw invalidParams(`Invalid params for "${method}". ${fault}`);
    return command.run(params as never, connection);
  }
}
