import { deepStrictEqual } from "node:assert";
import {
  type ChannelKind,
  PROTOCOL_VERSIONS,
  ROOT_URI,
  type SessionSummary,
  type StateAction,
} from "@ahp/abstractions";
import { connect, type HostConnection, reducersFor, unwrap } from "@ahp/client";

const CLIENT_ID = "bench";
const VERSION = PROTOCOL_VERSIONS[0];

interface Served {
  readonly kind: ChannelKind;
  readonly snapshot: unknown;
  readonly actions: StateAction[];
}

/**
 * A host in the client's own process, and a client that is connected to it. It echoes each dispatch and reduces nothing,
 * so its cost is small and linear. Each frame arrives in a task of its own, which lets every listener read after it.
 */
export class ScriptedHost {
  readonly client: HostConnection;
  readonly clientId = CLIENT_ID;
  sessions: SessionSummary[] = [];
  /** Called after each echo. */
  onDispatch?: (action: StateAction, channel: string) => void;
  readonly #channels = new Map<string, Served>();
  #deliver?: (frame: string) => void;
  #serverSeq = 0;

  constructor() {
    this.client = connect({
      clientId: CLIENT_ID,
      keepAlive: false,
      requestTimeoutMs: 600_000,
      transport: async () => ({
        start: (receiver) => {
          this.#deliver = (frame) => receiver.frame(frame);
        },
        send: (frame) => void setImmediate(() => this.#receive(frame as string)),
        close: async () => {},
      }),
    });
  }

  serve(kind: ChannelKind, uri: string, snapshot: unknown): void {
    this.#channels.set(uri, { kind, snapshot, actions: [] });
  }

  act(channel: string, action: StateAction, origin?: { clientId: string; clientSeq: number }): void {
    this.#channels.get(channel)?.actions.push(action);
    this.notify("action", { channel, action, origin, serverSeq: ++this.#serverSeq });
  }

  notify(method: string, params: object): void {
    this.#send({ method, params });
  }

  /** Resolves once the client has had every frame so far. */
  async drained(): Promise<void> {
    unwrap(await this.client.request("ping", {}));
  }

  /** Holds every channel from its start. Returns a function that throws unless each has the plain reducers' state. */
  async audit(): Promise<() => void> {
    const held = [...this.#channels].map(([uri, served]) => ({
      ...served,
      channel: this.client.channel(served.kind, uri),
    }));
    for (const { channel } of held) unwrap(await channel.ready());
    return () => {
      for (const { kind, snapshot, actions, channel } of held) {
        const reduce = reducersFor(VERSION)[kind as "chat"] as (state: unknown, action: StateAction) => unknown;
        deepStrictEqual(channel.getSnapshot(), { status: "live", state: actions.reduce(reduce, snapshot) });
      }
    };
  }

  #send(message: object): void {
    const frame = JSON.stringify({ jsonrpc: "2.0", ...message });
    setImmediate(() => this.#deliver?.(frame));
  }

  #receive(frame: string): void {
    const { id, method, params } = JSON.parse(frame);
    if (id !== undefined) this.#send({ id, result: this.#answer(method, params.channel) });
    if (method !== "dispatchAction") return;
    this.act(params.channel, params.action, { clientId: CLIENT_ID, clientSeq: params.clientSeq });
    this.onDispatch?.(params.action, params.channel);
  }

  #answer(method: string, resource: string): unknown {
    const fromSeq = this.#serverSeq;
    if (method === "listSessions") return { items: this.sessions };
    if (method === "initialize") {
      const root = { resource: ROOT_URI, state: { agents: [] }, fromSeq };
      return { protocolVersion: VERSION, serverSeq: fromSeq, snapshots: [root] };
    }
    if (method !== "subscribe") return null;
    const served = this.#channels.get(resource);
    if (!served || served.actions.length) throw new Error(`The script has no current snapshot of ${resource}.`);
    return { snapshot: { resource, state: served.snapshot, fromSeq } };
  }
}
