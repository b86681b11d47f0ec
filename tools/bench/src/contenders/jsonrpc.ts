import { AbstractMessageReader, AbstractMessageWriter, createMessageConnection } from "vscode-jsonrpc/node.js";
import type { Contender } from "../jobs.js";
import { openSocket } from "./floor.js";
import { timeRequests } from "./request-loop.js";

/** `vscode-jsonrpc` on the floor's socket, a message to a frame. */
export const jsonrpcRequests: Contender = async (url, job) => {
  const socket = await openSocket(url);
  class Reader extends AbstractMessageReader {
    listen(callback: (message: { jsonrpc: string }) => void) {
      socket.on("message", (data) => callback(JSON.parse(data.toString())));
      return { dispose() {} };
    }
  }
  class Writer extends AbstractMessageWriter {
    async write(message: object) {
      socket.send(JSON.stringify(message));
    }
    end() {}
  }
  const connection = createMessageConnection(new Reader(), new Writer());
  connection.listen();
  return timeRequests(
    job,
    (params) => connection.sendRequest<{ data: string }>("resourceRead", params),
    (result) => result.data,
  );
};
