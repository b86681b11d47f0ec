import { ErrorCode } from "@ahp/abstractions";
import { isActiveClient, isName, isObject, isString, listOf, optional } from "../shape.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";

export const sessionCommands = (): Commands => ({
  createSession: {
    shape: {
      channel: isName,
      provider: optional(isString),
      workingDirectories: optional(listOf(isString)),
      config: optional(isObject),
      activeClient: optional(isActiveClient),
    },
    run(core, params, connection) {
      const { channel: uri, provider = core.providers.defaultProvider, workingDirectories, config } = params;
      const agent = core.providers.find(provider);
      if (!agent) throw new RpcError(ErrorCode.ProviderNotFound, `This host has no agent "${provider}".`);
      if (core.vscode && core.channels.state("session", uri)) return null;
      if (core.channels.get(uri)) throw new RpcError(ErrorCode.SessionAlreadyExists, `${uri} already exists.`);
      if ((workingDirectories?.length ?? 0) > 1 && !agent.capabilities?.multipleWorkingDirectories) {
        throw invalidParams(`The agent "${provider}" takes only one working directory.`);
      }
      core.providers.demandTokens(connection, provider);
      core.sessions.create({ uri, provider, workingDirectories, config }, params.activeClient && [params.activeClient]);
      if (!core.vscode) core.sessions.finishCreating(uri, core.providers.configurationFault(provider));
      return null;
    },
  },

  disposeSession: {
    run(core, { channel }) {
      if (!core.vscode) core.channels.require("session", channel);
      core.sessions.dispose(channel);
      return null;
    },
  },

  resolveSessionConfig: {
    shape: { config: optional(isObject) },
    run: (_core, { config = {} }) => ({ schema: { type: "object", properties: {} }, values: config }),
  },

  sessionConfigCompletions: { run: () => ({ items: [] }) },
});
