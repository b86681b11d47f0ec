import { ROOT_URI, unwrap } from "@ahp/abstractions";
import { connect, createSession } from "@ahp/client";
import { createHost, memoryStore } from "@ahp/host";
import { reducersFor } from "@ahp/reducers";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { createTransportPair, FakeClock } from "@ahp/testing";
import { expect, onTestFinished } from "vitest";

export const say = (text: string, extra = {}) => ({ text, origin: { kind: "user" }, ...extra });
export const echo = (turn) => turn.text(`You said: ${turn.prompt}`);
export const untilAborted = (turn) => new Promise((resolve) => turn.signal.addEventListener("abort", resolve));
export const textOf = (turn) =>
  turn.responseParts.map((part) => (part.kind === "markdown" ? part.content : "")).join("");
export const callsOf = (turn) => turn.responseParts.flatMap((part) => part.toolCall ?? []);
export const errorOf = (turn) => turn.responseParts.findLast((part) => part.kind === "error");

export function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

/** An agent whose turns the test plays itself. Each runs until the test calls its `finish`. */
export function puppet(details = {}) {
  const turns = [];
  const run = (turn) => new Promise((finish, throws) => turns.push(Object.assign(turn, { finish, throws })));
  return { agent: { provider: "helper", run, ...details }, turns };
}

/** A store in memory that fails its writes while `failing` is set, and holds them while `gate` is. */
export function faultyStore() {
  const inner = memoryStore();
  const store = {
    ...inner,
    written: [],
    failing: undefined,
    gate: undefined,
    async write(changes) {
      await store.gate;
      if (store.failing) throw store.failing;
      store.written.push(changes);
      inner.write(changes);
    },
    /** What a new process would find if this one were killed now. */
    afterCrash() {
      const copy = memoryStore();
      for (const changes of store.written) copy.write(changes);
      return copy;
    },
  };
  return store;
}

const strict = new AjvSerializer({ unknown: "reject" });
const kindOf = (uri: string) => (uri === ROOT_URI ? "root" : uri.startsWith("ahp-chat:") ? "chat" : "session");
let count = 0;

/** A client that speaks raw frames, keeps its channels by its own version's reducers, and checks all that it is sent. */
export class RawClient {
  readonly frames = [];
  readonly states = new Map();
  readonly faults = [];
  isClosed = false;
  cursor = 0;
  #requests = new Map();
  #nextId = 0;
  #clientSeq = 0;

  constructor(transport, settle, { clientId = `client-${++count}`, version = "1.1.0", name = "test" } = {}) {
    Object.assign(this, { transport, settle, clientId, version, name });
    transport.start({
      frame: (frame) => this.#receive(frame),
      closed: () => {
        this.isClosed = true;
        for (const { resolve } of this.#requests.values()) resolve({ closed: true });
      },
    });
  }

  send(message) {
    this.transport.send(typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  /** The whole response. */
  call(method: string, params = {}) {
    const request = { jsonrpc: "2.0", id: ++this.#nextId, method, params: { channel: ROOT_URI, ...params } };
    return new Promise((resolve) => {
      this.#requests.set(request.id, { request, resolve });
      this.send(request);
    });
  }

  async request(method: string, params = {}) {
    const { result, error, closed } = await this.call(method, params);
    if (error || closed) throw new Error(`${method}: ${error?.message ?? "closed"}`);
    return result;
  }

  async codeOf(method: string, params = {}) {
    return (await this.call(method, params)).error?.code;
  }

  initialize(params = {}) {
    const { clientId, version, name } = this;
    const own = { clientId, protocolVersions: [version], clientInfo: { name }, initialSubscriptions: [ROOT_URI] };
    return this.request("initialize", { ...own, ...params });
  }

  async subscribe(channel: string, params = {}) {
    return (await this.request("subscribe", { channel, ...params })).snapshot.state;
  }

  /** Gives the echo or the rejection, if one came. */
  async dispatch(channel: string, action) {
    const clientSeq = ++this.#clientSeq;
    this.send({ method: "dispatchAction", params: { channel, clientSeq, action } });
    await this.settle();
    return this.envelopes.findLast(
      ({ origin }) => origin?.clientId === this.clientId && origin.clientSeq === clientSeq,
    );
  }

  async refusal(channel: string, action) {
    const answer = await this.dispatch(channel, action);
    return answer ? answer.rejectionReason : "no answer";
  }

  /** Makes a session, and subscribes to it and its chat. */
  async open(params = {}) {
    const session = params.channel ?? `helper:/${++count}`;
    await this.request("createSession", { channel: session, ...params });
    const { defaultChat: chat } = await this.subscribe(session);
    await this.subscribe(chat);
    return { session, chat };
  }

  async join({ session, chat }) {
    await this.subscribe(session);
    await this.subscribe(chat);
  }

  start(chat: string, text: string, extra = {}) {
    const turn = { turnId: `turn-${++count}`, startedAt: "2026-01-01T00:00:00.000Z", message: say(text, extra) };
    return this.dispatch(chat, { type: "chat/turnStarted", ...turn });
  }

  queue(chat: string, id: string, kind = "queued", text = id) {
    return this.dispatch(chat, { type: "chat/pendingMessageSet", kind, id, message: say(text) });
  }

  /** Sends an action about the running turn. */
  onTurn(chat: string, action) {
    return this.dispatch(chat, { turnId: this.state(chat).activeTurn.id, ...action });
  }

  cancel(chat: string) {
    return this.onTurn(chat, { type: "chat/turnCancelled", duration: 1 });
  }

  decide(chat: string, decision = {}) {
    const { toolCallId } = callsOf(this.state(chat).activeTurn).findLast(
      ({ status }) => status === "pending-confirmation",
    );
    const verdict = decision.approved === false ? { reason: "denied" } : { approved: true, confirmed: "user-action" };
    return this.onTurn(chat, { type: "chat/toolCallConfirmed", toolCallId, ...verdict, ...decision });
  }

  state(uri: string) {
    return this.states.get(uri);
  }

  notified(method: string) {
    return this.frames.filter((frame) => frame.method === method).map(({ params }) => params);
  }

  get envelopes() {
    return this.notified("action");
  }

  /** Checks that reducing what it was sent has given what a fresh snapshot holds. */
  async expectInStep() {
    for (const [uri, state] of [...this.states]) expect(state, uri).toEqual(await this.subscribe(uri));
  }

  #apply({ channel, action, serverSeq, rejectionReason }) {
    if (serverSeq <= this.cursor) this.faults.push(`serverSeq ${serverSeq} came after ${this.cursor}`);
    this.cursor = serverSeq;
    if (rejectionReason !== undefined || !this.states.has(channel)) return;
    this.states.set(channel, reducersFor(this.version)[kindOf(channel)](this.states.get(channel), action));
  }

  #receive(frame: string) {
    const message = JSON.parse(frame);
    const checked = strict.decode(frame, { requestFor: (id) => this.#requests.get(id)?.request, kindOf, report() {} });
    // A rejection has to quote the action, however wrong that was.
    if (!checked.ok && message.params?.rejectionReason === undefined) this.faults.push(checked.problem.detail);
    this.frames.push(message);
    if (message.method === "action") this.#apply(message.params);
    const { snapshot, snapshots = snapshot ? [snapshot] : [], actions = [] } = message.result ?? {};
    for (const { resource, state, fromSeq } of snapshots) {
      this.states.set(resource, state);
      this.cursor = fromSeq;
    }
    this.cursor = message.result?.serverSeq ?? this.cursor;
    for (const envelope of actions) this.#apply(envelope);
    this.#requests.get(message.id)?.resolve(message);
  }
}

/** A host on a fake clock, which is closed with the test. `run` or `agent` makes its one agent. */
export function setup({ run = echo, agent = { provider: "helper", run }, ...options } = {}) {
  const clock = options.clock ?? new FakeClock();
  const problems = [];
  const host = createHost({ agents: [agent], clock, onProblem: (problem) => problems.push(problem), ...options });
  const clients = [];
  const settle = async () => {
    await clock.settle();
    await clock.settle();
  };
  const transportFor = (principal, wrap = (transport) => transport) => {
    const [near, far] = createTransportPair();
    host.accept(wrap(far), { principal });
    return near;
  };
  const dial = ({ principal, wrap, ...about } = {}) => {
    const client = new RawClient(transportFor(principal, wrap), settle, about);
    clients.push(client);
    return client;
  };
  onTestFinished(async () => {
    const closing = host.close();
    await clock.advance(host.limits.closeTimeoutMs);
    await closing;
    expect(clients.filter(({ isUnchecked }) => !isUnchecked).flatMap(({ faults }) => faults)).toEqual([]);
  });
  return {
    host,
    clock,
    problems,
    settle,
    dial,
    async raw(about = {}) {
      const client = dial(about);
      await client.initialize();
      return client;
    },
    /** A new connection for the same client, which has not yet said anything. */
    redial(old, about = {}) {
      const client = dial({ clientId: old.clientId, version: old.version, ...about });
      for (const [uri, state] of old.states) client.states.set(uri, state);
      client.cursor = old.cursor;
      const subscriptions = [...old.states.keys()];
      const params = { clientId: old.clientId, lastSeenServerSeq: old.cursor, subscriptions };
      return { client, reconnect: (changed = {}) => client.call("reconnect", { ...params, ...changed }) };
    },
    /** Our real client, with strict validation, and a session of its own. */
    async real({ principal, connection, ...sessionOptions } = {}) {
      const transport = async () => transportFor(principal);
      const client = connect({ transport, clock, serializer: strict, ...connection });
      onTestFinished(() => client.close());
      const session = unwrap(await createSession(client, sessionOptions));
      return { client, session, chat: session.chat };
    },
  };
}
