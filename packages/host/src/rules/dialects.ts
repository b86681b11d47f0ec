import {
  type AgentInfo,
  type ChatAction,
  type ChatState,
  type PendingMessage,
  type ResponsePart,
  type RootState,
  type SessionConfigSchema,
  type SessionState,
  SessionStatus,
  type SessionSummary,
  type StateAction,
} from "@ahp/abstractions";
import { pendingOf } from "./pending.js";

/*
 * The host holds one state, by the rules of 1.1.0. An older client is sent a projection of it, such that reducing the
 * projected actions by its own version's rules gives the projected state.
 */

/** The three ways in which the supported versions differ. 0.10.0 is VS Code's name for 1.0.0. */
export type Dialect = "0.9" | "1.0" | "1.1";

export function dialectOf(version: string): Dialect {
  if (version.startsWith("0.9.")) return "0.9";
  return version.startsWith("0.") || version.startsWith("1.0.") ? "1.0" : "1.1";
}

const NEW_IN_1_0 = new Set(["chat/isReadChanged", "chat/isArchivedChanged", "session/mcpServerBackgroundRequested"]);

/** VS Code's window sends `chat/configChanged` on 1.0.0, so it is taken there too. */
export const maySend = (dialect: Dialect, type: string): boolean =>
  dialect !== "0.9" || !(NEW_IN_1_0.has(type) || type === "chat/configChanged");

/** In 0.9.0 no action sets a chat's own flags, so they are never shown. */
const chatStatus = (status: number, dialect: Dialect): number =>
  dialect === "0.9" ? status & SessionStatus.ActivityMask : status;

function olderPart(part: ResponsePart): ResponsePart {
  if (part.kind === "reasoning") return { ...part, startedAt: undefined, duration: undefined };
  return part;
}

const olderTurn = <T extends { responseParts: ResponsePart[] }>(turn: T): T => ({
  ...turn,
  responseParts: turn.responseParts.map(olderPart),
});

const olderPending = ({ id, message }: PendingMessage): PendingMessage => ({ id, message });

export function projectChat(chat: ChatState, dialect: Dialect): ChatState {
  if (dialect === "1.1") return chat;
  const queued = pendingOf(chat).filter(({ kind }) => kind === "queued");
  return {
    ...chat,
    status: chatStatus(chat.status, dialect),
    turns: chat.turns.map(olderTurn),
    activeTurn: chat.activeTurn && olderTurn(chat.activeTurn),
    steeringMessage: chat.steeringMessage && olderPending(chat.steeringMessage),
    queuedMessages: queued.length > 0 ? queued.map(olderPending) : undefined,
    config: undefined,
  };
}

export function projectSchema(schema: SessionConfigSchema, dialect: Dialect): SessionConfigSchema {
  if (dialect === "1.1") return schema;
  const newer = dialect === "0.9" ? { minItems: undefined, maxItems: undefined } : {};
  const properties = Object.entries(schema.properties).map(([key, property]) => [
    key,
    { ...property, ...newer, chatMutable: undefined },
  ]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

export function projectSession(session: SessionState, dialect: Dialect): SessionState {
  if (dialect === "1.1") return session;
  const { config, chats } = session;
  return {
    ...session,
    chats: chats.map((chat) => ({ ...chat, status: chatStatus(chat.status, dialect) })),
    config: config && { ...config, schema: projectSchema(config.schema, dialect) },
  };
}

const olderAgents = (agents: AgentInfo[]): AgentInfo[] =>
  agents.map((agent) => ({ ...agent, models: agent.models.map((model) => ({ ...model, vendor: undefined })) }));

export const projectRoot = (root: RootState, dialect: Dialect): RootState =>
  dialect === "1.1" ? root : { ...root, agents: olderAgents(root.agents) };

export const projectSummary = <T extends Partial<SessionSummary>>(summary: T, dialect: Dialect): T =>
  dialect === "0.9" ? { ...summary, chats: undefined, defaultChat: undefined } : summary;

/** The action as a client of this dialect is sent it: the same object if nothing differs, or `undefined` for none. */
export function projectAction(action: StateAction, dialect: Dialect): StateAction | undefined {
  if (dialect === "1.1") return action;
  switch (action.type) {
    case "chat/reasoning":
      if (action.duration === undefined) return action;
      return action.content ? { ...action, startedAt: undefined, duration: undefined } : undefined;
    case "chat/responsePart":
      return action.part.kind === "reasoning" ? { ...action, part: olderPart(action.part) } : action;
    case "chat/turnsLoaded":
      return { ...action, turns: action.turns.map(olderTurn) };
    case "chat/configChanged":
      return undefined;
    case "root/agentsChanged":
      return { ...action, agents: olderAgents(action.agents) };
    case "session/chatUpdated": {
      const { status } = action.changes;
      if (status === undefined || status === chatStatus(status, dialect)) return action;
      return { ...action, changes: { ...action.changes, status: chatStatus(status, dialect) } };
    }
    default:
      return maySend(dialect, action.type) ? action : undefined;
  }
}

/**
 * What a client from before 1.1.0 needs after this action. A pending message that changes kind stays in its place in
 * the one list of 1.1.0, but has to move between the two fields of the older versions.
 */
export function followUpsForOlder(before: ChatState, action: ChatAction): ChatAction[] {
  if (action.type !== "chat/pendingMessageSet") return [];
  const pending = pendingOf(before);
  const was = pending.find(({ id }) => id === action.id);
  if (!was || was.kind === action.kind) return [];
  const removal = { type: "chat/pendingMessageRemoved", kind: was.kind, id: was.id } as const;
  const order = pending.map(({ id }) => id);
  return action.kind === "steering" ? [removal] : [removal, { type: "chat/queuedMessagesReordered", order }];
}
