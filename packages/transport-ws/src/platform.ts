import type { AhpError, Frame } from "@ahp/abstractions";
import type { Redact } from "./failure.js";
import type { WebSocketLike } from "./options.js";
import type { Settings } from "./settings.js";

/** What differs between kinds of socket. */
export interface Platform {
  create(url: URL, settings: Settings): WebSocketLike;
  /** Reports frames and errors. Returns a way to send that tells when the frame has left the buffer. */
  listen(socket: WebSocketLike, listener: Listener): TrackedSend;
}

export interface Listener extends Settings {
  frame(data: Frame): void;
  fail(error: AhpError): void;
  redact: Redact;
}

/** `flushed` is never called for a frame that does not leave. */
export type TrackedSend = (data: Frame, flushed: () => void) => void;

export const OPEN = 1;
export const CLOSED = 3;

/** Every socket sends bytes, but their typings disagree on which. */
export const write = (socket: WebSocketLike, data: Frame): void => socket.send(data as string);
