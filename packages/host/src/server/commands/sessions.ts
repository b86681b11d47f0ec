import { type ChatState, type CreateChatParams, type SessionState, SessionStatus } from "@ahp/abstractions";
import type { Served } from "../../agents/registry.js";
import { attachmentRefusal } from "../../rules/admission.js";
import { initialValues, schemaFitting } from "../../rules/config.js";
import { defaultChatOf, isDefaultChat, isName, kindOfUri } from "../../rules/uris.js";
import type { Change } from "../../sessions/change.js";
import { messageRefusal, pinned } from "../../sessions/chat-actions.js";
import { offerRefusal, sizeOfOffer } from "../../sessions/session-actions.js";
import { MAX_TITLE_LENGTH, startTurn } from "../../sessions/turn-flow.js";
import { clip, invalidParams, overLimit, tokenRequired } from "../../support/problems.js";
import { askForTokens, modelsOf, openAttached } from "../messages.js";
import { activityRefusal } from "../peer.js";
import { type CommandServices, type Commands, noSuchChannel, openFor } from "./command.js";

const MAX_DRAFTS = 256;
const MAX_UNKNOWN_CONFIG_SIZE = 16 * 1024;

function refuse(refusal: string | undefined): void {
  if (refusal) throw invalidParams(refusal);
}

/** VS Code's window sends settings of its own to every host, such as `mode`, so from it only those that fit are taken. */
function newConfig(served: Served, given: Record<string, unknown> = {}, isWindow: boolean): SessionState["config"] {
  let schema = served.config;
  if (served.isConfigUnknown && !isWindow && Object.keys(given).length > 0) {
    if (JSON.stringify(given).length > MAX_UNKNOWN_CONFIG_SIZE) {
      throw invalidParams(`Settings that the agent has not listed may take ${MAX_UNKNOWN_CONFIG_SIZE} bytes.`);
    }
    schema = schemaFitting(given);
  }
  if (!schema) return undefined;
  const { values, refusal } = initialValues(schema, given);
  refuse(isWindow ? initialValues(schema, values).refusal : refusal);
  return { schema, values };
}

const emptyChat = (resource: string, session: SessionState, modifiedAt: string): ChatState => ({
  resource,
  title: "Chat",
  status: SessionStatus.Idle,
  modifiedAt,
  turns: [],
  config: session.config && { values: session.config.values },
});

/** The fields of a new chat that depend on where it comes from. */
function heritage(
  change: Change,
  { source, workingDirectories }: CreateChatParams,
  { agent }: Served,
): Partial<ChatState> {
  const { state } = change.record;
  if (!source) {
    const stray = workingDirectories?.find((uri) => !state.workingDirectories?.includes(uri));
    if (stray !== undefined) throw invalidParams(`The session doesn't have the directory ${clip(stray)}.`);
    return { origin: { kind: "user" }, workingDirectories: workingDirectories && [...new Set(workingDirectories)] };
  }
  if (source.kind !== "fork" || agent.forks === false) throw invalidParams("This agent can't make that kind of chat.");
  const from = change.find(source.chat)?.state;
  if (!from) throw invalidParams("The source is not a chat of this session.");
  const kept = from.turns.findIndex(({ id }) => id === source.turnId) + 1;
  if (kept === 0) throw invalidParams("The source has no such finished turn.");
  return {
    origin: { kind: "fork", chat: source.chat, turnId: source.turnId },
    turns: from.turns.slice(0, kept),
    workingDirectories: from.workingDirectories,
    config: from.config,
  };
}

export function sessionCommands(services: CommandServices): Commands {
  const { access, agents, catalogue, runtime } = services;
  return {
    async createSession({ channel: uri, provider, config, activeClient, ...params }, { peer, reply }) {
      const { principal, client } = peer;
      if (kindOfUri(uri) !== "session") throw invalidParams(`${clip(uri)} can't be a session's URI.`);
      // VS Code names the provider in the scheme.
      const served = agents.require(provider ?? agents.find(uri.slice(0, uri.indexOf(":")))?.info.provider);
      const { agent } = served;
      access.require({ principal, operation: "createSession", provider: agent.provider });
      const resources = agents.missingTokens(served, peer.sender);
      if (resources.length > 0) throw tokenRequired(`The agent "${agent.provider}" needs a token.`, { resources });
      const settings = newConfig(served, config, client.isWindow);
      if (activeClient && activeClient.clientId !== client.id) throw invalidParams("activeClient must be the caller.");
      refuse(activeClient && offerRefusal(activeClient, []));
      refuse(activeClient && activityRefusal(client, uri, sizeOfOffer(activeClient), runtime.limits));
      const fallback = access.workspace ? [access.workspace.defaultDirectory] : [];
      const directories = params.workingDirectories?.length ? [...new Set(params.workingDirectories)] : fallback;
      if (directories.length > 1 && !agent.multipleDirectories) throw invalidParams("This agent takes one directory.");
      await access.requireDirectories(principal, directories);
      for (const draft of client.drafts) if (!catalogue.inMemory(draft)?.isDraft) client.drafts.delete(draft);
      if (client.drafts.size >= MAX_DRAFTS)
        throw overLimit(`A client may have ${MAX_DRAFTS} sessions with no message.`);

      const createdAt = runtime.timestamp();
      const defaultChat = defaultChatOf(uri);
      const state: SessionState = {
        provider: agent.provider,
        title: "New session",
        status: SessionStatus.Idle,
        lifecycle: "ready",
        activeClients: activeClient ? [activeClient] : [],
        chats: [],
        defaultChat,
        workingDirectories: directories.length > 0 ? directories : undefined,
        config: settings,
      };
      await catalogue.create({ uri, id: crypto.randomUUID(), owner: principal, createdAt, state }, (change) => {
        // VS Code makes and discards sessions while its user types, so its own wait for their first message.
        change.isDraft = client.isWindow;
        change.addChat(emptyChat(defaultChat, state, createdAt));
      });
      if (client.isWindow) client.drafts.add(uri);
      if (activeClient) client.activeIn.set(uri, sizeOfOffer(activeClient));
      reply(null);
    },

    async disposeSession({ channel }, call) {
      await catalogue.dispose(await openFor(access, call, "disposeSession", "session", channel));
      call.reply(null);
    },

    async createChat(params, call) {
      const { peer, open } = call;
      const { chat: uri, source, initialMessage, title, provider } = params;
      const session = await openFor(access, call, "createChat", "session", params.channel);
      const served = agents.require(session.ref.provider);
      if (kindOfUri(uri) !== "chat" || !isName(uri) || isDefaultChat(uri)) {
        throw invalidParams("A new chat's URI must have the form ahp-chat:/<id>.");
      }
      if (provider !== undefined && provider !== session.ref.provider)
        throw invalidParams("A chat has its session's agent.");
      if (initialMessage)
        access.require({ principal: peer.principal, operation: "chat/turnStarted", session: session.ref });
      if (session.record.state.chats.some(({ resource }) => resource === source?.chat)) await open(source?.chat ?? "");
      const turnsOf = await openAttached(peer, open, initialMessage);
      const { limits, clock } = runtime;
      const add = (change: Change): void => {
        const { state } = change.record;
        if (state.chats.length >= limits.maxChats)
          throw overLimit(`A session may have ${limits.maxChats} chats (maxChats).`);
        const startedAt = runtime.timestamp();
        const chat = { ...emptyChat(uri, state, startedAt), ...heritage(change, params, served) };
        change.isDraft = false;
        change.addChat(title ? { ...chat, title: clip(title, MAX_TITLE_LENGTH) } : chat);
        if (!initialMessage) return;
        refuse(attachmentRefusal(initialMessage, turnsOf));
        const historySize = chat.turns.reduce((sum, turn) => sum + JSON.stringify(turn).length, 0);
        refuse(messageRefusal(initialMessage, { models: modelsOf(served), historySize, limits }));
        const turn = { turnId: crypto.randomUUID(), startedAt, message: pinned(initialMessage, turnsOf) };
        startTurn(change, uri, { type: "chat/turnStarted", ...turn }, { sender: peer.sender, now: clock.now() });
      };
      await catalogue.claimChat(uri, () => session.change(add));
      if (initialMessage) askForTokens(services, peer, served);
      call.reply(null);
    },

    async disposeChat({ channel }, call) {
      const session = await openFor(access, call, "disposeChat", "chat", channel);
      if (isDefaultChat(channel)) throw invalidParams("A session's default chat goes only with its session.");
      await session.change((change) => {
        if (!change.find(channel)) throw noSuchChannel(channel);
        change.removeChat(channel);
      });
      call.reply(null);
    },
  };
}
