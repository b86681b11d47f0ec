import type {
  AutomationRunState,
  AutomationState,
  ChangesetFile,
  ChatState,
  ErrorInfo,
  InitializeResult,
  RootState,
  SessionConfigSchema,
  StateAction,
  Store,
  ToolCallState,
  Turn,
  UsageInfo,
} from "@ahp/abstractions";
import { objectsIn } from "./support/plain-data.js";
import { randomId } from "./support/random-id.js";
import type { Synced } from "./support/types.js";

// All that depends on which host this is. Each quirk here is VS Code's; docs/vscode.md describes them.

/** How a host differs from the specification, where an app may have to allow for that. */
export interface Dialect {
  readonly name: "standard" | "vscode";
  /** Given a working directory that does not exist, it runs commands in its home folder and says nothing. */
  readonly ignoresMissingDirectory: boolean;
  /** It takes `session/titleChanged` on a chat's channel. The protocol has no action to rename a chat. */
  readonly renamesChats: boolean;
  /** After a start it announces no session's removal, until some client has listed the sessions. */
  readonly announcesRemovalsAfterListing: boolean;
  /** Of two sockets with one client id, it sends actions only to the one whose handshake arrived last. */
  readonly lastHandshakeWins: boolean;
}

/** The parts of a connection that tell which host it is. */
export interface HostIdentity {
  readonly root: Store<Synced<RootState>>;
  readonly state: Store<{ readonly status: string; readonly handshake?: InitializeResult }>;
}

/** Newer releases of VS Code say so in the handshake, and older ones only in the root state. */
const saysVsCode = (handshake?: InitializeResult): boolean =>
  !!(handshake as { _meta?: Record<string, unknown> } | undefined)?._meta?.["vscode.agentHost"];

export function dialectFrom(root?: RootState, handshake?: InitializeResult): Dialect {
  const isVsCode = saysVsCode(handshake) || !!root?._meta?.hostBuild;
  return {
    name: isVsCode ? "vscode" : "standard",
    ignoresMissingDirectory: isVsCode,
    renamesChats: isVsCode,
    announcesRemovalsAfterListing: isVsCode,
    lastHandshakeWins: isVsCode,
  };
}

/** Which host this is. Before the first handshake it passes for a standard one. */
export const dialectOf = (host: HostIdentity): Dialect =>
  dialectFrom(host.root.getSnapshot().state, host.state.getSnapshot().handshake);

/** The session settings that make an agent work in its folder itself. VS Code's default is a new git worktree. */
export const inPlaceConfig = (schema?: SessionConfigSchema): Record<string, string> =>
  schema?.properties?.isolation?.enum?.includes?.("folder") ? { isolation: "folder" } : {};

/** Given any `expiresIn`, which 0.9.0 lacks, VS Code lists its models but fails each turn for want of a token. */
export const breaksOnExpiresIn = (root?: RootState, handshake?: InitializeResult): boolean =>
  handshake?.protocolVersion === "0.9.0" && dialectFrom(root, handshake).name === "vscode";

// URI forms

/** VS Code reads a session's provider from the scheme, so a host that serves VS Code's window may ask for that form too. */
export function newSessionUri(host: HostIdentity, provider?: string): string {
  const isAsked = host.root.getSnapshot().state?._meta?.["ahp.sessionScheme"] === "provider";
  return `${isAsked || dialectOf(host).name === "vscode" ? provider : "ahp-session"}:/${randomId()}`;
}

/** VS Code's chats are `ahp-chat://<chat id>/<base64url of the session URI>`, and it refuses any other form. */
export function newChatUri(defaultChat: string): string {
  const session = /^ahp-chat:\/\/[^/]+(\/.+)/.exec(defaultChat)?.[1];
  return `ahp-chat:/${session ? `/${randomId()}${session}` : randomId()}`;
}

/** The session that a chat's URI names, if it is in VS Code's form. */
export function sessionNamedBy(chat: string): string | undefined {
  try {
    const encoded = /^ahp-chat:\/\/[^/]+\/([\w-]+)$/.exec(chat)?.[1] ?? "";
    const bytes = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
    const session = decodeURIComponent(bytes.replace(/./gs, (byte) => `%${byte.charCodeAt(0).toString(16)}`));
    return /^[\w+.-]+:\//.test(session) ? session : undefined;
  } catch {
    return undefined;
  }
}

export const isNamedAsChat = (uri: string): boolean => uri.startsWith("ahp-chat:");

export const isNamedAsDefaultChat = (chat: string): boolean => chat.startsWith("ahp-chat://default/");

/** The session or chat that a changeset's or annotations' URI lies under, if it lies under one. */
export const parentNamedBy = (uri: string): string | undefined => /^(.+?)\/(changeset\/|annotations$)/.exec(uri)?.[1];

/** Newer hosts keep a session's annotations at `ahp-annotations:/<the session's id>`. */
export const isAnnotationsOf = (uri: string, session: string): boolean =>
  uri === session.replace(/^[^:]+/, "ahp-annotations");

/** Where a session's annotations may be when its state does not say, the likelier form first. */
export function annotationsUrisOf(host: HostIdentity, session: string): string[] {
  const uris = [`${session}/annotations`, session.replace(/^[^:]+/, "ahp-annotations")];
  return speaksVersion11(host) ? uris.reverse() : uris;
}

// Turns

/** Whether the agreed version has what 1.1.0 added, such as a token's `target` and a chat's own config. */
export function speaksVersion11(host: HostIdentity): boolean {
  const [major = 0, minor = 0] = `${host.state.getSnapshot().handshake?.protocolVersion}`.split(".").map(Number);
  return major > 1 || (major === 1 && minor >= 1);
}

/** VS Code reports the tokens of a turn's last model call, and keeps the sums for each model in `_meta`. */
export function usageOfWholeTurn(usage?: UsageInfo): UsageInfo | undefined {
  const totals = objectsIn(usage?._meta?.turnTokenTotals as Record<string, unknown>[] | undefined);
  if (!totals.length) return usage;
  const sum = (name: string): number =>
    totals.reduce((total, { [name]: count }) => total + (typeof count === "number" ? count : 0), 0);
  return {
    ...usage,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cacheReadTokens: sum("cachedTokens"),
  };
}

/** The error that VS Code gives a turn that its restart broke off. */
export const isInterruption = (error?: ErrorInfo): boolean => error?.errorType === "executionInterrupted";

/** After a turn that failed or was cancelled, VS Code leaves its queue alone. An idle chat gets this long to start on it. */
export const QUEUE_STALL_MS = 1_000;

/** VS Code names a subagent's chat as its tool call starts, some time before the call's content does. */
export function subagentAnnouncedBy(call: ToolCallState): string | undefined {
  const chat = call._meta?.subagentChatUri;
  return typeof chat === "string" ? chat : undefined;
}

// Changes and annotations

/** VS Code calls a changeset `ready` before it has seen the last turn's edits, so its files must also keep still this long. */
export const changesetQuietMs = (host: HostIdentity): number => (dialectOf(host).name === "vscode" ? 2_000 : 0);

/**
 * VS Code saves a Git checkpoint some time after a turn. Until then the turn's files are what its edit tools reported,
 * with other content URIs. An empty list shows nothing either way.
 */
export const isFromCheckpoint = (files: readonly ChangesetFile[]): boolean =>
  files.length > 0 &&
  files.every((file) => `${(file?.edit?.after ?? file?.edit?.before)?.content?.uri}`.startsWith("git-blob:"));

/** VS Code saves none after a turn that was cancelled or failed, or after a command that needed no model. */
export const getsCheckpoint = ({ state, message }: Turn): boolean =>
  state === "complete" && !/^\s*(!|\/rename\b)/.test(message?.text);

/**
 * Comparing a turn with itself gives `ready` once its checkpoint exists, and `error` before. VS Code repeats its first
 * answer for ever, so this can be asked only once.
 */
export const checkpointProbe = (turnId: string) => ({ originalTurnId: turnId, modifiedTurnId: turnId });

/** How long to wait for a checkpoint that is late. In a repository with no commit, VS Code never saves one. */
export const checkpointPatienceMs = (host: HostIdentity): number => (dialectOf(host).name === "vscode" ? 15_000 : 0);

/** VS Code offers or enables an operation only once it has looked at Git again, which it does every few seconds. */
export const operationLagMs = (host: HostIdentity): number => (dialectOf(host).name === "vscode" ? 10_000 : 0);

/** VS Code shows its agent only the annotations that have this `_meta`. */
export const agentVisibleMeta = (host: HostIdentity, session: string): Record<string, unknown> | undefined =>
  dialectOf(host).name === "vscode"
    ? { "vscode.agentFeedback": { kind: "user", state: "accepted", sessionResource: session } }
    : undefined;

// Automations

/** What to do about a host that keeps automations but will not run them. */
export const automationLockRemedy = (host: HostIdentity): string | undefined =>
  dialectOf(host).name === "vscode"
    ? "VS Code keeps automations locked until they are enabled on the host. The manual's page on automations shows how to unlock a host that is your own."
    : undefined;

// Replays

/** After this long with no subscriber, VS Code may have unloaded a chat and rebuilt it with new ids. No replay shows that. */
export const CHAT_REBUILD_RISK_MS = 30_000;

/** Hosts send these as a session comes into being. In a replay they are all that tells of a new one at an old URI. */
export const announcesNewSession = ({ type }: StateAction): boolean =>
  type === "session/ready" || type === "session/serverToolsChanged";

// Missing echoes: hosts leave out the echo of a few actions, so these also settle when their effect is seen.

/** Whether `seen` is what the host sends when it has accepted `sent`. */
export function isEffectOf(sent: StateAction, seen: StateAction): boolean {
  if (sent.type === "chat/turnStarted") return seen.type === sent.type && seen.turnId === sent.turnId;
  if (sent.type === "automation/removed") return seen.type === sent.type && seen.resource === sent.resource;
  if (sent.type === "automation/createRequested" || sent.type === "automation/updateRequested") {
    return seen.type === "automation/set" && seen.automation?.resource === sent.resource;
  }
  return seen.type === "automationRun/lifecycleChanged" && showsEffect(sent, seen);
}

/** Whether a state shows the action's effect. No state can prove an update: someone else may have made it. */
export function showsEffect(sent: StateAction, state: unknown): boolean {
  const { activeTurn, turns, entries, lifecycle } = state as Partial<
    Pick<ChatState, "activeTurn" | "turns"> & AutomationState & AutomationRunState
  >;
  if (sent.type === "automationRun/cancelRequested") return lifecycle?.status === "cancelled";
  if (sent.type === "chat/turnStarted") {
    return activeTurn?.id === sent.turnId || !!turns?.some((turn) => turn?.id === sent.turnId);
  }
  if (sent.type !== "automation/createRequested" && sent.type !== "automation/removed") return false;
  return entries?.some((entry) => entry?.resource === sent.resource) === (sent.type === "automation/createRequested");
}

export const mayLackEcho = ({ type }: StateAction): boolean =>
  type === "chat/turnStarted" || type.startsWith("automation");
