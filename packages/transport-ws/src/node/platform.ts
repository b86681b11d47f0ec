import { isUtf8 } from "node:buffer";
import { Duplex } from "node:stream";
import type { AhpError } from "@ahp/abstractions";
import type NodeWebSocket from "ws";
import { failure, tooLarge, unavailable } from "../failure.js";
import { type Listener, OPEN, type Platform, type Sender } from "../platform.js";
import { standard } from "../standard.js";
import { createSocket, isFromWs, isWholeWs } from "./create.js";
import { watchIncoming } from "./progress.js";
import { redact } from "./redact.js";
import { pacedSender, plainSender } from "./sender.js";

/** `ws`, unless the caller brings a standard socket or constructor. */
export const nodePlatform: Platform = {
  schemes: "ws://, wss://, http://, https:// or ws+unix://",
  create: createSocket,
  listen: (socket, listener) => (isFromWs(socket) ? listen(socket, listener) : standard.listen(socket, listener)),
  quote: (text, address, { headers }) => (text ? `: ${JSON.stringify(redact(`${text}`, address, headers))}` : ""),
};

function listen(socket: NodeWebSocket, listener: Listener): Sender {
  const { frame, progress, fail, agent } = listener;
  socket.binaryType = "nodebuffer";
  socket.on("message", (data: Buffer, isBinary) => frame(!isBinary && isUtf8(data) ? data.toString() : data));
  socket.on("error", (error) => fail(socketFailure(error, socket.url, listener)));
  let sender = plainSender(socket);
  if (!isWholeWs(socket)) return sender;

  socket.on("unexpected-response", (_request, { statusCode }) => fail(refusal(statusCode, Boolean(agent))));
  const takeStream = () => {
    // `ws` has no public way to the stream of a socket that is open. Without it, only progress and batching are lost.
    // Bun keeps something else under this name.
    const { _socket: stream } = socket as { _socket?: unknown };
    if (!(stream instanceof Duplex)) return;
    watchIncoming(socket, stream, progress);
    sender = pacedSender(socket, stream, progress);
  };
  if (socket.readyState === OPEN) takeStream();
  else socket.once("open", takeStream);
  return {
    send: (data, flushed) => sender.send(data, flushed),
    backlog: () => sender.backlog(),
    flush: () => sender.flush?.(),
  };
}

/** An agent passes a proxy's refusal on as if it were the host's, so only status 407 tells the two apart. */
function refusal(status: number | undefined, hasAgent: boolean): AhpError {
  if (status === 407) {
    return failure(
      "PolicyRejected",
      "The proxy refused the connection with HTTP 407.",
      "Check the proxy's credentials.",
    );
  }
  const detail = `The host${hasAgent ? " or the proxy" : ""} refused the WebSocket upgrade with HTTP ${status}.`;
  const isDenied = status === 401 || status === 403;
  return isDenied ? failure("PolicyRejected", detail, "Check the connection token.") : unavailable(detail);
}

function socketFailure(error: NodeJS.ErrnoException, address: string, { headers, maxFrameBytes }: Listener): AhpError {
  const { code } = error;
  if (code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH" || code === "WS_ERR_UNSUPPORTED_DATA_PAYLOAD_LENGTH") {
    return tooLarge(maxFrameBytes);
  }
  const message = redact(describe(error), address, headers);
  if (code === "WS_ERR_TOO_MANY_BUFFERED_PARTS") return failure("LimitExceeded", `${message} in one frame.`);
  const cause = Object.assign(new Error(message), { code });
  return unavailable(`The WebSocket failed: ${message}.`, "", { cause });
}

/** A name with several addresses fails with an `AggregateError` that has no message of its own. */
function describe(error: NodeJS.ErrnoException): string {
  if (error instanceof AggregateError) return error.errors.map(describe).join("; ");
  const { code } = error;
  const message = error.message.trim();
  return code && !message.includes(code) ? `${message} (${code})` : message;
}
