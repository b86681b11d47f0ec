import { ROOT_URI, SessionStatus, unwrap } from "@ahp/abstractions";
import { memoryStore } from "@ahp/host";
import { expect, test } from "vitest";
import { SETTINGS } from "./samples.js";
import { deferred, echo, puppet, say, setup } from "./support.js";

const WINDOW = { name: "vscode-editor-window", version: "0.9.0" };
const listed = async (client, params) =>
  (await client.request("listSessions", params)).items.map(({ resource }) => resource);

test("a session keeps its creator's URI, and its default chat has the URI that VS Code works out", async () => {
  const client = await setup().raw();
  const { chat } = await client.open({ channel: "ahp-session:/é?1" });
  expect(chat).toBe(`ahp-chat://default/${Buffer.from("ahp-session:/é?1").toString("base64url")}`);
  expect(client.notified("root/sessionAdded")).toMatchObject([
    { summary: { resource: "ahp-session:/é?1", defaultChat: chat } },
  ]);
  const codes = [];
  for (const channel of ["ahp-session:/é?1", "ahp-chat:/1", ROOT_URI, "no scheme", "a:/\u0000", "a:/\ud800"]) {
    codes.push(await client.codeOf("createSession", { channel }));
  }
  expect(codes).toEqual([-32003, -32602, -32602, -32602, -32602, -32602]);
  expect(await client.codeOf("createSession", { channel: "a:/1", provider: "other" })).toBe(-32002);
});

test("our client names its sessions in the form that VS Code's window lists", async () => {
  expect((await setup().real()).session.uri).toMatch(/^helper:\//);
});

test("of two clients that race for a URI, one wins", async () => {
  const { raw } = setup();
  const clients = [await raw(), await raw()];
  const race = (method, paramsOf) =>
    Promise.all(clients.map((client, index) => client.codeOf(method, paramsOf(index))));
  expect(await race("createSession", () => ({ channel: "a:/1" }))).toEqual([undefined, -32003]);
  await clients[1].open({ channel: "a:/2" });
  expect(await race("createChat", (index) => ({ channel: `a:/${index + 1}`, chat: "ahp-chat:/1" }))).toEqual([
    undefined,
    -32010,
  ]);
});

test("a window's draft is neither listed nor announced until its first message", async () => {
  const { raw } = setup();
  const [window, other] = [await raw(WINDOW), await raw()];
  const discarded = await window.open({ config: { isolation: "folder" }, progressToken: "p" });
  const used = await window.open();
  await window.dispatch(discarded.chat, { type: "chat/draftChanged", draft: say("typing") });
  expect(await listed(other)).toEqual([]);
  await window.start(used.chat, "Hello");
  await window.request("disposeSession", { channel: discarded.session });
  expect(await listed(other)).toEqual([used.session]);
  expect(other.notified("root/sessionAdded")).toMatchObject([{ summary: { resource: used.session, title: "Hello" } }]);
  expect(other.notified("root/sessionRemoved")).toEqual([]);
});

test("a draft goes once its window has been away for its grace, and a used session stays", async () => {
  const { raw, clock } = setup();
  const [window, other] = [await raw(WINDOW), await raw()];
  const [draft, used] = [await window.open(), await window.open()];
  await window.start(used.chat, "Hello");
  await window.transport.close();
  await clock.advance(30_000);
  expect(await other.codeOf("subscribe", { channel: draft.session })).toBe(-32001);
  expect(await other.codeOf("subscribe", { channel: used.session })).toBeUndefined();
});

test("a window's habits are put up with", async () => {
  const { raw } = setup();
  const [window, other] = [await raw(WINDOW), await raw()];
  window.send({ method: "setClientManagedSettingsPermissions", params: { permissions: {} } });
  const { session, chat } = await window.open();
  await other.subscribe(session);
  const offer = { type: "session/activeClientSet", activeClient: { clientId: window.clientId, tools: [] } };
  expect([await window.refusal(session, offer), await window.refusal(session, offer)]).toEqual([undefined, undefined]);
  expect(other.envelopes).toHaveLength(1);
  await window.dispatch(chat, { type: "session/titleChanged", title: "Renamed" });
  expect(other.state(session).title).toBe("Renamed");
});

test("the list is newest first, whole without a limit, and its pages survive a removal", async () => {
  const { raw, clock } = setup();
  const client = await raw();
  const uris = Array.from({ length: 620 }, (_, index) => `a:/${index}`);
  for (const channel of uris) {
    clock.jump(1);
    await client.request("createSession", { channel });
  }
  expect(await listed(client)).toEqual(uris.toReversed());
  const { nextCursor: cursor } = await client.request("listSessions", { limit: 2 });
  await client.request("disposeSession", { channel: "a:/618" });
  expect(await listed(client, { limit: 2, cursor })).toEqual(["a:/617", "a:/616"]);
  expect(await client.codeOf("listSessions", { cursor: "made up" })).toBe(-32602);
  expect(await client.request("listSessions", { limit: 619 })).not.toHaveProperty("nextCursor");
});

test("the list and the notifications agree on a session's status", async () => {
  const { agent, turns } = puppet();
  const { raw, settle } = setup({ agent });
  const client = await raw();
  const { chat, session } = await client.open();
  const status = async () => {
    await settle();
    const changes = client.notified("root/sessionSummaryChanged").map(({ changes }) => changes);
    const [row] = (await client.request("listSessions")).items;
    expect(Object.assign({}, client.notified("root/sessionAdded")[0].summary, ...changes)).toEqual(row);
    return row.status;
  };
  await client.start(chat, "Go");
  await client.dispatch(session, { type: "session/isReadChanged", isRead: true });
  expect(await status()).toBe(SessionStatus.InProgress | SessionStatus.IsRead);
  turns[0].throws(new Error("No"));
  expect(await status()).toBe(SessionStatus.Error);
});

test("chats run side by side, can be forked, and are disposed of with notice to the agent", async () => {
  const gone = [];
  const { agent, turns } = puppet({ disposed: (one) => gone.push(one) });
  const { raw, settle } = setup({ agent });
  const client = await raw();
  const { session, chat } = await client.open();
  for (const prompt of ["One", "Two"]) {
    await client.start(chat, prompt);
    turns.at(-1).finish();
    await settle();
  }
  await client.start(chat, "Three");
  const fork = "ahp-chat:/fork";
  const create = (params) => client.codeOf("createChat", { channel: session, chat: fork, ...params });
  const source = { kind: "fork", chat, turnId: turns[0].id };
  const foreign = await client.open();
  expect([
    await create({ source: { ...source, turnId: turns[2].id } }),
    await create({ source: { ...source, chat: foreign.chat } }),
    await create({ source: { ...source, kind: "sideChat" } }),
    await create({ workingDirectories: ["file:///elsewhere"] }),
    await create({ provider: "other" }),
    await create({ chat: "ahp-chat://default/taken-for-later" }),
    await client.codeOf("disposeChat", { channel: chat }),
  ]).toEqual(Array(7).fill(-32602));
  expect(await create({ source, title: "Branch", initialMessage: say("Other") })).toBeUndefined();
  await settle();
  expect(turns[3]).toMatchObject({ prompt: "Other", history: [{ prompt: "One" }], chat: { uri: fork } });
  expect(client.state(session).chats[1]).toMatchObject({
    title: "Branch",
    origin: source,
    status: SessionStatus.InProgress,
  });
  await client.request("disposeChat", { channel: fork });
  expect([turns[2].signal.aborted, turns[3].signal.aborted]).toEqual([false, true]);
  await client.request("disposeSession", { channel: session });
  expect(turns[2].signal.aborted).toBe(true);
  expect(gone).toEqual([
    { session, chats: [fork], whole: false },
    { session, chats: [chat], whole: true },
  ]);
  expect(await client.refusal(chat, { type: "chat/truncated" })).toBe("no answer");
  await client.open({ channel: session });
  expect((await turns[2].session.save("stale")).problem.code).toBe("NotFound");
});

test("settings are checked, and the agent sees those of its chat", async () => {
  const seen = [];
  const { raw } = setup({
    agent: { provider: "helper", config: SETTINGS, run: (turn) => void seen.push(turn.config) },
  });
  const [client, older] = [await raw(), await raw({ version: "0.9.0" })];
  const resolved = await client.request("resolveSessionConfig", { config: { depth: 4, stray: 1 } });
  expect(resolved).toEqual({ schema: SETTINGS, values: { mode: "ask", depth: 4, region: "eu" } });
  expect(await client.request("sessionConfigCompletions", { property: "mode", query: "AU" })).toEqual({
    items: [{ value: "auto", label: "auto" }],
  });
  expect(await client.codeOf("createSession", { channel: "a:/1", config: { mode: "wild" } })).toBe(-32602);
  const { session, chat } = await client.open({ config: { region: "us", stray: 1 } });
  const onSession = (config, more) => client.refusal(session, { type: "session/configChanged", config, ...more });
  const onChat = (config) => client.refusal(chat, { type: "chat/configChanged", config });
  expect(await onSession({ region: "eu" })).toMatch(/can't be changed/);
  expect(await onSession({}, { replace: true })).toMatch(/can't be changed/);
  expect(await onSession({ depth: "deep" })).toMatch(/type number/);
  expect(await onSession({ stray: 1 })).toMatch(/no setting/);
  expect(await onChat({ depth: 2 })).toMatch(/can't be changed/);
  await onSession({ depth: 2, mode: "auto" });
  await client.start(chat, "The session's mode doesn't reach a chat");
  await onChat({ mode: "auto" });
  await client.start(chat, "The chat's own does");
  await older.dispatch(session, { type: "session/configChanged", config: { mode: "ask" } });
  await client.start(chat, "And so does that of a client which has no other way");
  expect(seen).toEqual(["ask", "auto", "ask"].map((mode) => ({ mode, depth: 2, region: "us" })));
});

test("an agent that doesn't know its settings yet is given those that a user names, and not VS Code's own", async () => {
  const seen = [];
  const { raw } = setup({ agent: { provider: "helper", config: "unknown", run: (turn) => seen.push(turn.config) } });
  const [client, window] = [await raw(), await raw(WINDOW)];
  for (const sender of [client, window]) {
    await sender.start((await sender.open({ config: { mode: "plan", depth: 2 } })).chat, "Go");
  }
  expect(seen).toEqual([{ mode: "plan", depth: 2 }, {}]);
  for (const config of [{ mode: ["plan"] }, { mode: "x".repeat(20_000) }]) {
    expect(await client.codeOf("createSession", { channel: "a:/1", config })).toBe(-32602);
  }
});

test("a value of VS Code's own is ignored where the agent has another setting of that name", async () => {
  const window = await setup({ agent: puppet({ config: SETTINGS }).agent }).raw(WINDOW);
  const { session } = await window.open({ config: { mode: "interactive", depth: 2 } });
  expect(window.state(session).config.values).toMatchObject({ mode: "ask", depth: 2 });
});

test("models and settings may become known late", async () => {
  const { promise: started, resolve: start } = deferred();
  const { raw, settle, problems } = setup({
    agent: { provider: "helper", start, run: (turn) => turn.text(turn.model) },
  });
  const client = await raw();
  const context = await started;
  context.update({ models: [{ id: "found", name: "Found" }], config: SETTINGS });
  context.update({ models: [{ id: 5 }] });
  await settle();
  expect(client.state(ROOT_URI).agents[0].models).toMatchObject([{ id: "found" }]);
  expect(problems).toMatchObject([{ code: "ValidationFailed" }]);
  const { session, chat } = await client.open();
  await client.start(chat, "Go", { model: { id: "default" } });
  expect(client.state(session).config.schema).toEqual(SETTINGS);
  expect(client.state(chat).turns[0].responseParts[0].content).toBe("found");
});

test("our client loads a long chat a page at a time", async () => {
  const { real } = setup({ run: echo });
  const { session, chat } = await real();
  for (const prompt of "12345") unwrap(await chat.send(prompt).wait());
  const { client } = await real();
  using lease = client.channel("chat", chat.uri, { view: { turns: 2 } });
  const prompts = () => lease.getSnapshot().state.turns.map(({ message }) => message.text);
  unwrap(await lease.ready());
  expect(prompts()).toEqual(["4", "5"]);
  const older = () =>
    client.request("fetchTurns", { channel: chat.uri, cursor: lease.getSnapshot().state.turnsNextCursor });
  unwrap(await older());
  expect(prompts()).toEqual(["2", "3", "4", "5"]);
  expect((await client.request("fetchTurns", { channel: chat.uri, cursor: "turns:3" })).problem.rpc.code).toBe(-32602);
  unwrap(await older());
  expect(lease.getSnapshot().state).toEqual(session.chat.getSnapshot().state);
});

test("a subscriber with a view is first sent the old turn that an action names", async () => {
  const { raw } = setup();
  const [client, viewer] = [await raw(), await raw()];
  const { chat } = await client.open();
  for (const prompt of "1234") await client.start(chat, prompt);
  await viewer.subscribe(chat, { view: { turns: 1 } });
  await client.dispatch(chat, { type: "chat/truncated", turnId: client.state(chat).turns[1].id });
  expect(viewer.state(chat).turns).toEqual(client.state(chat).turns.slice(1));
  await viewer.request("fetchTurns", { channel: chat });
  expect(viewer.state(chat)).toEqual(client.state(chat));
});

test.each([
  ["createTerminal", { channel: "ahp-terminal:/1", claim: { kind: "client", clientId: "a" } }],
  ["disposeTerminal", { channel: "ahp-terminal:/1" }],
  ["invokeChangesetOperation", { channel: "ahp-changeset:/1", operationId: "commit" }],
  ["listAutomationTriggerDefinitions", {}],
  ["runAutomation", { channel: "ahp-automations://", automation: "a:/1", requestId: "1" }],
  ["createResourceWatch", { uri: "file:///a" }],
  ["moveChat", { channel: "ahp-chat:/1", destination: { kind: "newSession" } }],
  ["constructor", {}],
])("%s is not served", async (method, params) => {
  expect(await (await setup().raw()).codeOf(method, params)).toBe(-32601);
});

test("nothing is advertised that isn't served", async () => {
  const result = await setup().dial().initialize();
  expect(Object.keys(result)).toEqual(["protocolVersion", "serverSeq", "snapshots", "serverInfo"]);
  expect(Object.keys(result.snapshots[0].state)).toEqual(["agents", "_meta"]);
});

test("a list that takes several reads holds a session that moved up meanwhile, and none that has gone", async () => {
  const inner = memoryStore();
  const secondRead = deferred();
  const listSessions = async (page) => {
    if (page.after) await secondRead.promise;
    return inner.listSessions(page);
  };
  const authorize = ({ principal, session }) => !session || session.owner === principal;
  const { raw, clock, settle } = setup({ store: { ...inner, listSessions }, authorize });
  const [ann, reader, bob] = await Promise.all(["ann", "ann", "bob"].map((principal) => raw({ principal })));
  const { session, chat } = await ann.open();
  await clock.advance(1_000);
  for (let index = 0; index < 50; index++) await bob.request("createSession", { channel: `b:/${index}` });
  await clock.advance(1_000);
  await ann.request("createSession", { channel: "a:/gone" });
  const list = listed(reader, { limit: 10 });
  await settle();
  const startedAt = new Date(clock.now()).toISOString();
  await ann.dispatch(chat, { type: "chat/turnStarted", turnId: "1", startedAt, message: say("Hi") });
  await ann.request("disposeSession", { channel: "a:/gone" });
  secondRead.resolve();
  expect(await list).toEqual([session]);
});

test("a cursor that no store could have given never reaches the store", async () => {
  const client = await setup().raw();
  for (const uri of ["a:/\0", "a:/\ud800", "x".repeat(2_000)]) {
    expect(await client.codeOf("listSessions", { cursor: `sessions:1:${uri}` })).toBe(-32602);
  }
});

test.each([
  ["Jan 1 2026", 1],
  ["+275760-09-13T00:00:00.000Z", 1],
  ["2026-01-01T00:00:00.000Z", 1e300],
])("a turn that starts at %s and lasts %d ms leaves a chat with a proper time", async (startedAt, duration) => {
  const client = await setup({ agent: puppet().agent }).raw();
  const { chat } = await client.open();
  await client.dispatch(chat, { type: "chat/turnStarted", turnId: "1", startedAt, message: say("Hi") });
  await client.dispatch(chat, { type: "chat/turnCancelled", turnId: "1", duration });
  expect((await client.subscribe(chat)).modifiedAt).toMatch(/^\d{4}-\d\d-\d\dT/);
});
