import { type ChatSource, type CreateChatParams, ErrorCode, SessionStatus, type Turn } from "@ahp/abstractions";
import type { Agent } from "../../agent/agent.js";
import type { Environment } from "../environment.js";
import type { Providers } from "../providers.js";
import type { History } from "../sessions/history.js";
import type { Sessions } from "../sessions/sessions.js";
import { isMessage, isName, isString, listOf, oneOf, optional, shaped } from "../shape.js";
import type { Channels } from "../state/channels.js";
import { isVscodeChatUri } from "../uris.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import { type Commands, clientOf } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly history: History;
  readonly providers: Providers;
  readonly sessions: Sessions;
  readonly agent: Agent;
}

/** The turns with which a chat made from `source` begins. */
function inheritedTurns(
  { channels, sessions }: Pick<Needs, "channels" | "sessions">,
  session: string,
  { kind, chat, turnId }: ChatSource,
): Turn[] {
  if (sessions.ownerOf(chat) !== session) throw invalidParams(`The source ${chat} is not a chat of this session.`);
  const { turns, activeTurn } = channels.require("chat", chat);
  const index = turns.findIndex(({ id }) => id === turnId);
  if (index < 0 && !(kind === "sideChat" && activeTurn?.id === turnId)) {
    throw invalidParams(`The source chat has no finished turn "${turnId}".`);
  }
  return kind === "fork" ? turns.slice(0, index + 1) : [];
}

function checkAllowed(
  { env, channels, providers }: Pick<Needs, "env" | "channels" | "providers">,
  { channel, chat, source, workingDirectories = [] }: CreateChatParams,
): void {
  const session = channels.require("session", channel);
  const capability = providers.find(session.provider)?.capabilities?.multipleChats;
  if (!capability) throw invalidParams(`The agent "${session.provider}" has only one chat in a session.`);
  if (source && !capability[source.kind])
    throw invalidParams(`The agent "${session.provider}" can't make a ${source.kind}.`);
  if (env.vscodeUris && !isVscodeChatUri(chat, channel)) {
    throw new RpcError(ErrorCode.InternalError, `Malformed AHP chat URI: ${chat}`);
  }
  if (!workingDirectories.every((directory) => session.workingDirectories?.includes(directory))) {
    throw invalidParams("A chat's working directories must be among its session's.");
  }
}

/** A new chat's own agent, or `undefined` if that is the session's. */
function providerOf(
  { channels, providers }: Pick<Needs, "channels" | "providers">,
  { channel, source, provider }: CreateChatParams,
): string | undefined {
  const ofSession = channels.require("session", channel).provider;
  const inherited = (source && channels.state("chat", source.chat)?.provider) ?? ofSession;
  const chosen = provider ?? inherited;
  if (source && chosen !== inherited) throw invalidParams(`A ${source.kind} keeps the agent of its source.`);
  if (!providers.find(chosen)?.capabilities?.multipleChats) throw invalidParams(`No agent "${chosen}" can add a chat.`);
  return chosen === ofSession ? undefined : chosen;
}

export const chatCommands = ({ env, channels, history, providers, sessions, agent }: Needs): Commands => ({
  createChat: {
    shape: {
      chat: isName,
      title: optional(isString),
      provider: optional(isString),
      initialMessage: optional(isMessage),
      source: optional(shaped({ kind: oneOf("fork", "sideChat"), chat: isString, turnId: isString })),
      workingDirectories: optional(listOf(isString)),
    },
    run(params) {
      const { channel: session, chat, source, initialMessage, workingDirectories } = params;
      checkAllowed({ env, channels, providers }, params);
      sessions.addChat(session, {
        resource: chat,
        title: (env.modern && params.title) || "",
        provider: env.modern ? providerOf({ channels, providers }, params) : undefined,
        status: SessionStatus.Idle,
        modifiedAt: env.timestamp(),
        origin: source ?? { kind: "user" },
        workingDirectories,
        turns: source ? inheritedTurns({ channels, sessions }, session, source) : [],
      });
      if (initialMessage && !env.vscode) agent.startTurn(chat, initialMessage);
      return null;
    },
  },

  disposeChat: {
    run({ channel }) {
      if (!env.vscode) channels.require("chat", channel);
      if (channels.state("chat", channel)) sessions.removeChat(channel);
      return null;
    },
  },

  fetchTurns: {
    shape: { cursor: optional(isString) },
    run({ channel, cursor }, connection) {
      history.fetch(channel, clientOf(connection).clientId, cursor);
      return {};
    },
  },

  completions: { run: () => ({ items: [] }) },
});
