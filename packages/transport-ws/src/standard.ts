import { invalid, unavailable } from "./failure.js";
import { CLOSED, type Platform } from "./platform.js";

const POLL_MS = 20;

/** The `WebSocket` of browsers, Deno and workers. */
export const standard: Platform = {
  schemes: "ws:// or wss://",

  create(url, { WebSocket = globalThis.WebSocket, protocols, headers, tls }) {
    if (Object.keys({ ...headers, ...tls }).length || url.protocol === "ws+unix:") {
      throw invalid("headers, tls and ws+unix:// need Node's ws.");
    }
    if (!WebSocket) throw invalid("There is no WebSocket here. Pass one as the WebSocket option.");
    return new WebSocket(url.href, protocols);
  },

  listen(socket, { frame, fail, clock }) {
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) =>
      frame(typeof data === "string" ? data : new Uint8Array(data as ArrayBuffer)),
    );
    socket.addEventListener("error", () => fail(unavailable("The WebSocket failed. Check the host and the token.")));

    // No event tells of progress, so poll. A frame has left once only later frames are buffered.
    let sentBytes = 0;
    const waiting: [sentBytes: number, flushed: () => void][] = [];
    const poll = () => {
      const left = sentBytes - socket.bufferedAmount;
      while (waiting[0] && waiting[0][0] <= left) waiting.shift()?.[1]();
      if (waiting[0] && socket.readyState !== CLOSED) clock.setTimer(POLL_MS, poll);
    };
    socket.addEventListener("close", poll);
    return (data, flushed) => {
      sentBytes -= socket.bufferedAmount;
      // Every socket sends bytes, but their typings disagree on which.
      socket.send(data as string);
      sentBytes += socket.bufferedAmount;
      if (flushed && waiting.push([sentBytes, flushed]) === 1) poll();
    };
  },
};
