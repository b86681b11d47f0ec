import type { Runtime } from "../rpc/runtime.js";
import type { Emitter } from "../support/emitter.js";
import type { ChannelEvent } from "../support/types.js";
import type { Auth } from "./auth.js";
import type { Link } from "./link.js";
import type { Outbox } from "./outbox.js";

/** What the parts of one host connection share. */
export interface Hub {
  readonly runtime: Runtime;
  readonly clientId: string;
  readonly terminalScrollback: number;
  readonly link: Link;
  readonly auth: Auth;
  readonly outbox: Outbox;
  readonly events: Emitter<ChannelEvent>;
  /** The last `clientSeq` used, on any transport. */
  clientSeq: number;
}
