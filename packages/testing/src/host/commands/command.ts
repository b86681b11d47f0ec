import type { ClientNotificationMap, CommandMap } from "@ahp/abstractions";
import type { Shape } from "../shape.js";
import type { Client } from "../wire/client.js";
import type { Connection } from "../wire/connection.js";

export interface Command<Params, Result> {
  /** The params that `run` relies on, beyond `channel`. */
  readonly shape?: Shape;
  run(params: Params, connection: Connection): Result;
}

export type Commands = {
  readonly [M in keyof CommandMap]?: Command<CommandMap[M]["params"], CommandMap[M]["result"]>;
} & { readonly [M in keyof ClientNotificationMap]?: Command<ClientNotificationMap[M], void> };

/** The router lets no other command run before the handshake, so by now there is one. */
export const clientOf = ({ clientId = "", version }: Connection): Client => ({ clientId, version });
