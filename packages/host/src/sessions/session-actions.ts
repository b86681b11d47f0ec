import type { ClientAction, SessionAction, SessionActiveClient } from "@ahp/abstractions";
import { type Refusal, sessionRefusal, unless } from "../rules/admission.js";
import { configRefusal, effectiveValues, knownValues } from "../rules/config.js";
import { changesBetween } from "../rules/consequences.js";
import { MAX_DIRECTORIES } from "../support/access.js";
import { removeActiveClient } from "./active-clients.js";
import type { Cause, Change } from "./change.js";
import type { LiveSession } from "./live-session.js";
import { MAX_TITLE_LENGTH } from "./turn-flow.js";

export type ClientSessionAction = Extract<ClientAction, SessionAction>;

const MAX_OFFER_SIZE = 1024 * 1024;
const MAX_ACTIVE_CLIENTS = 256;

interface SessionContext {
  readonly session: LiveSession;
  readonly multipleDirectories: boolean;
  /** Whether a change to the session's settings is made in its chats too, which must then all be loaded. */
  readonly configReachesChats: boolean;
}

export const sizeOfOffer = (offer: SessionActiveClient): number => JSON.stringify(offer).length;

export function offerRefusal(offer: SessionActiveClient, present: readonly SessionActiveClient[]): Refusal {
  const others = present.filter(({ clientId }) => clientId !== offer.clientId);
  if (others.length >= MAX_ACTIVE_CLIENTS) return `A session may have ${MAX_ACTIVE_CLIENTS} active clients.`;
  return unless(sizeOfOffer(offer) <= MAX_OFFER_SIZE, `A client's tools may take ${MAX_OFFER_SIZE} bytes.`);
}

/** This host's own rules, beyond the protocol's. */
function hostRefusal({ record: { state } }: Change, action: ClientSessionAction, clientId: string): Refusal {
  const directories = state.workingDirectories ?? [];
  switch (action.type) {
    case "session/titleChanged":
      return unless(action.title.length <= MAX_TITLE_LENGTH, `A title may have ${MAX_TITLE_LENGTH} characters.`);
    case "session/activeClientSet":
      return offerRefusal(action.activeClient, state.activeClients);
    case "session/activeClientRemoved":
      return unless(action.clientId === clientId, "A client may remove only its own entry.");
    case "session/configChanged":
      if (!state.config) return "This session has no settings.";
      return configRefusal(state.config.schema, state.config.values, action, "sessionMutable");
    case "session/workingDirectorySet":
      return unless(directories.length < MAX_DIRECTORIES, `A session may have ${MAX_DIRECTORIES} directories.`);
    case "session/workingDirectoryRemoved":
    case "session/workingDirectoryReplaced":
      if (action.directory === directories[0]) return "A session's first directory is fixed.";
      return unless(
        !state.chats.some((chat) => chat.workingDirectories?.includes(action.directory)),
        "One of the session's chats works in that directory.",
      );
    case "session/isReadChanged":
    case "session/isArchivedChanged":
      return undefined;
    default:
      return "This host has no customizations or MCP servers.";
  }
}

function spreadToChats(
  change: Change,
  session: LiveSession,
  { config: changed, replace }: Extract<SessionAction, { type: "session/configChanged" }>,
): void {
  const { config } = change.record.state;
  if (!config) return;
  const values = knownValues(config.schema, changed, ({ chatMutable }) => chatMutable);
  for (const chat of session.chats.keys()) {
    if (replace) {
      change.onChat(chat, { type: "chat/configChanged", config: changed, replace });
      continue;
    }
    const current = effectiveValues(config.schema, config.values, change.chat(chat).state.config?.values ?? {});
    const differing = changesBetween(current, values);
    if (differing) change.onChat(chat, { type: "chat/configChanged", config: differing });
  }
}

/** Applies a client's action to a session, with all that follows from it, or says why it is refused. */
export function applySessionAction(
  change: Change,
  action: ClientSessionAction,
  cause: Cause,
  { session, multipleDirectories, configReachesChats }: SessionContext,
): Refusal {
  const { clientId } = cause.origin;
  const refusal = sessionRefusal(action, { clientId, multipleDirectories }) ?? hostRefusal(change, action, clientId);
  if (refusal !== undefined) return refusal;
  if (action.type === "session/activeClientRemoved") removeActiveClient(session, change, clientId, cause);
  else change.onSession(action, cause);
  if (action.type === "session/configChanged" && configReachesChats) spreadToChats(change, session, action);
  if (action.type === "session/titleChanged") change.patchSession({ titledBy: "user" });
  return undefined;
}
