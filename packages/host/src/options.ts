import type {
  ClientAction,
  Clock,
  CommandMap,
  Implementation,
  ITransport,
  Problem,
  TransportFactory,
} from "@ahp/abstractions";
import type { MeterProvider } from "@opentelemetry/api";
import type { Agent } from "./agent.js";
import type { HostLimits } from "./limits.js";
import type { SessionStore } from "./store/session-store.js";
import type { Workspace } from "./workspace.js";

/** Whoever connects in the same process, or with a listener's one token. */
export const LOCAL_PRINCIPAL = "local";

/** What `authorize` is asked. */
export interface AccessRequest {
  readonly principal: string;
  /**
   * A command's name or an action's type. `subscribe` covers every way of reading a session's content, and
   * `listSessions` with a session covers its row in the list and the notifications about that row. Whatever can start
   * a turn, such as queueing, is also asked about as `chat/turnStarted`.
   */
  readonly operation: keyof CommandMap | ClientAction["type"];
  /** Absent where the operation concerns no existing session. */
  readonly session?: { readonly uri: string; readonly owner: string; readonly provider: string };
  /** The agent, for `createSession` and `resolveSessionConfig`. */
  readonly provider?: string;
  /**
   * The file or directory, for the `resource*` commands, in the workspace's canonical form. A working directory is asked
   * about as `resourceResolve`.
   */
  readonly uri?: string;
}

/** A user's decision on a tool call, once it has been stored. */
export interface Approval {
  readonly principal: string;
  readonly clientId: string;
  readonly session: string;
  readonly chat: string;
  readonly turnId: string;
  readonly toolCallId: string;
  readonly toolName: string;
  /** The input that was decided on, with the user's edits. */
  readonly input?: string;
  readonly approved: boolean;
  readonly optionId?: string;
}

export interface HostOptions {
  /** The first serves a session that names no provider. */
  readonly agents: readonly Agent[];
  /** The default keeps sessions in memory. The host closes the store when it closes. */
  readonly store?: SessionStore;
  /** With none, no file is served and no agent is given a working directory. */
  readonly workspace?: Workspace;
  /**
   * Decides each operation, and each delivery to a subscriber, so it must be quick and synchronous. Anything but `true`
   * refuses, and so does a throw, which also goes to `onProblem`. The default allows everything.
   */
  readonly authorize?: (request: AccessRequest) => boolean;
  /** Told who approved or refused what, before the agent is. A throw goes to `onProblem`, and the decision stands. */
  readonly onApproval?: (approval: Approval) => unknown;
  /** Told of failed turns, store failures and dropped peers. A throw is ignored. */
  readonly onProblem?: (problem: Problem) => unknown;
  readonly limits?: Partial<HostLimits>;
  /** What the handshake says that this host is. */
  readonly serverInfo?: Implementation;
  /** The default is OpenTelemetry's global one, as it is when the host is created. */
  readonly meterProvider?: MeterProvider;
  readonly clock?: Clock;
}

/** A running host. Its members work detached. */
export interface Host extends AsyncDisposable {
  /** Connects a client in the same process, as the principal `local`. */
  readonly transport: TransportFactory;
  /** The limits in force, with the defaults filled in. */
  readonly limits: HostLimits;
  /**
   * Serves a transport that has not been started, for a peer that the caller has already identified. The default
   * principal is `local`. If the host is full or closed, the transport is closed.
   */
  accept(transport: ITransport, options?: { readonly principal?: string }): void;
  /**
   * Ends running turns as interrupted and resumable, stores what is unsaved, and closes the connections, the agents and
   * the store. It takes no longer than `closeTimeoutMs` and never rejects: what went wrong goes to `onProblem`.
   */
  close(): Promise<void>;
}
