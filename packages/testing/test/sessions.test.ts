import { ROOT_URI } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { finishedTurns, startChat, startHost, userMessage } from "./raw-client.js";

const ids = ({ turns }) => turns.map(({ id }) => id.slice(4)).join("");

test("a session is announced when made, changed and disposed of", async () => {
  const { host, join } = startHost();
  const client = await join("one", [ROOT_URI]);
  const channel = "ahp-session:/s";
  await client.result("createSession", { channel });
  const { lifecycle, defaultChat } = await client.subscribe(channel);
  expect(lifecycle).toBe("ready");
  expect(await client.subscribe(`${channel}/annotations`)).toEqual({ annotations: [] });
  expect(await client.errorCode("createSession", { channel })).toBe(-32003);
  await client.dispatch(channel, { type: "session/titleChanged", title: "Named" });
  await client.result("disposeSession", { channel });
  expect(client.messages.filter(({ method }) => method?.startsWith("root/"))).toMatchObject([
    { method: "root/sessionAdded", params: { summary: { resource: channel, provider: "test" } } },
    { method: "root/sessionSummaryChanged", params: { changes: { title: "Named" } } },
    { method: "root/sessionRemoved", params: { session: channel } },
  ]);
  expect([channel, defaultChat, `${channel}/annotations`].filter((uri) => host.stateOf(uri))).toEqual([]);
  expect(await client.errorCode("subscribe", { channel })).toBe(-32001);
});

test("sessions are listed newest first in pages, and a removal between pages hides no other", async () => {
  const { host, join } = startHost({ pageSize: 2 });
  const added = ["a", "b", "c", "d"].map((title) => host.addSession({ title }));
  const client = await join();
  const first = await client.result("listSessions");
  host.disposeSession(added[3].session);
  const second = await client.result("listSessions", { cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ title }) => title)).toEqual(["d", "c", "b", "a"]);
  expect(second.nextCursor).toBeUndefined();
  expect(await client.errorCode("listSessions", { cursor: "junk" })).toBe(-32602);
});

test("a fork copies history, a side chat starts empty, and a first message starts a turn", async () => {
  const { host, client, session, chat } = await startChat({}, { turns: finishedTurns(3) });
  const create = (uri, params) => client.errorCode("createChat", { channel: session, chat: uri, ...params });
  await create("ahp-chat:/fork", { source: { kind: "fork", chat, turnId: "old-1" } });
  await create("ahp-chat:/side", { source: { kind: "sideChat", chat, turnId: "old-1" } });
  await create("ahp-chat:/new", { initialMessage: userMessage("Hi") });
  expect([ids(host.stateOf("ahp-chat:/fork")), ids(host.stateOf("ahp-chat:/side"))]).toEqual(["01", ""]);
  expect(host.stateOf("ahp-chat:/new").turns).toMatchObject([{ state: "complete" }]);
  expect(await create("ahp-chat:/bad", { source: { kind: "fork", chat, turnId: "none" } })).toBe(-32602);
  await client.result("disposeChat", { channel: "ahp-chat:/side" });
  const { chats } = client.mirror("session", session);
  expect(chats.map(({ resource }) => resource)).toEqual([chat, "ahp-chat:/fork", "ahp-chat:/new"]);
});

test.each([{}, { multipleChats: {} }])("an agent with the capabilities %j makes no fork", async (capabilities) => {
  const { client, session, chat } = await startChat(
    { agents: [{ provider: "p", capabilities }] },
    { turns: finishedTurns(1) },
  );
  const source = { kind: "fork", chat, turnId: "old-0" };
  expect(await client.errorCode("createChat", { channel: session, chat: "ahp-chat:/x", source })).toBe(-32602);
});

test("older turns load a page at a time, for the client that asked", async () => {
  const { host, client, chat, join } = await startChat({}, { turns: finishedTurns(5) });
  const reader = await join("two");
  expect(ids(await reader.subscribe(chat, { turns: 2 }))).toBe("34");
  const fetch = () =>
    reader.result("fetchTurns", { channel: chat, cursor: reader.mirror("chat", chat).turnsNextCursor });
  await fetch();
  expect(ids(reader.mirror("chat", chat))).toBe("1234");
  await fetch();
  expect(reader.mirror("chat", chat)).toEqual(host.stateOf(chat));
  expect(client.actions(chat)).toEqual([]);
  expect(await reader.errorCode("fetchTurns", { channel: chat, cursor: "junk" })).toBe(-32602);
});

test("a truncation first loads the turn that it names for a client that lacks it", async () => {
  const { host, client, chat, join } = await startChat({}, { turns: finishedTurns(5) });
  const reader = await join("two");
  await reader.subscribe(chat, { turns: 1 });
  await client.dispatch(chat, { type: "chat/truncated", turnId: "old-1" });
  expect([ids(host.stateOf(chat)), ids(reader.mirror("chat", chat))]).toEqual(["01", "1"]);
});
