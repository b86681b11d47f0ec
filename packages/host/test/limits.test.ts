import { ROOT_URI } from "@ahp/abstractions";
import { createHost } from "@ahp/host";
import { expect, test } from "vitest";
import { deferred, echo, errorOf, faultyStore, puppet, say, setup, textOf } from "./support.js";

/** What a dropped client was told, and what the operator was. */
async function expectDropped({ settle, problems }, client, limit: string) {
  await settle();
  expect(client.isClosed).toBe(true);
  expect(client.frames.at(-1).error.message).toContain(limit);
  expect(problems).toMatchObject([{ code: "LimitExceeded", detail: expect.stringContaining(limit) }]);
}

/** Lets a test stop a client's transport from sending, as a full socket does. */
function valve() {
  const state = { held: undefined };
  state.wrap = (transport) => ({
    ...transport,
    send(frame) {
      if (!state.held) return transport.send(frame);
      return state.held.promise.then(() => transport.send(frame));
    },
  });
  return state;
}

test("handshakeTimeoutMs: pings don't extend it, and a finished handshake ends it", async () => {
  const world = setup();
  const [silent, greeted] = [world.dial(), await world.raw()];
  await world.clock.advance(9_999);
  await silent.request("ping");
  await world.clock.advance(1);
  await expectDropped(world, silent, "handshakeTimeoutMs");
  expect(greeted.isClosed).toBe(false);
});

test("maxFrameBytes counts bytes, not characters", async () => {
  const world = setup({ limits: { maxFrameBytes: 1_000 } });
  const client = await world.raw();
  expect(await client.request("ping", { _meta: { pad: "e".repeat(600) } })).toBeNull();
  void client.call("ping", { _meta: { pad: "é".repeat(600) } });
  await expectDropped(world, client, "maxFrameBytes");
});

test("maxDepth refuses the message, and the connection goes on", async () => {
  const client = await setup().raw();
  const { chat } = await client.open();
  const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
  expect((await client.call("listSessions", { _meta: { a: JSON.parse(nested(70)) } })).error.message).toMatch(
    /64 levels/,
  );
  const action = `{"type":"chat/draftChanged","_meta":{"a":${nested(200_000)}}}`;
  client.send(
    `{"jsonrpc":"2.0","method":"dispatchAction","params":{"channel":"${chat}","clientSeq":9,"action":${action}}}`,
  );
  await client.request("listSessions");
  expect(client.envelopes.at(-1).rejectionReason).toMatch(/64 levels/);
});

test("maxConnections refuses the newest, until one has left", async () => {
  const world = setup({ limits: { maxConnections: 2 } });
  const [first] = [await world.raw(), await world.raw()];
  await expectDropped(world, world.dial(), "maxConnections");
  await first.transport.close();
  await world.settle();
  expect((await world.raw()).isClosed).toBe(false);
});

test("maxSubscriptions holds for subscribe, both handshakes and offers of tools", async () => {
  const { raw, dial, redial } = setup({ limits: { maxSubscriptions: 3 } });
  const client = await raw();
  const { chat } = await client.open();
  const sessions = ["a:/1", "a:/2", "a:/3", "a:/4"];
  const refusals = [];
  for (const channel of sessions) {
    await client.request("createSession", { channel });
    const offer = { type: "session/activeClientSet", activeClient: { clientId: client.clientId, tools: [] } };
    refusals.push((await client.dispatch(channel, offer))?.rejectionReason);
  }
  expect(refusals).toEqual([undefined, undefined, undefined, expect.stringMatching(/maxSubscriptions/)]);
  const activeClient = { clientId: client.clientId, tools: [] };
  await expect(client.request("createSession", { channel: "a:/5", activeClient })).rejects.toThrow(/maxSubscriptions/);
  await client.subscribe(chat);
  await expect(client.subscribe("a:/1")).rejects.toThrow(/maxSubscriptions/);
  client.send({ method: "unsubscribe", params: { channel: chat } });
  await client.subscribe("a:/1");
  await expect(dial().initialize({ initialSubscriptions: sessions })).rejects.toThrow(/maxSubscriptions/);
  expect((await redial(client).reconnect({ subscriptions: sessions })).error.message).toMatch(/maxSubscriptions/);
});

test.each([
  ["count", { maxPendingRequests: 10 }, 0],
  ["size", { maxFrameBytes: 1_000 }, 800],
])("maxPendingRequests drops a client whose waiting messages pass the %s", async (_, limits, padding) => {
  const store = faultyStore();
  const world = setup({ store, limits });
  const client = await world.raw();
  const gate = deferred();
  store.gate = gate.promise;
  for (let count = 0; count < 11; count++) {
    void client.call("createSession", { channel: `a:/${count}`, _meta: { pad: "x".repeat(padding) } });
  }
  await expectDropped(world, client, "maxPendingRequests");
  gate.resolve();
});

test("maxUnsentBytes drops a reader that has stopped, and it delays nobody", async () => {
  const { agent, turns } = puppet();
  const { raw, problems, settle, redial } = setup({ agent, limits: { maxUnsentBytes: 200_000 } });
  const stopped = valve();
  const [quick, slow] = [await raw(), await raw({ wrap: stopped.wrap })];
  const uris = await quick.open();
  await slow.join(uris);
  await quick.start(uris.chat, "Go");
  stopped.held = deferred();
  // No time passes on the fake clock, so any wait for the slow reader would never end.
  for (let count = 0; count < 100; count++) await turns[0].text("x".repeat(10_000));
  await settle();
  expect(textOf(quick.state(uris.chat).activeTurn)).toHaveLength(1_000_000);
  expect({ closed: slow.isClosed, problems }).toMatchObject({
    closed: true,
    problems: [{ detail: expect.stringMatching(/maxUnsentBytes/) }],
  });
  const { client, reconnect } = redial(slow);
  await reconnect();
  expect(client.state(uris.chat)).toEqual(quick.state(uris.chat));
});

test("an agent waits for its only reader while that is behind, but not for one that has stopped", async () => {
  let written = 0;
  const run = async (turn) => {
    for (; written < 100; written++) await turn.text("x".repeat(70_000));
  };
  const { raw, clock, settle } = setup({ run, limits: { maxUnsentBytes: 1_000_000 } });
  const reader = valve();
  const client = await raw({ wrap: reader.wrap });
  const { chat } = await client.open();
  const runOn = async () => {
    for (let before = -1; before !== written; await settle()) before = written;
  };
  reader.held = deferred();
  await client.start(chat, "Go");
  await runOn();
  expect(written).toBe(3);
  const first = reader.held;
  reader.held = deferred();
  first.resolve();
  await runOn();
  expect({ written, closed: client.isClosed }).toEqual({ written: 7, closed: false });
  await clock.advance(250);
  await runOn();
  expect({ written, closed: client.isClosed }).toEqual({ written: 100, closed: true });
});

test("a snapshot larger than maxUnsentBytes still gets through", async () => {
  const { raw } = setup({ run: (turn) => turn.text("x".repeat(50_000)), limits: { maxUnsentBytes: 10_000 } });
  const client = await raw();
  const { chat } = await client.open();
  await client.start(chat, "Go");
  const reader = valve();
  const late = await raw({ wrap: reader.wrap });
  reader.held = deferred();
  const snapshot = late.subscribe(chat);
  await client.dispatch(chat, { type: "chat/draftChanged", draft: say("Behind it") });
  reader.held.resolve();
  expect(textOf((await snapshot).turns[0])).toHaveLength(50_000);
  expect(late.isClosed).toBe(false);
});

test("large answers that are asked for together are sent one at a time", async () => {
  const { raw, settle } = setup({ run: (turn) => turn.text("x".repeat(50_000)), limits: { maxUnsentBytes: 10_000 } });
  const client = await raw();
  const { chat } = await client.open();
  await client.start(chat, "Go");
  const reader = valve();
  const late = await raw({ wrap: reader.wrap });
  reader.held = deferred();
  const snapshots = Promise.all([late.subscribe(chat), late.subscribe(chat), late.subscribe(chat)]);
  await settle();
  reader.held.resolve();
  expect(await snapshots).toHaveLength(3);
});

test("maxQueuedMessages and maxQueuedBytes reject a new message, but not an edit", async () => {
  const limits = { maxQueuedMessages: 2, maxQueuedBytes: 1_000 };
  const client = await setup({ agent: puppet().agent, limits }).raw();
  const { chat } = await client.open();
  await client.start(chat, "Go");
  const refusal = async (...message) => (await client.queue(chat, ...message)).rejectionReason;
  expect([await refusal("a"), await refusal("b", "steering"), await refusal("a")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(await refusal("c")).toMatch(/maxQueuedMessages/);
  expect(await refusal("a", "queued", "x".repeat(1_000))).toMatch(/maxQueuedBytes/);
});

test("maxChats", async () => {
  const client = await setup({ limits: { maxChats: 2 } }).raw();
  const { session: channel } = await client.open();
  await client.request("createChat", { channel, chat: "ahp-chat:/2" });
  await expect(client.request("createChat", { channel, chat: "ahp-chat:/3" })).rejects.toThrow(/maxChats/);
});

test.each([
  ["text", (turn) => turn.text("x".repeat(300))],
  ["a tool's output", (turn) => turn.toolCall({ name: "x" }).complete("x".repeat(300))],
])("maxTurnBytes stops an agent that writes %s without end, even if it never waits", async (_, write) => {
  const run = (turn) => {
    for (let count = 0; count < 100; count++) void write(turn);
  };
  const client = await setup({ run, limits: { maxTurnBytes: 1_000 } }).raw();
  const { chat } = await client.open();
  await client.start(chat, "Go");
  const [turn] = client.state(chat).turns;
  expect(errorOf(turn).error.message).toMatch(/maxTurnBytes/);
  expect(JSON.stringify(turn).match(/x{300}/g).length).toBeLessThanOrEqual(3);
});

test("maxChatBytes takes no more turns, until the chat is truncated", async () => {
  const client = await setup({ limits: { maxChatBytes: 1_000 } }).raw();
  const { chat } = await client.open();
  await client.start(chat, "x".repeat(500));
  expect((await client.start(chat, "More")).rejectionReason).toMatch(/maxChatBytes/);
  await client.dispatch(chat, { type: "chat/truncated" });
  expect((await client.start(chat, "More")).rejectionReason).toBeUndefined();
});

test("maxChatBytes also holds for the first message of a fork", async () => {
  const client = await setup({ limits: { maxChatBytes: 1_000 } }).raw();
  const { session, chat } = await client.open();
  const { turnId } = (await client.start(chat, "x".repeat(500))).action;
  const fork = { channel: session, chat: "ahp-chat:/fork", source: { kind: "fork", chat, turnId } };
  await expect(client.request("createChat", { ...fork, initialMessage: say("More") })).rejects.toThrow(/maxChatBytes/);
});

test("a window's draft that grows large is stored, so that it can leave memory", async () => {
  const store = faultyStore();
  const client = await setup({ store }).raw({ name: "vscode-editor-window" });
  const { session, chat } = await client.open();
  await client.dispatch(chat, { type: "chat/draftChanged", draft: say("Short") });
  expect(store.written).toEqual([]);
  await client.dispatch(chat, { type: "chat/draftChanged", draft: say("x".repeat(100_000)) });
  expect((await client.request("listSessions")).items).toMatchObject([{ resource: session }]);
  expect(store.readChat(chat).data.length).toBeGreaterThan(100_000);
});

test("a client's tools are limited over all its sessions, which they keep in memory", async () => {
  const client = await setup().raw();
  const activeClient = { clientId: client.clientId, tools: [{ name: "x", description: "x".repeat(1_000_000) }] };
  const create = (index) => client.request("createSession", { channel: `a:/${index}`, activeClient });
  for (let index = 0; index < 33; index++) await create(index);
  await expect(create(33)).rejects.toThrow(/in all its sessions/);
  const { session } = await client.open();
  const offer = { type: "session/activeClientSet", activeClient };
  expect(await client.refusal(session, offer)).toMatch(/in all its sessions/);
  await client.request("disposeSession", { channel: "a:/0" });
  expect(await client.refusal(session, offer)).toBeUndefined();
});

test("titles, offers of tools, attached chats, ids and drafts have fixed limits", async () => {
  const client = await setup().raw({ name: "vscode-editor-window" });
  const { session, chat } = await client.open();
  const tools = [{ name: "x", description: "x".repeat(1024 * 1024) }];
  const attachments = Array(17).fill({ type: "chat", label: "Self", resource: chat });
  expect(await client.refusal(session, { type: "session/titleChanged", title: "x".repeat(1_025) })).toMatch(
    /1024 characters/,
  );
  expect(
    await client.refusal(session, {
      type: "session/activeClientSet",
      activeClient: { clientId: client.clientId, tools },
    }),
  ).toMatch(/tools may take/);
  expect((await client.start(chat, "Go", { attachments })).rejectionReason).toMatch(/16 chats/);
  expect((await client.queue(chat, "x".repeat(1_025))).rejectionReason).toMatch(/An id must be/);
  for (let count = 1; count < 256; count++) await client.request("createSession", { channel: `a:/${count}` });
  await expect(client.request("createSession", { channel: "a:/256" })).rejects.toThrow(/256 sessions with no message/);
});

test("a frame that isn't a valid message gets the error for its fault", async () => {
  const { raw, settle } = setup();
  const client = await raw();
  const answerTo = async (frame) => {
    const before = client.frames.length;
    client.send(frame);
    await settle();
    return client.frames.slice(before).map(({ id, error }) => [id, error?.code]);
  };
  expect(await answerTo("{")).toEqual([[null, -32700]]);
  expect(await answerTo("[]")).toEqual([[null, -32600]]);
  expect(await answerTo({ id: "a", method: "subscribe", params: { channel: 5 } })).toEqual([["a", -32602]]);
  expect(await answerTo({ method: "unsubscribe", params: {} })).toEqual([]);
  expect(await answerTo({ id: 99, result: null })).toEqual([]);
  const { chat } = await client.open();
  expect(await client.refusal(chat, { type: "chat/turnStarted" })).toMatch(/is required/);
  expect(await client.refusal(chat, { type: "chat/turnComplete", turnId: "t", duration: 1 })).toMatch(/may not send/);
  expect(await client.refusal(chat, { type: "chat/fromTheFuture" })).toMatch(/may not send/);
  expect(await client.refusal(chat, { type: "session/titleChanged", title: "x" })).toMatch(/no action of a chat/);
  expect(await client.refusal(ROOT_URI, { type: "chat/truncated" })).toMatch(/no action of the root/);
});

const agents = [{ provider: "helper", run: echo }];

test.each([
  [{ agents: [] }, /at least one agent/],
  [{ agents: [...agents, ...agents] }, /two have the provider/],
  [{ agents: [{ provider: "my agent", run: echo }] }, /a provider must be/],
  [{ agents: [{ provider: "helper" }] }, /no run method/],
  [{ agents: [{ ...agents[0], models: [{ id: "m" }] }] }, /name/],
  [{ agents, authorise: () => false }, /authorise: there is no such option/],
  [{ agents, authorize: null }, /authorize: must be a function/],
  [{ agents, limits: { maxFrames: 1 } }, /no such limit/],
  [{ agents, limits: { maxChats: 0 } }, /positive whole number/],
])("the options %j are refused", (options, message) => {
  expect(() => createHost(options)).toThrow(message);
});
