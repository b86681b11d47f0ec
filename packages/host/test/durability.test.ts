import { AhpError, problem, SessionStatus } from "@ahp/abstractions";
import { memoryStore } from "@ahp/host";
import { expect, test } from "vitest";
import { callsOf, deferred, errorOf, faultyStore, puppet, setup, textOf } from "./support.js";

async function running(options = {}) {
  const store = faultyStore();
  const { agent, turns } = puppet();
  const world = setup({ agent, store, ...options });
  const client = await world.raw({ principal: "ann" });
  const uris = await client.open();
  await client.start(uris.chat, "Go");
  /** A new host on what the store holds at this moment. */
  async function afterCrash() {
    const next = puppet();
    const restarted = setup({ agent: next.agent, store: store.afterCrash() });
    const reader = await restarted.raw({ principal: "bob" });
    const [row] = (await reader.request("listSessions")).items;
    await reader.join(uris);
    return { ...restarted, reader, row, turns: next.turns, state: reader.state(uris.chat) };
  }
  return { ...world, ...uris, store, client, turns, turn: turns[0], afterCrash };
}

test("after a crash the turn is interrupted, with its text up to the last second, its answers and its queue", async () => {
  const { turn, client, chat, session, clock, settle, afterCrash } = await running();
  void turn.toolCall({ name: "deploy" }).confirm();
  void turn.ask({ message: "Sure?" });
  await settle();
  await client.decide(chat);
  const requestId = client.state(chat).activeTurn.responseParts[1].request.id;
  await client.dispatch(chat, { type: "chat/inputCompleted", requestId, response: "accept" });
  await client.queue(chat, "next");
  void turn.ask({ message: "Unanswered" });
  for (const word of ["One ", "two ", "three"]) await turn.text(word);
  await clock.advance(999);

  const { state, row, reader, turns, settle: settleAgain } = await afterCrash();
  const [interrupted] = state.turns;
  expect(interrupted).toMatchObject({ id: turn.id, state: "error", message: { text: "Go" } });
  expect(textOf(interrupted)).toBe("One two three");
  expect(callsOf(interrupted)).toMatchObject([
    { confirmed: "user-action", error: { message: expect.stringMatching(/may have taken effect/) } },
  ]);
  expect(interrupted.responseParts[1].response).toBe("accept");
  expect(errorOf(interrupted)).toMatchObject({ resumable: true, error: { errorType: "executionInterrupted" } });
  expect(state.queuedMessages).toMatchObject([{ id: "next" }]);
  expect([row.status, state.status, reader.state(session).chats[0].status]).toEqual(Array(3).fill(SessionStatus.Error));
  expect(reader.state(session).inputNeeded).toBeUndefined();

  expect(turns).toEqual([]);
  await reader.dispatch(chat, { type: "chat/turnResume", turnId: turn.id });
  turns[0].finish();
  await settleAgain();
  expect(turns.map(({ prompt, principal }) => [prompt, principal])).toEqual([
    ["Go", "bob"],
    ["next", "ann"],
  ]);
  await reader.expectInStep();
});

test("what a client has seen of finished turns, forks and truncations is what a restart finds", async () => {
  const { turns, client, chat, session, settle, afterCrash } = await running();
  for (const [index, prompt] of ["Second", "Third", "Fourth"].entries()) {
    await turns[index].text(`Reply ${index} \ud83d`);
    if (index === 1) turns[index].throws(new Error("No"));
    else turns[index].finish();
    await settle();
    await client.start(chat, prompt);
  }
  await client.request("createChat", {
    channel: session,
    chat: "ahp-chat:/fork",
    source: { kind: "fork", chat, turnId: turns[2].id },
  });
  await client.dispatch(chat, { type: "chat/truncated", turnId: turns[1].id });
  const { reader } = await afterCrash();
  expect(reader.state(chat)).toEqual(client.state(chat));
  expect(reader.state(session)).toEqual(client.state(session));
  expect((await reader.subscribe("ahp-chat:/fork")).turns).toHaveLength(3);
});

test("no prompt is echoed, no agent runs and no turn is seen to end until the store has it", async () => {
  const { turn, turns, client, chat, store, settle } = await running();
  let gate = deferred();
  store.gate = gate.promise;
  turn.finish();
  await settle();
  expect(client.state(chat).turns).toEqual([]);
  expect(await client.request("ping")).toBeNull();
  gate.resolve();
  await settle();
  expect(client.state(chat).turns).toHaveLength(1);
  gate = deferred();
  store.gate = gate.promise;
  expect({ echo: await client.start(chat, "Two"), runs: turns.length }).toEqual({ echo: undefined, runs: 1 });
  gate.resolve();
  await settle();
  expect(turns).toHaveLength(2);
});

test("a failing store fails each operation clearly, changes nothing, and hides its cause from clients", async () => {
  const { turn, client, chat, session, store, settle, problems, afterCrash } = await running();
  const decision = turn.toolCall({ name: "deploy" }).confirm();
  await settle();
  store.failing = new Error("EIO at /secret/place");
  const failures = [
    (await client.decide(chat)).rejectionReason,
    (await client.queue(chat, "next")).rejectionReason,
    await client.refusal(session, { type: "session/titleChanged", title: "New" }),
    (await client.call("createSession", { channel: "a:/2" })).error.message,
    (await client.call("createChat", { channel: session, chat: "ahp-chat:/2" })).error.message,
    (await client.call("disposeSession", { channel: session })).error.message,
    (await turn.chat.save(1)).problem.detail,
  ];
  expect(failures).toEqual(Array(7).fill(expect.stringMatching(/^The host's store failed to write\. Try again/)));
  expect(problems[0].detail).toMatch(/EIO at \/secret/);
  expect(callsOf(client.state(chat).activeTurn)).toMatchObject([{ status: "pending-confirmation" }]);
  await client.expectInStep();
  store.failing = undefined;
  await client.decide(chat);
  expect((await decision).approved).toBe(true);
  expect((await afterCrash()).reader.state(session)).toMatchObject({ title: "Go", chats: [{ resource: chat }] });
});

test.each([
  ["streams", ({ clock }) => clock.advance(500)],
  ["ends", ({ turn }) => turn.finish()],
  ["is cancelled", ({ client, chat }) => client.cancel(chat)],
  [
    "shows an edit",
    ({ turn }) => turn.toolCall({ name: "write" }).complete({ edits: [{ uri: "file:///a", after: "a" }] }),
  ],
])("a turn that %s while the store is full fails resumably, and is stored once there is room", async (_, act) => {
  const world = await running();
  const { turn, client, chat, store, clock, settle, afterCrash } = world;
  await client.queue(chat, "next");
  await turn.text("Kept");
  store.failing = new AhpError(problem("LimitExceeded", "The disk is full."));
  await act(world);
  await settle();
  const { turns, queuedMessages } = client.state(chat);
  expect(errorOf(turns[0])).toMatchObject({
    resumable: true,
    error: { message: expect.stringMatching(/store is full/) },
  });
  expect(queuedMessages).toHaveLength(1);
  expect((await afterCrash()).state.turns).toMatchObject([{ id: turn.id, state: "error" }]);
  await clock.advance(2_000);
  store.failing = undefined;
  await clock.advance(500);
  expect((await afterCrash()).state).toEqual(client.state(chat));
});

test("a write that the store can't take fails alone", async () => {
  const inner = memoryStore();
  const write = (changes) => {
    if (changes.some(({ uri }) => uri === "a:/bad")) throw new Error("Too large");
    inner.write(changes);
  };
  const { raw } = setup({ store: { ...inner, write } });
  const clients = [await raw(), await raw()];
  const codes = await Promise.all(
    ["a:/bad", "a:/good"].map((channel, index) => clients[index].codeOf("createSession", { channel })),
  );
  expect(codes).toEqual([-32603, undefined]);
});

test("a chat that can't be read harms only itself", async () => {
  const { store, chat, session } = await running();
  const damaged = { ...store.afterCrash(), readChat: () => ({ data: "{", turns: [], journal: [] }) };
  const client = await setup({ store: damaged }).raw();
  expect((await client.call("subscribe", { channel: chat })).error.message).toMatch(/store failed to read/);
  expect(await client.subscribe(session)).toMatchObject({ title: "Go" });
  expect(await client.codeOf("disposeSession", { channel: session })).toBeUndefined();
});

test("the deltas of many chats are stored in one write, each chat's in one entry", async () => {
  const { turns, client, store, clock } = await running();
  await client.start((await client.open()).chat, "Go");
  for (const turn of turns) await turn.text("Start");
  await clock.advance(500);
  store.written.length = 0;
  for (let count = 0; count < 50; count++) for (const turn of turns) await turn.text("word ");
  await clock.advance(500);
  expect(store.written.map((changes) => changes.map(({ type, entries }) => [type, entries.length]))).toEqual([
    Array(2).fill(["appendJournal", 1]),
  ]);
});

test("large turns that end together are stored one after another", async () => {
  const { turns, client, store, settle } = await running();
  await client.start((await client.open()).chat, "Go");
  for (const turn of turns) await turn.text("x".repeat(5_000_000));
  store.written.length = 0;
  for (const turn of turns) turn.finish();
  await settle();
  expect(store.written.map((changes) => changes.filter(({ type }) => type === "setTurns").length)).toEqual([1, 1]);
});

test("an agent waits for a store that is far behind", async () => {
  const { turn, store, settle } = await running();
  const gate = deferred();
  store.gate = gate.promise;
  let isDone = false;
  const writing = turn.text("x".repeat(2_000_000)).then(() => {
    isDone = true;
  });
  await settle();
  await settle();
  expect(isDone).toBe(false);
  gate.resolve();
  await writing;
});

test("the agent's own data and a session's owner survive a restart, and no client sees the data", async () => {
  const store = memoryStore();
  const seen = [];
  const agent = {
    provider: "helper",
    async start(context) {
      seen.push(context.data);
      await context.save("of the agent");
    },
    async run({ session, chat }) {
      seen.push([session.owner, session.data, chat.data]);
      await session.save({ of: "the session" });
      await chat.save(["of the chat"]);
    },
  };
  const first = setup({ agent, store });
  const ann = await first.raw({ principal: "ann" });
  const uris = await ann.open();
  await ann.start(uris.chat, "One");
  await first.host.close();
  const bob = await setup({ agent, store }).raw({ principal: "bob" });
  await bob.join(uris);
  await bob.start(uris.chat, "Two");
  expect(seen).toEqual([
    undefined,
    ["ann", undefined, undefined],
    "of the agent",
    ["ann", { of: "the session" }, ["of the chat"]],
  ]);
  expect(JSON.stringify([ann.frames, bob.frames])).not.toMatch(/of the|the session/);
});

test("a host reads nothing from its store as it starts", async () => {
  const calls = [];
  const store = new Proxy(memoryStore(), { get: (target, name) => calls.push(name) && target[name] });
  await setup({ store }).raw();
  expect(calls).toEqual([]);
});

test("idle chats leave memory, oldest first, and their subscribers notice nothing", async () => {
  const inner = memoryStore();
  const reads = [];
  const store = { ...inner, readChat: (uri) => reads.push(uri) && inner.readChat(uri) };
  const run = (turn) => turn.text("x".repeat(10_000));
  const client = await setup({ store, run, limits: { maxIdleBytes: 30_000 } }).raw();
  const chats = [];
  for (let count = 0; count < 4; count++) {
    chats.push((await client.open()).chat);
    await client.start(chats.at(-1), "Go");
  }
  await client.subscribe(chats[3]);
  expect(reads).toEqual([]);
  await client.start(chats[0], "Again");
  expect(reads).toEqual([chats[0]]);
  expect(client.state(chats[0]).turns).toHaveLength(2);
  await client.expectInStep();
});

test("a running turn stays in memory, whatever the limit", async () => {
  const { turn, client, chat, clock } = await running({ limits: { maxIdleBytes: 1 } });
  await turn.text("One ");
  await clock.advance(1_000);
  await turn.text("two");
  turn.finish();
  await clock.settle();
  expect(client.state(chat).turns.map(textOf)).toEqual(["One two"]);
  expect((await turn.chat.save("late")).ok).toBe(true);
  expect(turn.chat.data).toBe("late");
});

test("a session that leaves memory while its cancelled agent is finishing can be opened again", async () => {
  const store = faultyStore();
  const { agent, turns } = puppet();
  const { raw, settle } = setup({ agent, store, limits: { maxIdleBytes: 5_000 } });
  const [client, other] = [await raw(), await raw()];
  const { chat } = await client.open();
  await client.start(chat, "x".repeat(10_000));
  const [cancelStored, otherStored] = [deferred(), deferred()];
  store.gate = cancelStored.promise;
  await client.cancel(chat);
  turns[0].finish();
  // This write comes between the cancel and the agent's own ending, which by then has nothing left to do.
  const created = other.request("createSession", { channel: "a:/other" });
  await settle();
  store.gate = otherStored.promise;
  cancelStored.resolve();
  await settle();
  otherStored.resolve();
  await created;
  await settle();
  expect((await client.subscribe(chat)).turns).toMatchObject([{ state: "cancelled" }]);
});

test("progress that replaces itself doesn't pile up in the store", async () => {
  const store = faultyStore();
  const { agent, turns } = puppet();
  const { raw, settle, clock } = setup({ agent, store });
  const client = await raw();
  const { chat } = await client.open({ activeClient: { clientId: client.clientId, tools: [{ name: "look" }] } });
  await client.start(chat, "Go");
  await turns[0].text("Looking.");
  void turns[0].callTool("look", {});
  await settle();
  const [{ toolCallId }] = callsOf(client.state(chat).activeTurn);
  for (let count = 0; count < 12; count++) {
    const content = [{ type: "text", text: `${count}`.padEnd(500_000) }];
    await client.onTurn(chat, { type: "chat/toolCallContentChanged", toolCallId, content });
    await clock.advance(500);
  }
  expect(store.readChat(chat).journal.join("").length).toBeLessThan(3_000_000);
  const restarted = await setup({ store: store.afterCrash() }).raw();
  const [turn] = (await restarted.subscribe(chat)).turns;
  expect([textOf(turn), callsOf(turn)[0].content[0].text.trim()]).toEqual(["Looking.", "11"]);
});

test.each(["context", "chat"])("an agent that retries a failing %s.save() starves nobody", async (name) => {
  const store = faultyStore();
  const started = deferred();
  const { agent, turns } = puppet({ start: started.resolve });
  const client = await setup({ agent, store }).raw();
  await client.start((await client.open()).chat, "Go");
  const place = name === "chat" ? turns[0].chat : await started.promise;
  store.failing = new Error("No disk");
  setImmediate(() => {
    store.failing = undefined;
  });
  let attempts = 1;
  while (attempts < 100 && !(await place.save(1)).ok) attempts++;
  expect(attempts).toBeLessThan(100);
});
