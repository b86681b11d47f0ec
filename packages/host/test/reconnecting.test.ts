import { ROOT_URI, SessionStatus } from "@ahp/abstractions";
import { memoryStore } from "@ahp/host";
import { expect, test } from "vitest";
import { faultyStore, puppet, setup } from "./support.js";

/** A client that has lost its connection, and another that carries on. */
async function afterACut(options = {}) {
  const world = setup(options);
  const [away, other] = [await world.raw(), await world.raw()];
  const uris = await other.open();
  await away.join(uris);
  await away.transport.close();
  return { ...world, ...uris, away, other, ...world.redial(away) };
}

test("what was missed is replayed, even to a reconnect that names no channel", async () => {
  const { other, chat, client, reconnect } = await afterACut();
  await other.start(chat, "While you were out");
  expect((await reconnect({ channel: undefined })).result).toMatchObject({ type: "replay", missing: [] });
  expect(client.state(chat).turns).toHaveLength(1);
  await client.expectInStep();
});

test.each([
  ["actions", { maxReplayActions: 3 }],
  ["bytes", { maxReplayBytes: 500 }],
])("a gap of more %s than are kept gets snapshots", async (_, limits) => {
  const { other, chat, client, reconnect } = await afterACut({ limits });
  await other.start(chat, "While you were out");
  expect((await reconnect()).result.type).toBe("snapshot");
  expect(client.state(chat)).toEqual(other.state(chat));
});

test.each([
  ["the future", (cursor) => cursor + 1_000],
  ["before this run", () => 0],
])("a cursor from %s gets snapshots", async (_, cursorOf) => {
  const { away, reconnect } = await afterACut();
  expect((await reconnect({ lastSeenServerSeq: cursorOf(away.cursor) })).result.type).toBe("snapshot");
});

test("a session that has been disposed of is missing", async () => {
  const { other, session, chat, reconnect } = await afterACut();
  await other.request("disposeSession", { channel: session });
  expect((await reconnect()).result).toMatchObject({ type: "replay", missing: [session, chat] });
});

test("a session that has been replaced at its URI is never replayed, even if the first answer was lost", async () => {
  const { other, away, session, redial, reconnect } = await afterACut();
  await other.request("disposeSession", { channel: session });
  await other.open({ channel: session });
  expect((await reconnect()).result.type).toBe("snapshot");
  expect((await redial(away).reconnect()).result.type).toBe("snapshot");
});

test("a subscriber with a view gets that view again", async () => {
  const { raw, redial } = setup();
  const away = await raw();
  const { chat } = await away.open();
  for (const prompt of "123") await away.start(chat, prompt);
  await away.subscribe(chat, { view: { turns: 1 } });
  const { client, reconnect } = redial(away);
  expect((await reconnect()).result.type).toBe("snapshot");
  expect(client.state(chat).turns).toHaveLength(1);
  expect(away.isClosed).toBe(true);
});

test("a rejection is replayed to its sender alone", async () => {
  const { raw, redial } = setup();
  const [sender, other] = [await raw(), await raw()];
  const uris = await sender.open();
  await other.join(uris);
  const [first, second] = [redial(sender), redial(other)];
  await sender.dispatch(uris.chat, { type: "chat/turnCancelled", turnId: "none", duration: 0 });
  expect((await first.reconnect()).result.actions).toMatchObject([{ rejectionReason: "That turn is not active." }]);
  expect((await second.reconnect()).result.actions).toEqual([]);
  expect(other.envelopes).toEqual([]);
});

test("a client keeps its tools if it comes back in time, and loses them in a session that it no longer names", async () => {
  const { raw, redial, clock } = setup();
  const [away, other] = [await raw(), await raw()];
  const activeClient = { clientId: away.clientId, tools: [{ name: "look" }] };
  const [kept, dropped] = [await away.open({ activeClient }), await away.open({ activeClient })];
  for (const uris of [kept, dropped]) await other.join(uris);
  await away.transport.close();
  await clock.advance(20_000);
  const { client, reconnect } = redial(away);
  await reconnect({ subscriptions: [kept.session] });
  await clock.advance(60_000);
  const counts = () => [kept, dropped].map(({ session }) => other.state(session).activeClients.length);
  expect(counts()).toEqual([1, 0]);
  client.send({ method: "unsubscribe", params: { channel: kept.session } });
  await clock.settle();
  expect(counts()).toEqual([0, 0]);
});

test("after a restart, reconnect is refused, and initialize works on the same connection", async () => {
  const store = memoryStore();
  const { away, host, session } = await afterACut({ store });
  await host.close();
  const world = setup({ store });
  const { client, reconnect } = world.redial(away);
  expect((await reconnect()).error.code).toBe(-32008);
  const { snapshots } = await client.initialize({ initialSubscriptions: [ROOT_URI, session, "a:/gone"] });
  expect(snapshots.map(({ resource }) => resource)).toEqual([ROOT_URI, session]);
  expect((await world.redial(away).reconnect()).result.type).toBe("snapshot");
});

test("a handshake that was held up doesn't displace the connection that its client has made since", async () => {
  const { away, redial, client, reconnect } = await afterACut();
  const later = redial(away);
  await later.reconnect();
  expect((await reconnect()).error.code).toBe(-32011);
  await expect(client.initialize()).rejects.toThrow(/newer connection/);
  expect(await later.client.request("listSessions")).toMatchObject({ items: [{}] });
});

test("only ping comes before the handshake, which happens once", async () => {
  const client = setup().dial();
  expect(await client.request("ping")).toBeNull();
  expect(await client.codeOf("listSessions")).toBe(-32600);
  await client.initialize();
  await expect(client.initialize()).rejects.toThrow(/already finished/);
});

const WINDOW = { name: "vscode-editor-window", version: "0.9.0" };

/** The rows that a client would hold if it had only these notifications to go by. */
function rowsFrom(...clients) {
  const rows = {};
  for (const { method, params } of clients.flatMap(({ frames }) => frames)) {
    if (method === "root/sessionAdded") rows[params.summary.resource] ??= params.summary;
    if (method === "root/sessionSummaryChanged") rows[params.session] = { ...rows[params.session], ...params.changes };
    if (method === "root/sessionRemoved") delete rows[params.session];
  }
  return rows;
}

const listedBy = async (client) =>
  Object.fromEntries((await client.request("listSessions")).items.map((row) => [row.resource, row]));

test("a window, which never lists again, is told what it missed of the sessions that it may list", async () => {
  const { raw, redial, settle } = setup({
    authorize: ({ principal, session }) => !session || session.owner === principal,
  });
  const [window, other, stranger] = [await raw(WINDOW), await raw(), await raw({ principal: "bob" })];
  const [renamed, removed] = [await other.open(), await other.open()];
  await window.transport.close();
  await other.dispatch(renamed.session, { type: "session/titleChanged", title: "New" });
  await other.request("disposeSession", { channel: removed.session });
  await other.open();
  await stranger.open();
  const { client, reconnect } = redial(window);
  await reconnect();
  await settle();
  expect(Object.keys(rowsFrom(window, client))).toHaveLength(2);
  expect(rowsFrom(window, client)).toEqual(await listedBy(client));
});

test("after a crash, a window's row of a running turn stops spinning", async () => {
  const store = faultyStore();
  const { raw } = setup({ store, agent: puppet().agent });
  const [window, other] = [await raw(WINDOW), await raw()];
  const { session, chat } = await other.open();
  await other.start(chat, "Go");
  const restarted = setup({ store: store.afterCrash() });
  const { client, reconnect } = restarted.redial(window, WINDOW);
  await reconnect();
  await client.initialize();
  await restarted.settle();
  const statuses = [rowsFrom(window), rowsFrom(window, client)].map((rows) => rows[session].status);
  expect(statuses).toEqual([SessionStatus.InProgress, SessionStatus.Error]);
});

test("a client that held only the newest turns gets a snapshot again if its first one was lost", async () => {
  const { raw, redial } = setup();
  const [writer, reader] = [await raw(), await raw()];
  const { chat } = await writer.open();
  const { turnId } = (await writer.start(chat, "First")).action;
  for (const text of ["Second", "Third"]) await writer.start(chat, text);
  await reader.subscribe(chat, { view: { turns: 1 } });
  await reader.transport.close();
  await writer.dispatch(chat, { type: "chat/truncated", turnId });
  await redial(reader).reconnect();
  // The second attempt starts from the same state and cursor, as if the first had never been answered.
  const { client, reconnect } = redial(reader);
  await reconnect();
  expect(client.state(chat).turns).toMatchObject([{ id: turnId }]);
});
