import type { AhpError, Frame } from "@ahp/abstractions";
import type { WebSocketLike } from "./options.js";
import type { Settings } from "./settings.js";

/** What differs between kinds of socket. */
export interface Platform {
  /** The URL schemes that work here, as an error lists them. */
  schemes: string;
  create(url: URL, settings: Settings): WebSocketLike;
  /** Reports frames, progress and errors. Returns the way to send. */
  listen(socket: WebSocketLike, listener: Listener): Sender;
  /**
   * A host's or a library's words may hold the token. This makes them safe to put after a message;
   * without it they are left out. For the same reason, their errors never become a `cause`.
   */
  quote?(text: string, address: string | undefined, settings: Settings): string;
}

export interface Listener extends Settings {
  frame(data: Frame): void;
  /** Part of a frame has arrived, or the other side has taken part of a backlog. */
  progress(): void;
  fail(error: AhpError): void;
}

export interface Sender {
  /** `flushed` is called when the frame has left the buffer, and never for one that does not leave. */
  send(data: Frame, flushed?: () => void): void;
  /** How many bytes wait to leave. */
  backlog(): number;
  /** Hands the socket all that is held back, so that it leaves before the closing handshake. */
  flush?(): void;
}

export const OPEN = 1;
export const CLOSED = 3;
