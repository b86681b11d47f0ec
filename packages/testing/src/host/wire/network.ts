import type { Clock, Frame, ITransport } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { Hook } from "../hook.js";
import { Observers } from "../observers.js";
import type { Client } from "./client.js";
import type { Codec, Decoded } from "./codec.js";
import { Connection, type Link } from "./connection.js";

/** A frame that the host has just sent, or is about to handle. */
export interface FrameEvent {
  /** Connections are numbered from 1, in the order in which they opened. */
  readonly connection: number;
  readonly from: "client" | "host";
  readonly frame: Frame;
  /** The decoded frame, or `undefined` if it can't be read. */
  readonly message: unknown;
}

/** The open connections, and the faults that affect them all. */
export class Network implements Link {
  readonly clock: Clock;
  readonly connections = new Set<Connection>();
  readonly observers = new Observers<FrameEvent>();
  readonly onMessage = new Hook<[Connection, Decoded]>();
  readonly onEnded = new Hook<[Connection]>();
  /** The clients that may `reconnect`, by id. */
  readonly knownClients = new Map<string, Client>();
  muted = false;
  delayMs = 0;
  offline = false;
  closed = false;
  readonly #env: Environment;
  readonly #greeted = new Set<Connection>();
  #opened = 0;

  constructor(env: Environment) {
    this.#env = env;
    this.clock = env.clock;
  }

  get accepting(): boolean {
    return !this.offline && !this.closed;
  }

  accept(transport: ITransport, codec: Codec): void {
    const connection = new Connection(++this.#opened, transport, codec, this);
    this.connections.add(connection);
    connection.start();
    if (!this.accepting) connection.drop();
  }

  /** Records that a connection's handshake has arrived. */
  greet(connection: Connection, client: Client): void {
    connection.clientId = client.clientId;
    connection.version = client.version;
    this.knownClients.set(client.clientId, client);
    if (connection.open) this.#greeted.add(connection);
  }

  /** The connections that actions and notifications may go to, oldest first. */
  listeners(): Connection[] {
    const byHandshake = this.#env.options.silentLosses;
    const greeted = byHandshake ? [...this.#greeted] : [...this.connections].filter((one) => this.#greeted.has(one));
    if (!this.#env.vscode) return greeted;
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

  /** Cuts every connection, and makes each client begin again with `initialize`. */
  forgetClients(): void {
    this.knownClients.clear();
    this.drop();
  }

  unmute(): void {
    this.muted = false;
    for (const connection of [...this.connections]) connection.flush();
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.connections].map((connection) => connection.close()));
  }

  observe(connection: Connection, from: "client" | "host", frame: Frame, message: () => unknown): void {
    this.observers.tell(() => ({ connection: connection.number, from, frame, message: message() }));
  }

  received(connection: Connection, decoded: Decoded): void {
    this.onMessage.run(connection, decoded);
  }

  ended(connection: Connection): void {
    this.connections.delete(connection);
    this.#greeted.delete(connection);
    this.onEnded.run(connection);
  }
}
