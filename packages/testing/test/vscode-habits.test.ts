import { ROOT_URI } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { finishedTurns, startChat, startHost, textOf } from "./raw-client.js";

const habits = "vscode";
const chatUri = (id, session) => `ahp-chat://${id}/${Buffer.from(session).toString("base64url")}`;

test("a session stays creating and unlisted until its first turn", async () => {
  const { host, join } = startHost({ habits });
  const client = await join();
  const channel = "ahp-session:/é?>";
  await client.result("createSession", { channel });
  await client.result("createSession", { channel });
  expect(await client.subscribe(channel)).toMatchObject({
    lifecycle: "creating",
    defaultChat: chatUri("default", channel),
  });
  expect((await client.result("listSessions")).items).toEqual([]);
  await client.prompt(chatUri("default", channel), "Hi");
  expect(host.stateOf(channel).lifecycle).toBe("ready");
  expect(client.notifications("root/sessionAdded")).toMatchObject([{ summary: { provider: "ahp-session" } }]);
});

test("a chat's URI must have VS Code's form", async () => {
  const { client, session } = await startChat({ habits });
  expect(await client.errorCode("createChat", { channel: session, chat: "ahp-chat:/uuid" })).toBe(-32603);
  expect(await client.result("createChat", { channel: session, chat: chatUri("two", session) })).toBeNull();
});

test("initial subscriptions to what isn't loaded get actions, but no snapshot", async () => {
  const { host, clock, open } = startHost({ habits });
  const { session, chat } = host.addSession();
  const client = await open();
  const hello = { clientId: "one", protocolVersions: ["0.9.0"], initialSubscriptions: [ROOT_URI, session, chat] };
  expect((await client.result("initialize", hello)).snapshots).toMatchObject([{ resource: ROOT_URI }]);
  host.emit(session, { type: "session/titleChanged", title: "New" });
  await clock.settle();
  expect(client.actions(session)).toHaveLength(1);
});

test("validation is thin, and some actions get no answer", async () => {
  const { client, session, chat } = await startChat({ habits });
  expect(await client.dispatch(chat, { type: "chat/nope" })).not.toHaveProperty("rejectionReason");
  expect(await client.dispatch(session, { type: "chat/truncated" })).toBeUndefined();
  expect(await client.dispatch(ROOT_URI, { type: "root/agentsChanged", agents: [] })).toBeUndefined();
  expect(await client.dispatch(chat, { type: "chat/workingDirectorySet", directory: "x" })).toHaveProperty(
    "rejectionReason",
  );
});

test("a turn over an active one destroys it, and a repeated one runs twice", async () => {
  const { host, client, chat } = await startChat({ habits });
  await client.prompt(chat, "approval", "lost");
  await client.prompt(chat, "Hi");
  await client.prompt(chat, "Hi");
  expect(host.stateOf(chat).turns.map(({ id }) => id)).toEqual(["t1", "t1"]);
});

test("the session hears first, text starts inside its part, and a call is readied twice", async () => {
  const { client, chat } = await startChat({ habits });
  await client.prompt(chat, "approval");
  expect(
    client
      .notifications("action")
      .slice(0, 3)
      .map(({ action }) => action),
  ).toMatchObject([
    { type: "session/chatUpdated", changes: { status: 8 } },
    { type: "chat/turnStarted" },
    { type: "chat/responsePart", part: { content: "This " } },
  ]);
  const readies = client.actions(chat).filter(({ type }) => type === "chat/toolCallReady");
  expect(readies.map(({ confirmed }) => confirmed)).toEqual(["not-needed", undefined]);
});

test("views and paging are ignored", async () => {
  const { host, client, chat } = await startChat({ habits, pageSize: 1 }, { turns: finishedTurns(3) });
  host.addSession();
  expect((await client.subscribe(chat, { turns: 1 })).turns).toHaveLength(3);
  expect((await client.result("listSessions", { limit: 1 })).items).toHaveLength(2);
});

test("disposal says nothing on the channels, and succeeds for what is unknown", async () => {
  const { client, session } = await startChat({ habits });
  await client.result("disposeSession", { channel: session });
  await client.result("disposeSession", { channel: session });
  expect(client.notifications("action")).toEqual([]);
  expect(client.notifications("root/sessionRemoved")).toHaveLength(1);
});

test("a !command needs no token, leaves a terminal, and is lost in a restart", async () => {
  const { host, client, chat, lastTurn, lastCall } = await startChat({
    habits,
    providerStatus: "authenticationRequired",
  });
  await client.prompt(chat, "!echo hello");
  expect(lastCall()).toMatchObject({ success: true, content: [{ type: "terminal" }, { text: "hello" }] });
  await client.prompt(chat, "!false", "t2");
  expect([lastTurn().state, lastCall().success, textOf(lastTurn())]).toEqual(["complete", false, ""]);
  expect(host.stateOf(ROOT_URI).terminals).toHaveLength(2);
  host.restart();
  expect(host.stateOf(chat).turns).toEqual([]);
});

test("only the newer of two sockets with one client id hears, and requests name no channel", async () => {
  const { host, client, session, join } = await startChat({ habits });
  const newer = await join("one", [session]);
  await client.dispatch(session, { type: "session/titleChanged", title: "New" });
  expect([client.actions(session).length, newer.actions(session).length]).toEqual([0, 1]);
  const answer = host.request("resourceList", { uri: "file:///" });
  await newer.send({ id: 1, result: { entries: [] } });
  expect([await answer, newer.notifications("resourceList")]).toEqual([{ entries: [] }, [{ uri: "file:///" }]]);
});

test("a handshake that arrives late takes the actions, and what the other socket misses is never sent", async () => {
  const { host, clock, open, join } = startHost({ habits, silentLosses: true });
  const { session } = host.addSession();
  const stalled = await open();
  const current = await join("one", [session]);
  const rename = (title) => host.emit(session, { type: "session/titleChanged", title });
  const titlesOf = (client) => client.actions(session).map(({ title }) => title);
  await stalled.result("reconnect", { clientId: "one", lastSeenServerSeq: 0, subscriptions: [session] });
  rename("Missed");
  expect((await current.result("listSessions")).items).toMatchObject([{ title: "Missed" }]);
  await stalled.transport.close();
  await clock.settle();
  rename("Heard");
  await clock.settle();
  expect({ stalled: titlesOf(stalled), current: titlesOf(current) }).toEqual({
    stalled: ["Missed"],
    current: ["Heard"],
  });
});

test("after a restart, no removal is announced until some client has listed the sessions", async () => {
  const { host, clock, join } = startHost({ habits, silentLosses: true });
  const [unheard, heard] = [host.addSession().session, host.addSession().session];
  host.restart();
  const watcher = await join("one", [ROOT_URI]);
  host.disposeSession(unheard);
  await (await join("two")).result("listSessions");
  host.disposeSession(heard);
  await clock.settle();
  expect(watcher.notifications("root/sessionRemoved")).toMatchObject([{ session: heard }]);
});

test("a title sent on a chat's channel is echoed, and renames the chat in its session", async () => {
  const { host, client, session, chat } = await startChat({ habits }, { title: "Old" });
  expect(await client.dispatch(chat, { type: "session/titleChanged", title: "New" })).toMatchObject({ channel: chat });
  expect(host.stateOf(session)).toMatchObject({ title: "Old", chats: [{ title: "New" }] });
});

test("a rebuilt message has lost its _meta", async () => {
  const turns = finishedTurns(1).map((turn) => ({ ...turn, message: { ...turn.message, _meta: { mine: 1 } } }));
  const { host, chat } = await startChat({ habits }, { turns });
  host.rebuildChat(chat);
  expect(host.stateOf(chat).turns[0].message).toEqual(finishedTurns(1)[0].message);
});
