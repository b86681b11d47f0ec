import type { Dialect } from "../rules/dialects.js";
import type { TurnWindow } from "../rules/paging.js";

/** A session, as `authorize` is told of it. */
export interface SessionRef {
  readonly uri: string;
  readonly owner: string;
  readonly provider: string;
}

export interface Reader {
  readonly clientId: string;
  readonly dialect: Dialect;
}

/** A connection that has finished its handshake, as the sequencer sees it. */
export interface Subscriber extends Reader {
  /** By chat, where the subscriber holds only the newest turns. */
  readonly windows: Map<string, TurnWindow>;
  send(frame: string): void;
  /**
   * A subscriber that has lost its right to a session, or with `undefined` to the root, is disconnected, so that it
   * can't take stale state for live.
   */
  mayStillRead(session: SessionRef | undefined): boolean;
  mayList(session: SessionRef): boolean;
  /** `ready` for more, `stalled` if it has stopped reading, or a promise for when it is one of the two. */
  appetite(): "ready" | "stalled" | Promise<void>;
}
