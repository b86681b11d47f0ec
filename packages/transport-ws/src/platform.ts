import type { AhpError, Frame } from "@ahp/abstractions";
import type { WebSocketLike } from "./options.js";
import type { Settings } from "./settings.js";

/** What differs between kinds of socket. */
export interface Platform {
  /** The URL schemes that work here, as an error lists them. */
  schemes: string;
  create(url: URL, settings: Settings): WebSocketLike;
  /** Reports frames and errors. Returns the way to send. */
  listen(socket: WebSocketLike, listener: Listener): Send;
  /**
   * A host's or a library's words may hold the token. This makes them safe to put after a message;
   * without it they are left out. For the same reason, their errors never become a `cause`.
   */
  quote?(text: string, address: string | undefined, settings: Settings): string;
}

export interface Listener extends Settings {
  frame(data: Frame): void;
  fail(error: AhpError): void;
}

/** `flushed` is called when the frame has left the buffer, and never for one that does not leave. */
export type Send = (data: Frame, flushed?: () => void) => void;

export const OPEN = 1;
export const CLOSED = 3;
