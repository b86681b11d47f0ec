import {
  type Implementation,
  type InitializeParams,
  type InitializeResult,
  PROTOCOL_VERSIONS,
  type ReconnectParams,
  type ReconnectResult,
} from "@ahp/abstractions";
import { dialectOf } from "../rules/dialects.js";
import { negotiate } from "../rules/negotiation.js";
import { isName } from "../rules/uris.js";
import type { Open } from "../sessions/catalogue.js";
import type { LiveSession } from "../sessions/live-session.js";
import { invalidParams, noCommonVersion, notFound, superseded, unavailable } from "../support/problems.js";
import type { Clients } from "./clients.js";
import type { CommandServices } from "./commands/command.js";
import type { Link } from "./link.js";
import type { ListCatchUp } from "./list-catch-up.js";
import { type Client, Peer } from "./peer.js";
import { exists, requireRoom, subscribeWithSnapshot } from "./snapshots.js";

export interface HandshakeServices extends CommandServices {
  readonly clients: Clients;
  readonly listCatchUp: ListCatchUp;
  readonly serverInfo: Implementation;
}

/** `greet` takes the new peer and the result, which it sends in the same step. */
interface Greeting<Result> {
  readonly link: Link;
  readonly open: Open;
  greet(peer: Peer, result: Result): void;
}

interface Opened {
  readonly uri: string;
  readonly session: LiveSession | undefined;
}

function agreeOn(offered: readonly string[]): string {
  const negotiated = negotiate(offered, PROTOCOL_VERSIONS);
  if (negotiated.outcome === "agreed") return negotiated.version;
  if (negotiated.outcome === "malformed")
    throw invalidParams("Each protocol version must be three numbers, as 1.0.0 is.");
  const supportedVersions = [...PROTOCOL_VERSIONS];
  throw noCommonVersion(`No version in common. This host speaks ${supportedVersions.join(", ")}.`, {
    supportedVersions,
  });
}

/** A channel that the store can't give is left out. It must not be called missing, since it may be there still. */
async function openAll(services: HandshakeServices, open: Open, uris: readonly string[]) {
  const unique = [...new Set(uris)];
  requireRoom(services, unique.length);
  const opened: Opened[] = [];
  let isWhole = true;
  for (const uri of unique) {
    try {
      opened.push({ uri, session: await open(uri) });
    } catch {
      isWhole = false;
    }
  }
  return { opened, isWhole };
}

/**
 * Closes the client's last connection, and lets what that had sent take effect before this one is told where things
 * stand. A handshake that was held up on an older connection must not displace the one that the client now uses.
 */
async function takeOver(link: Link, find: () => Client | undefined): Promise<void> {
  let retired: Link | undefined;
  for (let old = find()?.peer?.link; old && old !== retired; old = find()?.peer?.link) {
    if (old.isOpen && old.ordinal > link.ordinal) throw superseded("This client has since made a newer connection.");
    retired = old;
    void old.close();
    await old.drained;
  }
  if (!link.isOpen) throw unavailable("The connection has closed.");
}

function attach({ access, sequencer, clients }: HandshakeServices, client: Client, link: Link, opened: Opened[]) {
  const peer = new Peer(client, link, access, sequencer);
  clients.attach(peer);
  return { peer, channels: opened.filter(({ uri, session }) => exists(uri, session) && peer.mayRead(session?.ref)) };
}

export async function initialize(
  services: HandshakeServices,
  { clientId, clientInfo, protocolVersions, initialSubscriptions = [] }: InitializeParams,
  { link, open, greet }: Greeting<InitializeResult>,
): Promise<void> {
  const { clients, access, sequencer, serverInfo } = services;
  const { principal } = link;
  access.require({ principal, operation: "initialize" });
  if (!isName(clientId)) throw invalidParams("A client id must be 1 to 1,024 characters, with no control character.");
  const protocolVersion = agreeOn(protocolVersions);
  const claim = await clients.checkStoredOwner(clientId, principal);
  const { opened } = await openAll(services, open, initialSubscriptions);
  await takeOver(link, () => clients.find(clientId, principal));
  const client = clients.find(clientId, principal) ?? clients.add(clientId, principal);
  if (claim === "new") clients.storeOwner(client);
  client.dialect = dialectOf(protocolVersion);
  client.isWindow = clientInfo?.name.startsWith("vscode") ?? false;
  client.held.clear();
  const { peer, channels } = attach(services, client, link, opened);
  greet(peer, {
    protocolVersion,
    serverSeq: sequencer.serverSeq,
    snapshots: channels.map((channel) => subscribeWithSnapshot(services, peer, channel)),
    serverInfo,
    defaultDirectory: access.workspace?.defaultDirectory,
  });
}

export async function reconnect(
  services: HandshakeServices,
  { clientId, lastSeenServerSeq: cursor, subscriptions }: ReconnectParams,
  { link, open, greet }: Greeting<ReconnectResult>,
): Promise<void> {
  const { clients, access, sequencer, runtime } = services;
  const { principal } = link;
  access.require({ principal, operation: "reconnect" });
  const find = (): Client => {
    const client = clients.find(clientId, principal);
    if (client) return client;
    throw notFound("This host doesn't know that client, perhaps because it has restarted. Use initialize.");
  };
  requireRoom(services, new Set(subscriptions).size);
  await takeOver(link, find);
  const { opened, isWhole } = await openAll(services, open, subscriptions);
  // Again, since another of its connections may have come meanwhile.
  await takeOver(link, find);
  const client = find();
  const { peer, channels } = attach(services, client, link, opened);
  const uris = new Set(channels.map(({ uri }) => uri));
  for (const uri of client.held.keys()) if (!uris.has(uri)) client.held.delete(uri);

  // A replay is right only for a channel that the client has held, whole, since before its cursor.
  const canReplay = (uri: string): boolean => {
    const held = client.held.get(uri);
    return held !== undefined && held.since <= cursor && held.turns === undefined;
  };
  const actions = isWhole && [...uris].every(canReplay) ? sequencer.replay(cursor, peer, uris) : undefined;
  runtime.metrics.reconnects.add(1, { outcome: actions ? "replay" : "snapshot" });
  if (actions) {
    for (const uri of uris) peer.subscribe(uri);
    greet(peer, { type: "replay", actions, missing: [...new Set(subscriptions)].filter((uri) => !uris.has(uri)) });
  } else {
    const viewed = channels.map((channel) => ({ ...channel, turns: client.held.get(channel.uri)?.turns }));
    greet(peer, { type: "snapshot", snapshots: viewed.map((one) => subscribeWithSnapshot(services, peer, one)) });
  }
  clients.leaveUnwatched(client);
  services.listCatchUp.since(peer, cursor);
}
