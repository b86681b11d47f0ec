import { createSession, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { MODEL_ID } from "../src/index.js";
import { connectTo, failure, until, untilStatus } from "./support/client.js";
import { expectFresh } from "./support/fresh-snapshot.js";
import { newSession, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();
const gone = { status: "ended", problem: { code: "NotFound" } };

test("a dispatch shows at once, and reaches another client", async () => {
  const { session, expectAllFresh } = await newSession(vscode);
  const other = (await connectTo(vscode.url)).host.channel("session", session.uri);
  unwrap(await other.ready());

  const outcome = session.channel.dispatch({ type: "session/titleChanged", title: "Renamed" });
  expect(session.getSnapshot().state.title).toBe("Renamed");
  unwrap(await outcome);
  await until(other, ({ state }) => state.title === "Renamed");
  await expectAllFresh();
});

test("a rejected dispatch is rolled back, and another client never applies it", async () => {
  const { chat, expectAllFresh } = await newSession(vscode);
  const { host: otherHost } = await connectTo(vscode.url);
  const other = otherHost.channel("chat", chat.uri);
  unwrap(await other.ready());

  const directory = "file:///elsewhere";
  const outcome = chat.channel.dispatch({ type: "chat/workingDirectorySet", directory });
  expect(chat.getSnapshot().state.workingDirectories).toContain(directory);
  expect(await outcome).toMatchObject(failure("PolicyRejected"));
  expect(chat.getSnapshot().state.workingDirectories ?? []).not.toContain(directory);
  await expectAllFresh();
  await expectFresh(vscode.url, otherHost, other);
});

test("a session that another client disposes of ends, with its chat, and cannot be joined", async () => {
  const { session, chat, send } = await newSession(vscode);
  unwrap(await send("Hello").wait());
  const { host: other } = await connectTo(vscode.url);

  unwrap(await other.request("disposeSession", { channel: session.uri }));
  expect(await untilStatus(session, "ended")).toMatchObject(gone);
  expect(await untilStatus(chat, "ended")).toMatchObject(gone);
  const unknown = failure("NotFound", { rpc: { code: -32001 } });
  expect(await other.channel("session", session.uri).ready()).toMatchObject(unknown);
  expect(await other.channel("chat", chat.uri).ready()).toMatchObject(unknown);
});

// VS Code announces neither the creation nor the disposal of a session that has had no model turn.
test("an unused session ends when this client disposes of it", async () => {
  const { host, session, chat } = await newSession(vscode);
  unwrap(await host.request("disposeSession", { channel: session.uri }));
  expect(await untilStatus(session, "ended")).toMatchObject(gone);
  expect(await untilStatus(chat, "ended")).toMatchObject(gone);
});

test("an unused session that another client disposed of ends at its next snapshot", async () => {
  const { session, chat } = await newSession(vscode);
  const { host: other } = await connectTo(vscode.url);
  unwrap(await other.request("disposeSession", { channel: session.uri }));
  expect(await session.channel.refresh()).toMatchObject(failure("NotFound"));
  expect(await untilStatus(session, "ended")).toMatchObject(gone);
  expect(await untilStatus(chat, "ended")).toMatchObject(gone);
});

test("a prompt to an unused session that another client disposed of fails", async () => {
  const { session, send } = await newSession(vscode);
  const { host: other } = await connectTo(vscode.url);
  unwrap(await other.request("disposeSession", { channel: session.uri }));
  expect(await send("Hello").wait()).toMatchObject(failure("PolicyRejected"));
});

test("a chat that another client disposes of ends, and its session lives on", async () => {
  const { session, send, expectAllFresh } = await newSession(vscode);
  unwrap(await send("Hello").wait());
  const second = unwrap(await session.createChat());
  const { host: other } = await connectTo(vscode.url);

  unwrap(await other.request("disposeChat", { channel: second.uri }));
  expect(await untilStatus(second, "ended")).toMatchObject(gone);
  await expectAllFresh();
});

test("the catalogue lists earlier sessions, and follows another client's additions, titles and removals", async () => {
  const earlier = await newSession(vscode);
  unwrap(await earlier.send("Hello").wait());
  const { host } = await connectTo(vscode.url);
  const entry = ({ state }, { uri }) => state?.find(({ resource }) => resource === uri);
  expect(entry(await untilStatus(host.sessions, "live"), earlier.session)).toBeDefined();

  const later = unwrap(await createSession(earlier.host, { workingDirectories: [earlier.folder.uri] }));
  unwrap(await later.chat.send("Hello", { model: MODEL_ID }).wait());
  await until(host.sessions, (sessions) => entry(sessions, later));
  unwrap(await later.rename("Listed"));
  await until(host.sessions, (sessions) => entry(sessions, later).title === "Listed");
  unwrap(await later.delete());
  const { state } = await until(host.sessions, (sessions) => !entry(sessions, later));

  const uris = (summaries) => summaries.map(({ resource }) => resource).sort();
  expect(uris(state)).toEqual(uris(unwrap(await host.request("listSessions", {})).items));
});
