import { AhpError, ErrorCode, problem } from "@ahp/abstractions";
import { isObject } from "../shape.js";
import type { Connection } from "./connection.js";
import type { Network } from "./network.js";
import { RpcError } from "./rpc-error.js";

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Requests from the host that a client has yet to answer. */
export class HostRequests {
  readonly #open = new Map<Connection, { lastId: number; pending: Map<unknown, Pending> }>();

  constructor(network: Network) {
    network.onEnded.add((connection) => this.#abandon(connection));
  }

  send(connection: Connection, method: string, params: unknown): Promise<unknown> {
    // Ids start at 1 on each connection, so they overlap the client's own.
    const requests = this.#open.get(connection) ?? { lastId: 0, pending: new Map<unknown, Pending>() };
    this.#open.set(connection, requests);
    const id = ++requests.lastId;
    return new Promise((resolve, reject) => {
      requests.pending.set(id, { resolve, reject });
      connection.send({ id, method, params });
    });
  }

  settle(connection: Connection, { id, result, error }: Record<string, unknown>): void {
    const pending = this.#open.get(connection)?.pending;
    const request = pending?.get(id);
    pending?.delete(id);
    if (!isObject(error)) request?.resolve(result);
    else {
      const code = typeof error.code === "number" ? error.code : ErrorCode.InternalError;
      const message = typeof error.message === "string" ? error.message : "The client gave no reason.";
      request?.reject(new RpcError(code, message, error.data));
    }
  }

  #abandon(connection: Connection): void {
    for (const request of this.#open.get(connection)?.pending.values() ?? []) {
      request.reject(new AhpError(problem("RuntimeHostUnavailable", "The client left before it answered.")));
    }
    this.#open.delete(connection);
  }
}
