import { PROTOCOL_VERSIONS, ROOT_URI } from "@ahp/abstractions";
import { reducersFor } from "@ahp/reducers";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

export const HABITS = ["spec", "vscode"] as const;
export const START = "2026-01-01T00:00:00.000Z";
export const userMessage = (text) => ({ text, origin: { kind: "user" } });

/** Speaks raw frames, so that the host is checked by something other than the SDK's client. */
class RawClient {
  messages = [];
  closed = undefined;
  version = "";
  #lastId = 0;
  #clientSeq = 0;

  constructor(transport, clock) {
    this.transport = transport;
    this.clock = clock;
    transport.start({
      frame: (frame) => this.messages.push(JSON.parse(frame)),
      closed: (error) => {
        this.closed = { error };
      },
    });
  }

  async send(message) {
    this.transport.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
    await this.clock.settle();
  }

  /** The whole reply, or `undefined` if none came. */
  async call(method, params = {}) {
    const id = ++this.#lastId;
    await this.send({ id, method, params: { channel: ROOT_URI, ...params } });
    return this.messages.find((message) => message.id === id && !message.method);
  }

  async result(method, params) {
    const reply = await this.call(method, params);
    if (!reply || reply.error) throw new Error(`${method} failed: ${JSON.stringify(reply)}`);
    return reply.result;
  }

  async errorCode(method, params) {
    return (await this.call(method, params)).error?.code;
  }

  async subscribe(channel, view) {
    return (await this.result("subscribe", { channel, view })).snapshot?.state;
  }

  /** The echo, or `undefined` if none came. */
  async dispatch(channel, action) {
    const clientSeq = ++this.#clientSeq;
    const seen = this.messages.length;
    await this.send({ method: "dispatchAction", params: { channel, clientSeq, action } });
    return this.messages.slice(seen).find(({ params }) => params?.origin?.clientSeq === clientSeq)?.params;
  }

  prompt(chat, text, turnId = "t1") {
    return this.dispatch(chat, { type: "chat/turnStarted", turnId, startedAt: START, message: userMessage(text) });
  }

  notifications(method) {
    return this.messages.filter((message) => message.method === method).map(({ params }) => params);
  }

  actions(channel) {
    const applied = this.notifications("action").filter((one) => one.channel === channel && !one.rejectionReason);
    return applied.map(({ action }) => action);
  }

  /** The channel's first snapshot, reduced by every action since. */
  mirror(kind, channel) {
    const { snapshot } = this.messages.find(({ result }) => result?.snapshot?.resource === channel).result;
    return this.actions(channel).reduce(reducersFor(this.version)[kind], snapshot.state);
  }
}

export function startHost(options = {}) {
  const clock = new FakeClock();
  const host = new TestHost({ clock, ...options });
  onTestFinished(() => host.close());
  const open = async () => new RawClient(await host.transport(new AbortController().signal), clock);
  const join = async (clientId = "one", channels = [], protocolVersions = PROTOCOL_VERSIONS) => {
    const client = await open();
    client.hello = await client.result("initialize", { clientId, protocolVersions });
    client.version = client.hello.protocolVersion;
    for (const channel of channels) await client.subscribe(channel);
    return client;
  };
  const rejoin = async (lastSeenServerSeq, subscriptions, clientId = "one") =>
    (await open()).call("reconnect", { clientId, lastSeenServerSeq, subscriptions });
  return { clock, host, open, join, rejoin };
}

/** A host with one session, and a client subscribed to the root, the session and its chat. */
export async function startChat(options = {}, seed = {}) {
  const world = startHost(options);
  const { session, chat } = world.host.addSession(seed);
  const client = await world.join("one", [ROOT_URI, session, chat]);
  const lastTurn = () => {
    const { activeTurn, turns } = world.host.stateOf(chat);
    return activeTurn ?? turns.at(-1);
  };
  const lastCall = () => lastTurn().responseParts.findLast(({ kind }) => kind === "toolCall").toolCall;
  const onCall = (type, fields, sender = client) =>
    sender.dispatch(chat, { type, turnId: lastTurn().id, toolCallId: lastCall().toolCallId, ...fields });
  return { ...world, session, chat, client, lastTurn, lastCall, onCall };
}

export const textOf = (turn) =>
  turn.responseParts.flatMap((part) => (part.kind === "markdown" ? [part.content] : [])).join("");

export const finishedTurns = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `old-${index}`,
    message: userMessage(`Prompt ${index}`),
    responseParts: [],
    state: "complete",
  }));
