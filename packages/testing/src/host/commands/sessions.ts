import { ErrorCode } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import type { Providers } from "../providers.js";
import { configFault, resolveConfig } from "../sessions/config.js";
import type { Sessions } from "../sessions/sessions.js";
import { isActiveClient, isName, isObject, isString, listOf, optional } from "../shape.js";
import type { Channels } from "../state/channels.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly providers: Providers;
  readonly sessions: Sessions;
}

export const sessionCommands = ({ env, channels, providers, sessions }: Needs): Commands => ({
  createSession: {
    shape: {
      channel: isName,
      provider: optional(isString),
      workingDirectories: optional(listOf(isString)),
      config: optional(isObject),
      activeClient: optional(isActiveClient),
    },
    run(params, connection) {
      const { channel: uri, provider = providers.defaultProvider, workingDirectories, config } = params;
      const agent = providers.find(provider);
      if (!agent) throw new RpcError(ErrorCode.ProviderNotFound, `This host has no agent "${provider}".`);
      if (env.vscode && channels.state("session", uri)) return null;
      if (channels.get(uri)) throw new RpcError(ErrorCode.SessionAlreadyExists, `${uri} already exists.`);
      if ((workingDirectories?.length ?? 0) > 1 && !agent.capabilities?.multipleWorkingDirectories) {
        throw invalidParams(`The agent "${provider}" takes only one working directory.`);
      }
      const fault = env.vscode ? undefined : configFault(env, config);
      if (fault) throw invalidParams(fault);
      providers.demandTokens(connection, provider);
      sessions.create(
        { uri, provider, workingDirectories, config },
        { activeClients: params.activeClient && [params.activeClient] },
      );
      if (!env.vscode) sessions.finishCreating(uri, providers.configurationFault(provider));
      return null;
    },
  },

  disposeSession: {
    run({ channel }) {
      if (!env.vscode) channels.require("session", channel);
      sessions.dispose(channel);
      return null;
    },
  },

  resolveSessionConfig: {
    shape: { config: optional(isObject) },
    run: ({ config }) => resolveConfig(env, config),
  },

  sessionConfigCompletions: { run: () => ({ items: [] }) },
});
