import { ErrorCode, type ReconnectResult, type Snapshot } from "@ahp/abstractions";
import type { Channel } from "../channels.js";
import type { Core } from "../core.js";
import { WORKSPACE_URI } from "../files/file-system.js";
import { isCount, isName, isString, listOf, optional } from "../shape.js";
import type { Connection } from "../wire/connection.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";
import { snapshotOf } from "./subscriptions.js";

const VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)$/;

/** Compatible versions share their major number, or before 1.0 their minor number. */
const lineOf = (version: string) => version.split(".", version.startsWith("0.") ? 2 : 1).join(".");

function negotiate(core: Core, offered: readonly string[]): string {
  const supported = core.providers.protocolVersions;
  if (!core.vscode && !offered.every((version) => VERSION.test(version))) {
    throw invalidParams("Each protocol version must be three numbers, such as 1.0.0.");
  }
  const accepts = (version: string) =>
    supported.some((own) => (core.vscode ? own === version : lineOf(own) === lineOf(version)));
  const [highest] = offered.filter(accepts).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  if (highest !== undefined) return highest;
  const supportedVersions = supported.map((version) => (core.vscode ? `^${version}` : version));
  throw new RpcError(ErrorCode.UnsupportedProtocolVersion, "No protocol version in common.", { supportedVersions });
}

/** Subscribes to those of the channels that exist. */
function greet(core: Core, connection: Connection, clientId: string, uris: readonly string[]): Channel[] {
  core.network.greet(connection, clientId);
  core.knownClients.add(clientId);
  const channels = [...new Set(uris)].flatMap((uri) => core.channels.open(uri) ?? []);
  for (const { uri } of channels) connection.subscriptions.add(uri);
  return channels;
}

const snapshotsOf = (core: Core, channels: readonly Channel[], clientId: string): Snapshot[] =>
  channels.flatMap((channel) => snapshotOf(core, channel, clientId) ?? []);

const vscodeOmits = ({ kind, loaded }: Channel) =>
  kind === "terminal" || (!loaded && (kind === "session" || kind === "chat"));

export const handshakeCommands = (): Commands => ({
  ping: { run: () => null },

  initialize: {
    shape: { clientId: isName, protocolVersions: listOf(isString), initialSubscriptions: optional(listOf(isString)) },
    run(core, { clientId, protocolVersions, initialSubscriptions = [] }, connection) {
      const protocolVersion = negotiate(core, protocolVersions);
      const channels = greet(core, connection, clientId, initialSubscriptions);
      return {
        protocolVersion,
        serverSeq: core.log.serverSeq,
        snapshots: snapshotsOf(core, core.vscode ? channels.filter((one) => !vscodeOmits(one)) : channels, clientId),
        defaultDirectory: WORKSPACE_URI,
        telemetry: { logs: "ahp-otlp://logs/{level}" },
        automations: { create: {} },
        ...(core.vscode ? { terminalCommandPrefix: "!" } : { serverInfo: { name: "@ahp/testing" } }),
      };
    },
  },

  reconnect: {
    shape: { clientId: isName, lastSeenServerSeq: isCount, subscriptions: listOf(isString) },
    run(core, { clientId, lastSeenServerSeq, subscriptions }, connection): ReconnectResult {
      if (!core.knownClients.has(clientId)) {
        throw new RpcError(ErrorCode.NotFound, `This host doesn't know the client ${clientId}. Use initialize.`);
      }
      const channels = greet(core, connection, clientId, subscriptions);
      // Later, so that the actions which this causes follow the reply.
      queueMicrotask(() => connection.open && core.activeClients.removeWhereAbsent(clientId));
      const replaced = channels.some(({ rebornAt }) => rebornAt !== undefined && rebornAt >= lastSeenServerSeq);
      const actions = replaced ? undefined : core.log.since(lastSeenServerSeq, clientId, connection.subscriptions);
      if (!actions) return { type: "snapshot", snapshots: snapshotsOf(core, channels, clientId) };
      return { type: "replay", actions, missing: subscriptions.filter((uri) => !connection.subscriptions.has(uri)) };
    },
  },

  authenticate: {
    shape: { resource: isString, token: isString },
    run(core, { resource, token }, connection) {
      core.providers.authenticate(connection, resource, token);
      return {};
    },
  },
});
