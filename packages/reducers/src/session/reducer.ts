import { type SessionAction, type SessionInputRequest, type SessionState, SessionStatus } from "@ahp/abstractions";
import { changeConfig } from "../shared/config.js";
import {
  addOnce,
  editFirst,
  equals,
  hasId,
  hasResource,
  removeFirst,
  replaceAt,
  unlessEmpty,
  upsert,
} from "../shared/lists.js";
import { compact, patch } from "../shared/objects.js";
import { withActivity, withFlag } from "../shared/status.js";
import { editMcpServer, removeCustomization, toggleCustomization } from "./customizations.js";

/** Reduces a session channel: its metadata, chats, clients and customizations. */
export function sessionReducer(state: SessionState, action: SessionAction): SessionState {
  const set = (changes: Partial<SessionState>) => patch(state, changes);
  const { status, chats, activeClients, workingDirectories, inputNeeded } = state;
  switch (action.type) {
    case "session/ready":
      return set({ lifecycle: "ready" });
    case "session/creationFailed":
      return set({ lifecycle: "failed", creationError: action.error });
    case "session/chatAdded":
      return set({ chats: upsert(chats, action.summary, hasResource(action.summary.resource)) });
    case "session/chatRemoved": {
      const rest = removeFirst(chats, hasResource(action.chat));
      const defaultChat = state.defaultChat === action.chat ? undefined : state.defaultChat;
      return rest === chats ? state : set({ chats: rest, defaultChat });
    }
    case "session/chatUpdated":
      return set({
        chats: editFirst(chats, hasResource(action.chat), (chat) =>
          compact({ ...chat, ...action.changes, resource: chat.resource, provider: chat.provider }),
        ),
      });
    case "session/chatsReordered":
      return reorderChats(state, action.chats);
    case "session/defaultChatChanged":
      return set({ defaultChat: action.defaultChat });
    case "session/titleChanged":
      return set({ title: action.title });
    case "session/isReadChanged":
      return set({ status: withFlag(status, SessionStatus.IsRead, action.isRead) });
    case "session/isArchivedChanged":
      return set({ status: withFlag(status, SessionStatus.IsArchived, action.isArchived) });
    case "session/activityChanged":
      return set({ activity: action.activity });
    case "session/changesetsChanged":
      return set({ changesets: action.changesets ?? undefined });
    case "session/configChanged":
      return set({ config: changeConfig(state.config, action) });
    case "session/metaChanged":
      return set({ _meta: action._meta });
    case "session/serverToolsChanged":
      return set({ serverTools: action.tools });
    case "session/activeClientSet":
      return set({
        activeClients: upsert(activeClients, action.activeClient, hasClientId(action.activeClient.clientId)),
      });
    case "session/activeClientRemoved":
      return set({ activeClients: removeFirst(activeClients, hasClientId(action.clientId)) });
    case "session/workingDirectorySet":
      return set({ workingDirectories: addOnce(workingDirectories, action.directory) });
    case "session/workingDirectoryRemoved":
      return set({ workingDirectories: removeFirst(workingDirectories, equals(action.directory)) });
    case "session/workingDirectoryReplaced":
      return set({
        workingDirectories:
          workingDirectories && replaceDirectory(workingDirectories, action.directory, action.replacement),
      });
    case "session/inputNeededSet":
      return withInputNeeded(state, upsert(inputNeeded, action.request, hasId(action.request.id)));
    case "session/inputNeededRemoved": {
      const rest = removeFirst(inputNeeded, hasId(action.id));
      return rest === inputNeeded ? state : withInputNeeded(state, unlessEmpty(rest));
    }
    case "session/customizationsChanged":
      return set({ customizations: action.customizations });
    case "session/customizationUpdated":
      return set({
        customizations: upsert(state.customizations, action.customization, hasId(action.customization.id)),
      });
    case "session/customizationToggled":
      return toggleCustomization(state, action.id, action.enablement);
    case "session/customizationRemoved":
      return removeCustomization(state, action.id);
    case "session/mcpServerStateChanged":
      return editMcpServer(state, action.id, () => ({
        state: action.state,
        channel: action.channel,
      }));
    case "session/mcpServerStartRequested":
      return editMcpServer(state, action.id, () => ({
        state: { kind: "starting" },
        channel: undefined,
      }));
    case "session/mcpServerStopRequested":
      return editMcpServer(state, action.id, () => ({
        state: { kind: "stopped" },
        channel: undefined,
      }));
    case "session/mcpServerBackgroundRequested":
      return editMcpServer(state, action.id, (server) =>
        server.state.kind === "starting" && server.state.blocking
          ? { state: { ...server.state, blocking: false } }
          : undefined,
      );
    default:
      action satisfies never;
      return state;
  }
}

const hasClientId = (id: string) => (client: { clientId: string }) => client.clientId === id;

function reorderChats(state: SessionState, order: string[]): SessionState {
  const byResource = new Map(state.chats.map((chat) => [chat.resource, chat]));
  const chats = [...new Set(order)].flatMap((resource) => byResource.get(resource) ?? []);
  const isPermutation = chats.length === order.length && chats.length === state.chats.length;
  return isPermutation ? { ...state, chats } : state;
}

function replaceDirectory(list: string[], directory: string, replacement: string): string[] {
  const index = list.indexOf(directory);
  if (index < 0 || typeof replacement !== "string") return list;
  return list.slice(0, index).includes(replacement)
    ? list.filter((_, at) => at !== index)
    : replaceAt(list, index, replacement).filter((uri, at) => at <= index || uri !== replacement);
}

function withInputNeeded(state: SessionState, inputNeeded?: SessionInputRequest[]): SessionState {
  const waitsForUser = inputNeeded?.some((request) => request.kind !== "toolClientExecution");
  const status = waitsForUser
    ? withActivity(state.status, SessionStatus.InputNeeded)
    : withFlag(state.status, SessionStatus.InputNeeded ^ SessionStatus.InProgress, false);
  return patch(state, { inputNeeded, status });
}
