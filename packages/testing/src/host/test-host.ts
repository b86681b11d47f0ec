import {
  type ChannelKind,
  type ChannelStateMap,
  type CommandMap,
  fixedChannel,
  type ITransport,
  type StateAction,
  type TransportFactory,
} from "@ahp/abstractions";
import { createTransportPair } from "../transport-pair.js";
import { unavailable } from "../unavailable.js";
import { assemble } from "./assemble.js";
import { bytesOf } from "./files/encoding.js";
import { HABITS, type ProviderStatus, type TestHostOptions } from "./options.js";
import type { SessionSeed, SessionUris } from "./sessions/sessions.js";
import { isCount } from "./shape.js";
import type { EnvelopeEvent } from "./state/action-log.js";
import { noSuchChannel } from "./state/channels.js";
import type { FrameEvent } from "./wire/network.js";
import type { Handler } from "./wire/router.js";

function checkCount(name: string, value: number | undefined, least = 0): void {
  if (value === undefined || (isCount(value) && value >= least)) return;
  throw new RangeError(`${name} must be a whole number of ${least} or more, not ${value}.`);
}

/**
 * A small, real host with a deterministic agent, for tests to connect to, drive, inspect and break. An option that makes
 * no sense throws `RangeError`. A script that throws fails its turn with that message.
 *
 * @example
 * await using testHost = new TestHost({ script: () => [{ kind: "text", text: "All good." }] });
 * await using host = connect({ transport: testHost.transport });
 * await using session = unwrap(await createSession(host));
 * const { text } = unwrap(await session.chat.send("Status?").wait());
 */
export class TestHost implements AsyncDisposable {
  readonly #parts: ReturnType<typeof assemble>;

  constructor(options: TestHostOptions = {}) {
    if (options.habits !== undefined && !HABITS.includes(options.habits)) {
      throw new RangeError(`habits must be one of ${HABITS.join(", ")}, not "${options.habits}".`);
    }
    for (const name of ["replayBufferSize", "clientGraceMs", "chunkDelayMs"] as const) checkCount(name, options[name]);
    checkCount("pageSize", options.pageSize, 1);
    this.#parts = assemble(options);
  }

  /** Opens an in-memory connection. Works detached: pass it to `connect` as the transport. */
  readonly transport: TransportFactory = async (signal) => {
    signal?.throwIfAborted();
    if (!this.accepting) throw unavailable(`The test host is ${this.#parts.network.closed ? "closed" : "offline"}.`);
    const [clientEnd, hostEnd] = createTransportPair();
    this.accept(hostEnd);
    return clientEnd;
  };

  /** Serves the client at the other end of a transport, which the host now owns. */
  accept(transport: ITransport): void {
    this.#parts.accept(transport);
  }

  /** False while offline, and once closed. */
  get accepting(): boolean {
    return this.#parts.network.accepting;
  }

  get connectionCount(): number {
    return this.#parts.network.connections.size;
  }

  /** The number of the latest action. */
  get serverSeq(): number {
    return this.#parts.log.serverSeq;
  }

  /** A channel's state, or `undefined` if there is no such channel. Name the kind to get its type. */
  stateOf<K extends ChannelKind = ChannelKind>(uri: string, kind?: K): ChannelStateMap[K] | undefined {
    const { channels } = this.#parts;
    return channels.state(kind ?? channels.get(uri)?.kind ?? "root", uri) as ChannelStateMap[K] | undefined;
  }

  /** Calls back for each action applied or rejected. Returns a function that stops it. */
  onEnvelope(listener: (event: EnvelopeEvent) => void): () => void {
    return this.#parts.log.observers.add(listener);
  }

  /** Calls back for each frame, either way. Returns a function that stops it. */
  onFrame(listener: (event: FrameEvent) => void): () => void {
    return this.#parts.network.observers.add(listener);
  }

  /** Adds a channel of any kind. A stateless one takes no state. */
  addChannel<K extends ChannelKind>(kind: K, uri: string, state: ChannelStateMap[K]): void {
    this.#parts.channels.add(kind, uri, state);
    if (kind === "terminal") this.#parts.terminals.publishList();
  }

  /** Removes a channel as its own dispose command would, or silently if it has none. */
  removeChannel(uri: string): void {
    const { channels, sessions, terminals } = this.#parts;
    const kind = channels.get(uri)?.kind;
    if (kind === "root" || kind === "automation") throw new RangeError(`${uri} is part of every host.`);
    if (kind === "session") sessions.dispose(uri);
    if (kind === "chat") sessions.removeChat(uri);
    if (kind === "terminal") terminals.dispose(uri);
    channels.remove(uri);
  }

  /** Adds a session that is ready and listed, with one chat. */
  addSession(seed: SessionSeed = {}): SessionUris {
    return this.#parts.sessions.restore(seed);
  }

  disposeSession(uri: string): void {
    this.#parts.channels.require("session", uri);
    this.removeChannel(uri);
  }

  /** Applies an action as the host's own. A turn started this way is yours to stream and end. */
  emit(uri: string, action: StateAction): void {
    if (!this.#parts.channels.open(uri)) throw noSuchChannel(uri);
    this.#parts.channels.apply(uri, action);
  }

  /** Starts a turn that the agent answers, as if another client had sent the prompt. Returns its id. */
  startTurn(chat: string, prompt: string): string {
    this.#parts.channels.require("chat", chat);
    return this.#parts.agent.startTurn(chat, { text: prompt, origin: { kind: "user" } });
  }

  /** Notifies the subscribers of `params.channel`, or every client if that names no channel of this host. */
  notify(method: string, params: object): void {
    this.#parts.channels.notify(method, params);
  }

  /** Asks a client, by default the one that connected last. An error reply rejects with `RpcError`. */
  async request(method: string, params: object = {}, clientId?: string): Promise<unknown> {
    const { network, hostRequests, env } = this.#parts;
    const connection = network.listeners().findLast((one) => clientId === undefined || one.clientId === clientId);
    if (!connection) throw unavailable(`No client ${clientId === undefined ? "" : `"${clientId}" `}is connected.`);
    const sent = env.vscode ? { ...params, channel: undefined } : { channel: fixedChannel(method), ...params };
    return hostRequests.send(connection, method, sent);
  }

  /** Takes over a request or notification, built in or not. Returns a function that removes the handler. */
  handle<M extends string>(
    method: M,
    handler: Handler<M extends keyof CommandMap ? CommandMap[M]["params"] : unknown>,
  ): () => void {
    return this.#parts.router.handle(method, handler as Handler);
  }

  /** Writes to the in-memory file system, making parent directories as needed. Watches are told. */
  writeFile(uri: string, content: string | Uint8Array): void {
    this.#parts.files.set(uri, bytesOf(content));
  }

  /** A file's bytes, or `undefined` if it doesn't exist. */
  readFile(uri: string): Uint8Array | undefined {
    const { files } = this.#parts;
    return files.exists(uri) ? files.read(uri).slice() : undefined;
  }

  /** Changes the status of a provider, by default the first. */
  setProviderStatus(status: ProviderStatus, provider?: string): void {
    this.#parts.providers.setStatus(status, provider);
  }

  /** Forgets every token, and sends `auth/required` for each. */
  expireTokens(): void {
    this.#parts.signIns.forgetTokens();
    this.#parts.providers.expireTokens();
  }

  /** Cuts every connection, or one client's. Frames in flight are lost. */
  dropConnections(clientId?: string): void {
    this.#parts.network.drop(clientId);
  }

  /** Holds back all frames, both ways and on new connections too, while sockets stay open. */
  mute(): void {
    this.#parts.network.muted = true;
  }

  /** Lets held frames through, in order, on the connections that are still open. */
  unmute(): void {
    this.#parts.network.unmute();
  }

  /** Delays each later frame to a client by `ms` of the clock, keeping their order. 0 ends the delay. */
  delay(ms: number): void {
    checkCount("A delay", ms);
    this.#parts.network.delayMs = ms;
  }

  /** Rejects the next dispatched action. Each call rejects one more. */
  rejectNext(reason = "The test host was told to reject this action."): void {
    this.#parts.dispatcher.rejectNext(reason);
  }

  /** Cuts every connection, and refuses new ones until `goOnline`. Turns go on running. */
  goOffline(): void {
    this.#parts.network.offline = true;
    this.dropConnections();
  }

  goOnline(): void {
    this.#parts.network.offline = false;
  }

  /** Crashes and comes back: sessions and files survive; clients, tokens, terminals and `serverSeq` don't. */
  restart(): void {
    this.#parts.restart();
  }

  /** Gives a chat's finished turns new ids and tells nobody, as VS Code does when it evicts an idle session. */
  rebuildChat(uri: string): void {
    this.#parts.history.rebuild(uri);
  }

  /** Closes every connection and stops every turn and timer. */
  close(): Promise<void> {
    return this.#parts.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
