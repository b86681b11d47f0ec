import { abandonedCalls } from "@ahp/host/internal/rules";
import type { Environment } from "../environment.js";
import type { Channels } from "../state/channels.js";
import type { Connection } from "../wire/connection.js";
import type { Network } from "../wire/network.js";
import type { Sessions } from "./sessions.js";

const DEFAULT_GRACE_MS = 30_000;

interface Needs {
  readonly env: Environment;
  readonly network: Network;
  readonly channels: Channels;
  readonly sessions: Sessions;
}

/** Takes a client's tools out of the sessions that it has left. */
export class ActiveClients {
  readonly #env: Environment;
  readonly #network: Network;
  readonly #channels: Channels;
  readonly #sessions: Sessions;
  readonly #graceTimers = new Map<string, () => void>();

  constructor({ env, network, channels, sessions }: Needs) {
    this.#env = env;
    this.#network = network;
    this.#channels = channels;
    this.#sessions = sessions;
    network.onEnded.add((connection) => this.#disconnected(connection));
  }

  #disconnected({ clientId }: Connection): void {
    if (clientId === undefined || this.#network.closed || this.#sessionsOf(clientId).length === 0) return;
    this.#graceTimers.get(clientId)?.();
    const graceMs = this.#env.options.clientGraceMs ?? DEFAULT_GRACE_MS;
    this.#graceTimers.set(
      clientId,
      this.#env.clock.setTimer(graceMs, () => this.removeWhereAbsent(clientId)),
    );
  }

  /** Ends the client's grace period, and removes it from each session to which it isn't subscribed. */
  removeWhereAbsent(clientId: string): void {
    this.#graceTimers.get(clientId)?.();
    this.#graceTimers.delete(clientId);
    for (const session of this.#sessionsOf(clientId)) this.removeIfAbsent(clientId, session);
  }

  removeIfAbsent(clientId: string, session: string): void {
    if (!this.#isActive(clientId, session) || this.#network.isSubscribed(clientId, session)) return;
    this.#channels.apply(session, { type: "session/activeClientRemoved", clientId });
    this.failCalls(clientId, session);
  }

  /** Ends the calls that were waiting for a client which has left. */
  failCalls(clientId: string, session: string): void {
    for (const { resource } of this.#channels.state("session", session)?.chats ?? []) {
      const chat = this.#channels.state("chat", resource);
      for (const action of chat ? abandonedCalls(chat, clientId) : []) this.#channels.apply(resource, action);
    }
  }

  restart(): void {
    this.cancelTimers();
    for (const session of this.#sessions.uris()) {
      const { activeClients } = this.#channels.require("session", session);
      for (const { clientId } of activeClients) this.removeIfAbsent(clientId, session);
    }
  }

  cancelTimers(): void {
    for (const cancel of this.#graceTimers.values()) cancel();
    this.#graceTimers.clear();
  }

  #sessionsOf(clientId: string): string[] {
    return this.#sessions.uris().filter((session) => this.#isActive(clientId, session));
  }

  #isActive(clientId: string, session: string): boolean {
    const clients = this.#channels.state("session", session)?.activeClients ?? [];
    return clients.some((client) => client.clientId === clientId);
  }
}
