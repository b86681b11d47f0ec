import {
  AhpError,
  type ChannelKind,
  type ChannelStateMap,
  type CommandMap,
  fixedChannel,
  type ITransport,
  problem,
  type StateAction,
  type TransportFactory,
} from "@ahp/abstractions";
import { createTransportPair } from "../transport-pair.js";
import type { EnvelopeEvent } from "./action-log.js";
import { noSuchChannel } from "./channels.js";
import { Core } from "./core.js";
import { canonical, parentOf } from "./files/paths.js";
import type { ProviderStatus, TestHostOptions } from "./options.js";
import type { SessionSeed, SessionUris } from "./sessions.js";
import { isCount } from "./shape.js";
import type { FrameEvent } from "./wire/network.js";
import type { Handler } from "./wire/router.js";

const unavailable = (detail: string) => new AhpError(problem("RuntimeHostUnavailable", detail));

function checkCount(name: string, value: number | undefined, least = 0): void {
  if (value === undefined || (isCount(value) && value >= least)) return;
  throw new RangeError(`${name} must be a whole number of ${least} or more, not ${value}.`);
}

/** A small, real host with a deterministic agent, for tests to connect to, drive, inspect and break. */
export class TestHost implements AsyncDisposable {
  readonly #core: Core;

  constructor(options: TestHostOptions = {}) {
    if (![undefined, "spec", "vscode"].includes(options.habits)) {
      throw new RangeError(`habits must be "spec" or "vscode", not "${options.habits}".`);
    }
    for (const name of ["replayBufferSize", "clientGraceMs", "chunkDelayMs"] as const) checkCount(name, options[name]);
    checkCount("pageSize", options.pageSize, 1);
    this.#core = new Core(options);
  }

  /** Opens an in-memory connection. Works detached: pass it to `connect` as the transport. */
  readonly transport: TransportFactory = async (signal) => {
    signal?.throwIfAborted();
    if (!this.accepting) throw unavailable(`The test host is ${this.#core.network.closed ? "closed" : "offline"}.`);
    const [clientEnd, hostEnd] = createTransportPair();
    this.accept(hostEnd);
    return clientEnd;
  };

  /** Serves the client at the other end of a transport, which the host now owns. */
  accept(transport: ITransport): void {
    this.#core.network.accept(transport);
  }

  /** False while offline, and once closed. */
  get accepting(): boolean {
    return this.#core.network.accepting;
  }

  get connectionCount(): number {
    return this.#core.network.connections.size;
  }

  /** The number of the latest action. */
  get serverSeq(): number {
    return this.#core.log.serverSeq;
  }

  /** A channel's state, or `undefined` if there is no such channel. Name the kind to get its type. */
  stateOf<K extends ChannelKind = ChannelKind>(uri: string, kind?: K): ChannelStateMap[K] | undefined {
    const { channels } = this.#core;
    return channels.state(kind ?? channels.get(uri)?.kind ?? "root", uri) as ChannelStateMap[K] | undefined;
  }

  /** Calls back for each action applied or rejected. Returns a function that stops it. */
  onEnvelope(listener: (event: EnvelopeEvent) => void): () => void {
    return this.#core.log.observers.add(listener);
  }

  /** Calls back for each frame, either way. Returns a function that stops it. */
  onFrame(listener: (event: FrameEvent) => void): () => void {
    return this.#core.network.observers.add(listener);
  }

  /** Adds a channel of any kind. A stateless one takes no state. */
  addChannel<K extends ChannelKind>(kind: K, uri: string, state: ChannelStateMap[K]): void {
    this.#core.channels.add(kind, uri, state);
    if (kind === "terminal") this.#core.terminals.publishList();
  }

  /** Removes a channel as its own dispose command would, or silently if it has none. */
  removeChannel(uri: string): void {
    const { channels, sessions, terminals } = this.#core;
    const kind = channels.get(uri)?.kind;
    if (kind === "root" || kind === "automation") throw new RangeError(`${uri} is part of every host.`);
    if (kind === "session") sessions.dispose(uri);
    if (kind === "chat") sessions.removeChat(uri);
    if (kind === "terminal") terminals.dispose(uri);
    channels.remove(uri);
  }

  /** Adds a session that is ready and listed, with one chat. */
  addSession(seed: SessionSeed = {}): SessionUris {
    return this.#core.sessions.restore(seed);
  }

  disposeSession(uri: string): void {
    this.#core.channels.require("session", uri);
    this.removeChannel(uri);
  }

  /** Applies an action as the host's own. A turn started this way is yours to stream and end. */
  emit(uri: string, action: StateAction): void {
    if (!this.#core.channels.open(uri)) throw noSuchChannel(uri);
    this.#core.apply(uri, action);
  }

  /** Starts a turn that the agent answers, as if another client had sent the prompt. Returns its id. */
  startTurn(chat: string, prompt: string): string {
    this.#core.channels.require("chat", chat);
    return this.#core.agent.startTurn(chat, { text: prompt, origin: { kind: "user" } });
  }

  /** Notifies the subscribers of `params.channel`, or every client if that names no channel of this host. */
  notify(method: string, params: object): void {
    this.#core.channels.notify(method, params);
  }

  /** Asks a client, by default the one that connected last. An error reply rejects with `RpcError`. */
  async request(method: string, params: object = {}, clientId?: string): Promise<unknown> {
    const { network, hostRequests, vscode } = this.#core;
    const connection = network.listeners().findLast((one) => clientId === undefined || one.clientId === clientId);
    if (!connection) throw unavailable(`No client ${clientId === undefined ? "" : `"${clientId}" `}is connected.`);
    const sent = vscode ? { ...params, channel: undefined } : { channel: fixedChannel(method), ...params };
    return hostRequests.send(connection, method, sent);
  }

  /** Takes over a request or notification, built in or not. Returns a function that removes the handler. */
  handle<M extends string>(
    method: M,
    handler: Handler<M extends keyof CommandMap ? CommandMap[M]["params"] : unknown>,
  ): () => void {
    return this.#core.router.handle(method, handler as Handler);
  }

  /** Writes to the in-memory file system, making parent directories as needed. Watches are told. */
  writeFile(uri: string, content: string | Uint8Array): void {
    const { files } = this.#core;
    files.makeDirectory(parentOf(canonical(uri)));
    files.write(uri, typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content));
  }

  /** A file's bytes, or `undefined` if it doesn't exist. */
  readFile(uri: string): Uint8Array | undefined {
    const { files } = this.#core;
    return files.exists(uri) ? files.read(uri).slice() : undefined;
  }

  /** Changes the status of a provider, by default the first. */
  setProviderStatus(status: ProviderStatus, provider?: string): void {
    this.#core.providers.setStatus(status, provider);
  }

  /** Forgets every token, and sends `auth/required` for each. */
  expireTokens(): void {
    this.#core.providers.expireTokens();
  }

  /** Cuts every connection, or one client's. Frames in flight are lost. */
  dropConnections(clientId?: string): void {
    this.#core.network.drop(clientId);
  }

  /** Holds back all frames, both ways and on new connections too, while sockets stay open. */
  mute(): void {
    this.#core.network.muted = true;
  }

  /** Lets held frames through, in order, on the connections that are still open. */
  unmute(): void {
    this.#core.network.unmute();
  }

  /** Delays each later frame to a client by `ms` of the clock, keeping their order. 0 ends the delay. */
  delay(ms: number): void {
    checkCount("A delay", ms);
    this.#core.network.delayMs = ms;
  }

  /** Rejects the next dispatched action. Each call rejects one more. */
  rejectNext(reason = "The test host was told to reject this action."): void {
    this.#core.rejections.push(reason);
  }

  /** Cuts every connection, and refuses new ones until `goOnline`. Turns go on running. */
  goOffline(): void {
    this.#core.network.offline = true;
    this.dropConnections();
  }

  goOnline(): void {
    this.#core.network.offline = false;
  }

  /** Crashes and comes back: sessions and files survive; clients, tokens, terminals and `serverSeq` don't. */
  restart(): void {
    this.#core.restart();
  }

  /** Gives a chat's finished turns new ids and tells nobody, as VS Code does when it evicts an idle session. */
  rebuildChat(uri: string): void {
    this.#core.history.rebuild(uri);
  }

  /** Closes every connection and stops every turn and timer. */
  close(): Promise<void> {
    return this.#core.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
