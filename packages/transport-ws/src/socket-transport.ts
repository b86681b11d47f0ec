import type { AhpError, Frame, ITransport, TransportReceiver } from "@ahp/abstractions";
import { failure, invalid, tooLarge, unavailable } from "./failure.js";
import type { WebSocketLike } from "./options.js";
import { CLOSED, OPEN, type Platform } from "./platform.js";
import { type Settings, startTimeout } from "./settings.js";

const HIGH_WATER_BYTES = 2 ** 20;
const NORMAL = 1000;
const NO_STATUS = 1005;
const TOO_BIG = 1009;

/** Makes a transport of a socket, which may still be connecting. `onEnd` hears of the end even before `start`. */
export function socketTransport(
  platform: Platform,
  socket: WebSocketLike,
  settings: Settings,
  onEnd?: (error: AhpError) => void,
): ITransport {
  const { maxFrameBytes, closeTimeoutMs, clock, limits } = settings;
  const unflushed = new Set<(error: AhpError) => void>();
  let early: ((receiver: TransportReceiver) => void)[] | undefined = [];
  let receiver: TransportReceiver = {
    frame: (data) => early?.push((late) => late.frame(data)),
    closed: (error) => early?.push((late) => late.closed(error)),
  };
  let ended: AhpError | undefined;
  let cancelCloseTimer: (() => void) | undefined;
  let resolveReleased: () => void;
  const released = new Promise<void>((resolve) => {
    resolveReleased = resolve;
  });

  const closedError = () => unavailable("The WebSocket is closed.");

  // A UTF-16 unit takes at most three bytes, so ordinary frames are never measured.
  const isTooLarge = (data: Frame) =>
    data.length * 3 > maxFrameBytes &&
    (typeof data === "string" ? new TextEncoder().encode(data) : data).length > maxFrameBytes;

  function end(error?: AhpError) {
    if (ended) return;
    ended = error ?? closedError();
    for (const reject of unflushed) reject(ended);
    onEnd?.(ended);
    receiver.closed(error);
  }

  function release(error?: AhpError) {
    cancelCloseTimer?.();
    // From here on, `close` has nothing to do.
    cancelCloseTimer = () => {};
    resolveReleased();
    end(error);
  }

  function close() {
    if (!cancelCloseTimer) {
      cancelCloseTimer = startTimeout(clock, closeTimeoutMs, () => {
        socket.terminate?.();
        release();
      });
      sender.flush?.();
      socket.close(NORMAL);
    }
    return released;
  }

  function fail(error: AhpError) {
    // Ending first keeps the reason, should the socket close at once.
    end(error);
    if (socket.readyState === CLOSED) release();
    else close();
  }

  const frame = (data: Frame) => {
    if (ended) return;
    if (isTooLarge(data)) fail(tooLarge(maxFrameBytes));
    else receiver.frame(data);
  };
  const progress = () => ended || receiver.progress?.();
  const sender = platform.listen(socket, { ...settings, frame, progress, fail });

  socket.addEventListener("close", ({ code, reason }) => {
    const detail = `The WebSocket closed with code ${code}${platform.quote?.(reason, socket.url, settings) ?? ""}.`;
    if (code === TOO_BIG) release(failure("LimitExceeded", `${detail} A frame was too large.`));
    else release(cancelCloseTimer || code === NORMAL || code === NO_STATUS ? undefined : unavailable(detail));
  });

  return {
    start(late) {
      const backlog = early;
      if (!backlog) throw invalid("The transport has started already.");
      if (settings.sentToken) late.conceal?.(settings.sentToken);
      for (const deliver of backlog) deliver(late);
      early = undefined;
      receiver = late;
    },
    send(data) {
      if (ended || socket.readyState !== OPEN) throw ended ?? closedError();
      if (isTooLarge(data)) throw tooLarge(maxFrameBytes);
      if (sender.backlog() <= HIGH_WATER_BYTES) return sender.send(data);
      const flushed = new Promise<void>((resolve, reject) => {
        unflushed.add(reject);
        sender.send(data, () => {
          unflushed.delete(reject);
          resolve();
        });
      });
      // `closed` reports the same failure, so a caller may ignore this promise.
      flushed.catch(() => {});
      return flushed;
    },
    close,
    limits,
  };
}
