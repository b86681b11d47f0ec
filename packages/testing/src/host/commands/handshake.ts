import { ErrorCode, type ReconnectResult, type Snapshot } from "@ahp/abstractions";
import { dialectOf } from "@ahp/host/internal/rules";
import { RUN_HISTORY_LIMIT } from "../automations/runs.js";
import type { Environment } from "../environment.js";
import { WORKSPACE_URI } from "../files/file-system.js";
import type { Providers } from "../providers.js";
import type { ActiveClients } from "../sessions/active-clients.js";
import type { History } from "../sessions/history.js";
import { isCount, isName, isObject, isString, listOf, optional } from "../shape.js";
import type { SignIns } from "../sign-ins.js";
import type { ActionLog } from "../state/action-log.js";
import type { Channel } from "../state/channel.js";
import type { Channels } from "../state/channels.js";
import { agreeOnVersion, translationFor } from "../versions.js";
import type { Client } from "../wire/client.js";
import type { Connection } from "../wire/connection.js";
import type { Network } from "../wire/network.js";
import { RpcError } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly network: Network;
  readonly log: ActionLog;
  readonly channels: Channels;
  readonly history: History;
  readonly providers: Providers;
  readonly signIns: SignIns;
  readonly activeClients: ActiveClients;
}

/** Subscribes to those of the channels that exist. */
function greet(
  { network, channels }: Pick<Needs, "network" | "channels">,
  connection: Connection,
  client: Client,
  uris: readonly string[],
): Channel[] {
  network.greet(connection, client);
  const held = [...new Set(uris)].flatMap((uri) => channels.open(uri) ?? []);
  for (const { uri } of held) connection.subscriptions.add(uri);
  return held;
}

const snapshotsOf = (history: History, channels: readonly Channel[], client: Client): Snapshot[] =>
  channels.flatMap((channel) => history.snapshotOf(channel, client) ?? []);

const vscodeOmits = ({ kind, loaded }: Channel) =>
  kind === "terminal" || (!loaded && (kind === "session" || kind === "chat"));

export const handshakeCommands = ({
  env,
  network,
  log,
  channels,
  history,
  providers,
  signIns,
  activeClients,
}: Needs): Commands => ({
  ping: { run: () => null },

  initialize: {
    shape: { clientId: isName, protocolVersions: listOf(isString), initialSubscriptions: optional(listOf(isString)) },
    run({ clientId, protocolVersions, initialSubscriptions = [] }, connection) {
      const protocolVersion = agreeOnVersion(env, providers.protocolVersions, protocolVersions);
      const client = { clientId, version: protocolVersion };
      const held = greet({ network, channels }, connection, client, initialSubscriptions);
      return {
        protocolVersion,
        serverSeq: log.serverSeq,
        snapshots: snapshotsOf(history, env.vscode ? held.filter((one) => !vscodeOmits(one)) : held, client),
        defaultDirectory: WORKSPACE_URI,
        telemetry: { logs: "ahp-otlp://logs/{level}" },
        automations: { create: {}, schedules: {}, runCancellation: {}, runHistoryLimit: RUN_HISTORY_LIMIT },
        ...(env.vscode ? { terminalCommandPrefix: "!" } : { serverInfo: { name: "@ahp/testing" } }),
        environment: env.modern && !translationFor(env, protocolVersion) ? { pathStyle: "posix" } : undefined,
        multipleChatProviders: env.modern && dialectOf(protocolVersion) === "1.1" ? {} : undefined,
        _meta: env.laterVscode ? { "vscode.agentHost": true } : undefined,
      };
    },
  },

  reconnect: {
    shape: { clientId: isName, lastSeenServerSeq: isCount, subscriptions: listOf(isString) },
    run({ clientId, lastSeenServerSeq, subscriptions }, connection): ReconnectResult {
      const client = network.knownClients.get(clientId);
      if (!client) {
        throw new RpcError(ErrorCode.NotFound, `This host doesn't know the client ${clientId}. Use initialize.`);
      }
      const held = greet({ network, channels }, connection, client, subscriptions);
      // Later, so that the actions which this causes follow the reply.
      queueMicrotask(() => connection.open && activeClients.removeWhereAbsent(clientId));
      const replaced = held.some(({ rebornAt }) => rebornAt !== undefined && rebornAt >= lastSeenServerSeq);
      const actions = replaced ? undefined : log.since(lastSeenServerSeq, client, connection.subscriptions);
      if (!actions) return { type: "snapshot", snapshots: snapshotsOf(history, held, client) };
      return { type: "replay", actions, missing: subscriptions.filter((uri) => !connection.subscriptions.has(uri)) };
    },
  },

  authenticate: {
    shape: {
      resource: isString,
      token: isString,
      expiresIn: optional((seconds) => !env.modern || (isCount(seconds) && seconds !== 0)),
      target: optional(isObject),
    },
    run({ resource, token, target }, connection) {
      if (env.modern && target) signIns.authenticateServer(target, resource, token);
      else if (!signIns.authenticate(resource, token) || providers.uses(resource)) {
        providers.authenticate(connection, resource, token);
      }
      return {};
    },
  },
});
