import type { Clock, Frame, ITransport } from "@ahp/abstractions";
import type { Core } from "../core.js";
import { Observers } from "../observers.js";
import { Connection, type Link } from "./connection.js";
import { parseFrame } from "./parse-frame.js";

/** A frame that the host has just sent, or is about to handle. */
export interface FrameEvent {
  /** Connections are numbered from 1, in the order in which they opened. */
  readonly connection: number;
  readonly from: "client" | "host";
  readonly frame: Frame;
  /** The parsed frame, or `undefined` if it isn't JSON. */
  readonly message: unknown;
}

/** The open connections, and the faults that affect them all. */
export class Network implements Link {
  readonly clock: Clock;
  readonly connections = new Set<Connection>();
  readonly observers = new Observers<FrameEvent>();
  muted = false;
  delayMs = 0;
  offline = false;
  closed = false;
  readonly #core: Core;
  readonly #greeted = new Set<Connection>();
  #opened = 0;

  constructor(core: Core) {
    this.#core = core;
    this.clock = core.clock;
  }

  get accepting(): boolean {
    return !this.offline && !this.closed;
  }

  accept(transport: ITransport): void {
    const connection = new Connection(++this.#opened, transport, this);
    this.connections.add(connection);
    connection.start();
    if (!this.accepting) connection.drop();
  }

  /** Records that a connection's handshake has arrived. */
  greet(connection: Connection, clientId: string): void {
    connection.clientId = clientId;
    if (connection.open) this.#greeted.add(connection);
  }

  /** The connections that actions and notifications may go to, oldest first. */
  listeners(): Connection[] {
    const byHandshake = this.#core.options.silentLosses;
    const greeted = byHandshake ? [...this.#greeted] : [...this.connections].filter((one) => this.#greeted.has(one));
    if (!this.#core.vscode) return greeted;
    return greeted.filter((one) => greeted.findLast(({ clientId }) => clientId === one.clientId) === one);
  }

  isSubscribed(clientId: string, uri: string): boolean {
    return [...this.connections].some((one) => one.clientId === clientId && one.subscriptions.has(uri));
  }

  drop(clientId?: string): void {
    for (const connection of [...this.connections]) {
      if (clientId === undefined || connection.clientId === clientId) connection.drop();
    }
  }

  unmute(): void {
    this.muted = false;
    for (const connection of [...this.connections]) connection.flush();
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.connections].map((connection) => connection.close()));
  }

  observe(connection: Connection, from: "client" | "host", frame: Frame): void {
    this.observers.tell(() => ({ connection: connection.number, from, frame, message: parseFrame(frame) }));
  }

  received(connection: Connection, frame: Frame): void {
    this.#core.router.receive(connection, frame);
  }

  ended(connection: Connection): void {
    this.connections.delete(connection);
    this.#greeted.delete(connection);
    this.#core.hostRequests.abandon(connection);
    this.#core.watches.disconnected(connection);
    this.#core.activeClients.disconnected(connection);
  }
}
