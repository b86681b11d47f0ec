import { type ChatSource, type CreateChatParams, ErrorCode, SessionStatus, type Turn } from "@ahp/abstractions";
import type { Core } from "../core.js";
import { isMessage, isName, isString, listOf, oneOf, optional, shaped } from "../shape.js";
import { isVscodeChatUri } from "../uris.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import { type Commands, clientOf } from "./command.js";

/** The turns with which a chat made from `source` begins. */
function inheritedTurns(core: Core, session: string, { kind, chat, turnId }: ChatSource): Turn[] {
  if (core.sessions.ownerOf(chat) !== session) throw invalidParams(`The source ${chat} is not a chat of this session.`);
  const { turns, activeTurn } = core.channels.require("chat", chat);
  const index = turns.findIndex(({ id }) => id === turnId);
  if (index < 0 && !(kind === "sideChat" && activeTurn?.id === turnId)) {
    throw invalidParams(`The source chat has no finished turn "${turnId}".`);
  }
  return kind === "fork" ? turns.slice(0, index + 1) : [];
}

function checkAllowed(core: Core, { channel, chat, source, workingDirectories = [] }: CreateChatParams): void {
  const session = core.channels.require("session", channel);
  const capability = core.providers.find(session.provider)?.capabilities?.multipleChats;
  if (!capability) throw invalidParams(`The agent "${session.provider}" has only one chat in a session.`);
  if (source && !capability[source.kind])
    throw invalidParams(`The agent "${session.provider}" can't make a ${source.kind}.`);
  if (core.vscode && !isVscodeChatUri(chat, channel)) {
    throw new RpcError(ErrorCode.InternalError, `Malformed AHP chat URI: ${chat}`);
  }
  if (!workingDirectories.every((directory) => session.workingDirectories?.includes(directory))) {
    throw invalidParams("A chat's working directories must be among its session's.");
  }
}

export const chatCommands = (): Commands => ({
  createChat: {
    shape: {
      chat: isName,
      initialMessage: optional(isMessage),
      source: optional(shaped({ kind: oneOf("fork", "sideChat"), chat: isString, turnId: isString })),
      workingDirectories: optional(listOf(isString)),
    },
    run(core, params) {
      const { channel: session, chat, source, initialMessage, workingDirectories } = params;
      checkAllowed(core, params);
      core.sessions.addChat(session, {
        resource: chat,
        title: "",
        status: SessionStatus.Idle,
        modifiedAt: core.timestamp(),
        origin: source ?? { kind: "user" },
        workingDirectories,
        turns: source ? inheritedTurns(core, session, source) : [],
      });
      if (initialMessage && !core.vscode) core.agent.startTurn(chat, initialMessage);
      return null;
    },
  },

  disposeChat: {
    run(core, { channel }) {
      if (!core.vscode) core.channels.require("chat", channel);
      if (core.channels.state("chat", channel)) core.sessions.removeChat(channel);
      return null;
    },
  },

  fetchTurns: {
    shape: { cursor: optional(isString) },
    run(core, { channel, cursor }, connection) {
      core.history.fetch(channel, clientOf(connection), cursor);
      return {};
    },
  },

  completions: { run: () => ({ items: [] }) },
});
