import type { CommandMap } from "@ahp/abstractions";
import type { AgentRegistry } from "../../agents/registry.js";
import type { AccessRequest } from "../../options.js";
import { kindOfUri } from "../../rules/uris.js";
import type { Catalogue, Open } from "../../sessions/catalogue.js";
import type { LiveSession } from "../../sessions/live-session.js";
import type { Sequencer } from "../../state/sequencer.js";
import type { Access } from "../../support/access.js";
import { clip, invalidParams, notFound, sessionNotFound } from "../../support/problems.js";
import type { Runtime } from "../../support/runtime.js";
import type { Peer } from "../peer.js";

export interface CommandServices {
  readonly runtime: Runtime;
  readonly catalogue: Catalogue;
  readonly sequencer: Sequencer;
  readonly agents: AgentRegistry;
  readonly access: Access;
}

export interface Call<Result> {
  readonly peer: Peer;
  /** What it opens stays in memory until the command has finished. */
  readonly open: Open;
  /** Sends the result at once, so that no action can come between a snapshot and its sending. */
  reply(result: Result): void;
}

/** A command replies, or throws an `AhpError` whose problem has the JSON-RPC code. */
export type Commands = {
  readonly [Method in keyof CommandMap]?: (
    params: CommandMap[Method]["params"],
    call: Call<CommandMap[Method]["result"]>,
  ) => void | Promise<void>;
};

export const noSuchChannel = (uri: string) =>
  kindOfUri(uri) === "session"
    ? sessionNotFound(`There is no session ${clip(uri)}.`)
    : notFound(`There is no channel ${clip(uri)}.`);

/** Opens a session, or a chat's session, for an operation that the peer must be allowed. */
export async function openFor(
  access: Access,
  { peer, open }: Pick<Call<never>, "peer" | "open">,
  operation: AccessRequest["operation"],
  kind: "session" | "chat",
  uri: string,
): Promise<LiveSession> {
  if (kindOfUri(uri) !== kind) throw invalidParams(`${operation} needs a ${kind}'s URI, which ${clip(uri)} is not.`);
  const session = await open(uri);
  if (!session) throw noSuchChannel(uri);
  access.require({ principal: peer.principal, operation, session: session.ref });
  return session;
}
