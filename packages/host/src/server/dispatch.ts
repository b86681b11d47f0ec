import { AhpError, type ClientAction, isClientDispatchable, ROOT_URI, type StateAction } from "@ahp/abstractions";
import type { TurnRunner } from "../agents/turn-runner.js";
import type { Refusal } from "../rules/admission.js";
import { isSameJson } from "../rules/consequences.js";
import { maySend } from "../rules/dialects.js";
import type { Open } from "../sessions/catalogue.js";
import type { Cause, Change } from "../sessions/change.js";
import { applyChatAction, type ClientChatAction } from "../sessions/chat-actions.js";
import type { LiveSession } from "../sessions/live-session.js";
import { applySessionAction, type ClientSessionAction, sizeOfOffer } from "../sessions/session-actions.js";
import { clip, invalidParams, problemOf } from "../support/problems.js";
import type { CommandServices } from "./commands/command.js";
import { askForTokens, modelsOf, openAttached } from "./messages.js";
import { activityRefusal, type Peer } from "./peer.js";
import { exists } from "./snapshots.js";

export interface DispatchServices extends CommandServices {
  readonly turns: TurnRunner;
}

/** A dispatch as it arrived. `fault` says why its action is malformed, and only its `type` may then be read. */
export interface Dispatch {
  readonly channel: string;
  readonly clientSeq: number;
  readonly action: StateAction;
  readonly fault?: string;
}

/** These are frequent, and nothing that the host promises to keep, so they don't wait for the store. */
const EAGER = new Set([
  "chat/draftChanged",
  "chat/toolCallContentChanged",
  "session/activeClientSet",
  "session/activeClientRemoved",
]);
/** The actions that can set an agent to work. */
const STARTS_WORK = new Set(["chat/turnStarted", "chat/turnResume", "chat/pendingMessageSet"]);

const isChatAction = (action: ClientAction): action is ClientChatAction => action.type.startsWith("chat/");
const isSessionAction = (action: ClientAction): action is ClientSessionAction => action.type.startsWith("session/");

interface Attempted<Action> {
  readonly peer: Peer;
  readonly open: Open;
  readonly session: LiveSession;
  readonly channel: string;
  readonly action: Action;
  readonly cause: Cause;
}

/** A refusal is thrown, so that it waits for no write and can't be hidden by a failing one. */
async function commit(session: LiveSession, type: string, apply: (change: Change) => Refusal): Promise<Refusal> {
  let refusal: Refusal;
  const edit = (change: Change): void => {
    refusal = apply(change);
    if (refusal !== undefined) throw invalidParams(refusal);
  };
  try {
    // A draft waits for no store anyway, unless this change makes it too large to stay one.
    await (EAGER.has(type) && !session.isDraft ? session.changeEagerly(edit) : session.change(edit));
  } catch (cause) {
    if (refusal === undefined) throw cause;
  }
  return refusal;
}

async function onChat(services: DispatchServices, attempted: Attempted<ClientChatAction>): Promise<Refusal> {
  const { peer, open, session, channel: chat, action, cause } = attempted;
  const { limits, clock } = services.runtime;
  const served = services.agents.find(session.ref.provider);
  const turnsOf = await openAttached(peer, open, "message" in action ? action.message : undefined);
  const refusal = await commit(session, action.type, (change) => {
    const historySize = session.chats.get(chat)?.historySize ?? 0;
    const context = { chat, now: clock.now(), limits, historySize, models: modelsOf(served), turnsOf };
    return applyChatAction(change, action, cause, context);
  }).catch((failure) => {
    // A user must be able to stop an agent even while the store is failing.
    if (action.type === "chat/turnCancelled") services.turns.abandon(chat, failure);
    throw failure;
  });
  if (refusal === undefined && STARTS_WORK.has(action.type)) askForTokens(services, peer, served);
  return refusal;
}

async function onSession(services: DispatchServices, attempted: Attempted<ClientSessionAction>): Promise<Refusal> {
  const { peer, open, session, action, cause } = attempted;
  const { access, agents, sequencer, runtime } = services;
  const { uri, provider } = session.ref;
  const { activeIn } = peer.client;
  const agent = agents.find(provider)?.agent;
  // A client from before 1.1.0 has no other way to change a chat's settings.
  const configReachesChats = peer.dialect !== "1.1" || agent?.configReachesChats === true;
  if (action.type === "session/activeClientSet") {
    const isSame = session.record.state.activeClients.some(
      (one) => one.clientId === peer.clientId && isSameJson(one, action.activeClient),
    );
    if (isSame && activeIn.has(uri)) {
      // VS Code repeats this many times, and the others have no need to hear it.
      if (peer.subscriptions.has(uri))
        sequencer.publish({ channel: uri, action, origin: cause.origin, onlyFor: peer.clientId }, session.ref);
      return undefined;
    }
    const tooMany = activityRefusal(peer.client, uri, sizeOfOffer(action.activeClient), runtime.limits);
    if (tooMany) return tooMany;
  }
  if (action.type === "session/workingDirectorySet")
    await access.requireDirectories(peer.principal, [action.directory]);
  if (action.type === "session/workingDirectoryReplaced")
    await access.requireDirectories(peer.principal, [action.replacement]);
  if (action.type === "session/configChanged" && configReachesChats) {
    for (const { resource } of session.record.state.chats) await open(resource);
  }
  const context = { session, configReachesChats, multipleDirectories: agent?.multipleDirectories === true };
  const refusal = await commit(session, action.type, (change) => applySessionAction(change, action, cause, context));
  if (refusal !== undefined) return refusal;
  if (action.type === "session/activeClientSet") activeIn.set(uri, sizeOfOffer(action.activeClient));
  if (action.type === "session/activeClientRemoved") activeIn.delete(uri);
  return undefined;
}

/** The settings of VS Code's window are its user's own, proxy and all. They are echoed to it alone, and not kept. */
function onRoot({ sequencer }: DispatchServices, peer: Peer, action: ClientAction, { origin }: Cause): Refusal {
  if (action.type !== "root/configChanged") return `${action.type} is no action of the root channel.`;
  if (!peer.client.isWindow) return "This host has no settings.";
  if (peer.subscriptions.has(ROOT_URI)) sequencer.whisper(peer, { channel: ROOT_URI, action, origin });
  return undefined;
}

async function attempt(
  services: DispatchServices,
  peer: Peer,
  open: Open,
  dispatch: Dispatch,
  cause: Cause,
): Promise<Refusal> {
  const { channel, action, fault } = dispatch;
  const { type } = action;
  const session = channel === ROOT_URI ? undefined : await open(channel);
  // The protocol has a host ignore an action for a channel that doesn't exist.
  if (!exists(channel, session)) return undefined;
  if (!isClientDispatchable(action) || !maySend(peer.dialect, type)) return `A client may not send ${clip(type)}.`;
  services.access.require({ principal: peer.principal, operation: action.type, session: session?.ref });
  // Otherwise a rule against starting turns could be got round by queueing.
  if (STARTS_WORK.has(type) && type !== "chat/turnStarted") {
    services.access.require({ principal: peer.principal, operation: "chat/turnStarted", session: session?.ref });
  }
  if (fault !== undefined) return fault;
  if (!session) return onRoot(services, peer, action, cause);
  const isOnSession = channel === session.ref.uri;
  const about = { peer, open, session, channel, cause };
  if (isChatAction(action) && !isOnSession) return onChat(services, { ...about, action });
  // VS Code may send a session's new title on the channel of its chat.
  const isRename = peer.client.isWindow && action.type === "session/titleChanged";
  if (isSessionAction(action) && (isOnSession || isRename)) return onSession(services, { ...about, action });
  return `${type} is no action of a ${isOnSession ? "session" : "chat"} channel.`;
}

/** Handles a client's action. It is committed and echoed, or sent back to that client alone with the reason. */
export async function dispatchAction(services: DispatchServices, peer: Peer, dispatch: Dispatch): Promise<void> {
  const { catalogue, sequencer, runtime } = services;
  const { channel, action, clientSeq } = dispatch;
  const origin = { clientId: peer.clientId, clientSeq };
  const rejectionReason = await catalogue
    .use((open) => attempt(services, peer, open, dispatch, { origin, sender: peer.sender }))
    .catch((cause) => {
      if (AhpError.is(cause)) return cause.problem.detail;
      runtime.report(problemOf(cause, `Applying ${clip(action.type)}`));
      return "The host could not apply this action.";
    });
  if (rejectionReason === undefined) return;
  const rejection = { channel, action, origin, rejectionReason: clip(rejectionReason, 1_000) };
  // One for a subscriber is kept for replay, in case its connection drops first.
  if (peer.client.held.has(channel)) sequencer.publish({ ...rejection, onlyFor: peer.clientId });
  else sequencer.whisper(peer, rejection);
}
