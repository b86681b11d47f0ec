import { invalid, unavailable } from "./failure.js";
import { CLOSED, type Platform } from "./platform.js";

const POLL_MS = 20;
/** The system takes less than this even when the link is dead, so its leaving is no progress. */
const BACKLOG_BYTES = 65_536;

/** The `WebSocket` of browsers, Deno and workers. */
export const standard: Platform = {
  schemes: "ws:// or wss://",

  create(url, { WebSocket = globalThis.WebSocket, protocols, headers, tls, agent }) {
    // A `Headers` or a `Map` has entries, but no keys of its own.
    const hasKeys = Object.keys({ ...headers, ...tls }).length || Symbol.iterator in Object(headers);
    if (agent || hasKeys || url.protocol === "ws+unix:") {
      throw invalid("agent, headers, tls and ws+unix:// need Node's ws.");
    }
    if (!WebSocket) throw invalid("There is no WebSocket here.", "Pass one as the WebSocket option.");
    return new WebSocket(url.href, protocols);
  },

  listen(socket, { frame, progress, fail, clock }) {
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) =>
      frame(typeof data === "string" ? data : new Uint8Array(data as ArrayBuffer)),
    );
    socket.addEventListener("error", () => fail(unavailable("The WebSocket failed.", "Check the host and the token.")));

    // No event tells how much has been sent, so poll. A frame has left once only later frames are buffered.
    const backlog = () => socket.bufferedAmount ?? 0;
    const waiting: [sentBytes: number, flushed: () => void][] = [];
    let sentBytes = 0;
    let isPolling = false;
    const poll = (leftBefore = Infinity) => {
      const left = sentBytes - backlog();
      if (left > leftBefore) progress();
      while (waiting[0] && waiting[0][0] <= left) waiting.shift()?.[1]();
      isPolling = socket.readyState !== CLOSED && (waiting.length > 0 || backlog() > BACKLOG_BYTES);
      if (isPolling) clock.setTimer(POLL_MS, () => poll(left));
    };
    socket.addEventListener("close", () => poll());
    return {
      backlog,
      send(data, flushed) {
        sentBytes -= backlog();
        // Every socket sends bytes, but their typings disagree on which.
        socket.send(data as string);
        sentBytes += backlog();
        if (flushed) waiting.push([sentBytes, flushed]);
        if (!isPolling) poll();
      },
    };
  },
};
