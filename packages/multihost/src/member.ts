import type { AgentInfo, Clock } from "@ahp/abstractions";
import type { HostConnection, HostState } from "@ahp/client";
import type { HostEntry, HostSnapshot } from "./types.js";

/** One list for every host that has none, so that it keeps its identity. */
export const NOTHING: readonly never[] = [];

interface MemberSettings {
  readonly id: string;
  readonly label: string;
  readonly order: number;
  readonly connection: HostConnection;
  readonly clock: Clock;
  readonly onState: (state: HostState) => void;
}

/** A host in the registry: its connection, and the little about it that the connection does not keep. */
export class Member {
  readonly id: string;
  readonly label: string;
  readonly order: number;
  readonly connection: HostConnection;
  readonly #settings: MemberSettings;
  readonly #listeners = new Set<() => void>();
  readonly #stops: (() => void)[];
  #entries: readonly [HostEntry];
  #agents: { listed?: unknown; valid: readonly AgentInfo[] } = { valid: NOTHING };
  #watchesSessions = false;
  #lastConnection?: { generation: number; protocolVersion: string; at: number };
  #updatedAt: number;
  removed = false;

  constructor(settings: MemberSettings) {
    const { id, label, connection } = settings;
    this.id = id;
    this.label = label;
    this.order = settings.order;
    this.connection = connection;
    this.#settings = settings;
    this.#updatedAt = settings.clock.now();
    this.#entries = [{ id, label, state: connection.state.getSnapshot(), sessionsLoaded: false }];
    const rootChanged = (): void => {
      this.#updatedAt = settings.clock.now();
      this.#tell();
    };
    this.#stops = [connection.state.subscribe(() => this.refresh()), connection.root.subscribe(rootChanged)];
  }

  /** Its one row in the list of hosts, which keeps its identity until it changes. */
  get entries(): readonly [HostEntry] {
    return this.#entries;
  }

  get agents(): readonly AgentInfo[] {
    const listed = this.connection.root.getSnapshot().state?.agents;
    if (listed !== this.#agents.listed) {
      // State is unchecked. One host's `null` among the agents would break every reader of the merged list.
      const valid = Array.isArray(listed) ? listed.filter((agent) => typeof agent?.provider === "string") : NOTHING;
      this.#agents = { listed, valid };
    }
    return this.#agents.valid;
  }

  /** Called when its entry or root state changes, and at its removal. Listeners must not throw. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Makes the host list its sessions, so only the merged view calls it. */
  watchSessions(listener: () => void): () => void {
    const stop = this.connection.sessions.subscribe(() => {
      listener();
      this.refresh();
    });
    this.#watchesSessions = true;
    // They may be loaded already. A refresh can remove this host, which must not happen in the midst of a view's work.
    queueMicrotask(() => this.refresh());
    return stop;
  }

  /** Catches up with the connection, whose listeners are told only in a microtask. */
  refresh(): void {
    if (this.removed) return;
    const [before] = this.#entries;
    const state = this.connection.state.getSnapshot();
    const sessions = this.#watchesSessions ? this.connection.sessions.getSnapshot() : undefined;
    const sessionsLoaded = sessions?.state !== undefined;
    const sessionsProblem = sessions && "problem" in sessions ? sessions.problem : undefined;
    if (
      state === before.state &&
      sessionsLoaded === before.sessionsLoaded &&
      sessionsProblem === before.sessionsProblem
    ) {
      return;
    }
    this.#entries = [
      { id: this.id, label: this.label, state, sessionsLoaded, ...(sessionsProblem && { sessionsProblem }) },
    ];
    if (state !== before.state) this.#noteState(state);
    this.#tell();
  }

  snapshot(): HostSnapshot {
    const { id, label, connection } = this;
    return {
      id,
      label,
      clientId: connection.clientId,
      state: connection.state.getSnapshot(),
      generation: this.#lastConnection?.generation ?? 0,
      protocolVersion: this.#lastConnection?.protocolVersion,
      agents: this.agents,
      activeSessions: connection.root.getSnapshot().state?.activeSessions,
      subscriptions: connection.subscriptions,
      serverSeq: connection.serverSeq,
      updatedAt: this.#updatedAt,
      lastConnectedAt: this.#lastConnection?.at,
    };
  }

  retire(): void {
    this.removed = true;
    for (const stop of this.#stops) stop();
    this.#tell();
  }

  #noteState(state: HostState): void {
    this.#updatedAt = this.#settings.clock.now();
    if (state.status === "connected") {
      const { generation, handshake } = state;
      this.#lastConnection = { generation, protocolVersion: handshake.protocolVersion, at: this.#updatedAt };
    }
    this.#settings.onState(state);
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
