import type { AgentInfo, ChannelKind, Problem, Result, SessionSummary } from "@ahp/abstractions";
import type { CallOptions, Channel, ChannelEvent, ConnectOptions, HostConnection, HostState } from "@ahp/client";
import type { ClientIdStore } from "./client-ids/stores.js";

/** Defaults for every host. `auth` is not among them, so that a token goes only to the host it is meant for. */
export interface MultiHostOptions extends Omit<ConnectOptions, "transport" | "clientId" | "auth" | "onProblem"> {
  /** Default: a `MemoryClientIdStore`. */
  clientIdStore?: ClientIdStore;
  /** Told of each fault that fails no call, and of its host if it has one. */
  onProblem?: (problem: Problem, cause: unknown, hostId: string | undefined) => void;
}

/** Any option of `connect` given here wins over the shared one. */
export interface HostConfig extends ConnectOptions {
  /** Your own name for the host, unique in this client. Its client id is stored under it. */
  id: string;
  /** Default: the id. */
  label?: string;
  /** Channels to hold for as long as the host is kept. The root channel is always held. */
  initialSubscriptions?: readonly { kind: ChannelKind; uri: string }[];
  /** Keeps the host, and its retries, when the first attempt fails. Default `false`. */
  keepOnFailure?: boolean;
}

export interface HostEntry {
  readonly id: string;
  readonly label: string;
  readonly state: HostState;
  /** Whether its first listing of sessions is over. None starts until the merged `sessions` is first used. */
  readonly sessionsLoaded: boolean;
  /** Why its sessions are stale or missing, if they are. */
  readonly sessionsProblem?: Problem;
}

export interface Hosted {
  readonly hostId: string;
  readonly hostLabel: string;
  /** This is the last that the host said, and may no longer be so. */
  readonly stale: boolean;
}

export interface HostedSession extends Hosted {
  readonly summary: SessionSummary;
}

export interface HostedAgent extends Hosted {
  readonly agent: AgentInfo;
}

export interface HostedEvent {
  readonly hostId: string;
  readonly event: ChannelEvent;
}

export type HostChange =
  | { readonly type: "added" | "state"; readonly hostId: string; readonly state: HostState }
  | { readonly type: "removed"; readonly hostId: string };

/** One host at one moment. Times are Unix milliseconds. */
export interface HostSnapshot {
  readonly id: string;
  readonly label: string;
  readonly clientId: string;
  readonly state: HostState;
  /** Of the latest connection; 0 before the first. */
  readonly generation: number;
  /** Of the latest connection. */
  readonly protocolVersion?: string;
  readonly agents: readonly AgentInfo[];
  readonly activeSessions?: number;
  /** The URIs of the channels held. */
  readonly subscriptions: readonly string[];
  readonly serverSeq?: number;
  /** When `state` or the root state last changed. */
  readonly updatedAt: number;
  readonly lastConnectedAt?: number;
}

/** One connection of one host. Once that has ended, every call gives `Conflict` and sends nothing. */
export interface HostClientHandle extends Pick<HostConnection, "request" | "notify"> {
  readonly hostId: string;
  readonly generation: number;
  /** Succeeds while the connection lasts. */
  check(): Result<void>;
  dispatch<K extends ChannelKind>(
    kind: K,
    uri: string,
    action: Parameters<Channel<K>["dispatch"]>[0],
    options?: CallOptions,
  ): Promise<Result<void>>;
}
