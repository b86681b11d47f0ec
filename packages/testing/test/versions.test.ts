import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { ROOT_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { conformanceFiles, hasConformance } from "../../../tools/test-support/conformance.js";
import { startChat, startHost, textOf, userMessage } from "./raw-client.js";

const MODERN = ["spec", "vscode-next"];
const FILE = "file:///workspace/a.txt";
const pending = (id, kind) => ({ type: "chat/pendingMessageSet", id, kind, message: userMessage(id) });

async function answerTo(protocolVersions, options) {
  const client = await startHost(options).open();
  const { result, error } = await client.call("initialize", { clientId: "one", protocolVersions });
  return result?.protocolVersion ?? error.code;
}

test.skipIf(!hasConformance)("the protocol's negotiation table holds", async () => {
  const [neighbour] = conformanceFiles("after-2026-08-04/reducers-1.1.0");
  const table = JSON.parse(readFileSync(resolve(neighbour.path, "../../version-negotiation.json"), "utf8"));
  expect(table.length).toBeGreaterThan(0);
  for (const { offered, expected, invalid } of table) {
    expect({ offered, answer: await answerTo(offered) }).toEqual({
      offered,
      answer: invalid ? -32602 : (expected ?? -32005),
    });
  }
});

test.each([
  ["spec", ["0.9.0", "1.1.0", "1.0.0"], "1.1.0"],
  ["vscode-1.141", ["1.1.0", "1.0.0", "0.10.0", "0.9.0"], "0.10.0"],
  ["vscode-1.141", ["1.0.0", "0.9.0", "nonsense"], -32005],
  ["vscode-next", ["1.2.0", "1.1.0"], "1.2.0"],
  ["vscode-next", ["0.9.3", "0.10.0"], "0.10.0"],
  ["vscode-next", ["0.9.3", "0.10.1"], "0.9.3"],
  ["vscode-next", ["1.1.0", "nonsense"], -32602],
])("%s answers %j with %s", async (habits, offered, answer) => {
  expect(await answerTo(offered, { habits })).toBe(answer);
});

test("VS Code 1.141 names the range that it accepts", async () => {
  const client = await startHost({ habits: "vscode-1.141" }).open();
  const { error } = await client.call("initialize", { clientId: "one", protocolVersions: ["1.0.0"] });
  expect(error.data).toEqual({ supportedVersions: ["^0.10.0"] });
});

test.each(["spec", "vscode"])("with %s habits, a command whose channel is fixed may leave it out", async (habits) => {
  const { join, open } = startHost({ habits });
  await join();
  const client = await open();
  const params = { channel: undefined, clientId: "one", lastSeenServerSeq: 0, subscriptions: [] };
  expect(await client.result("reconnect", params)).toMatchObject({ type: "replay" });
  expect(await client.result("listSessions", { channel: undefined })).toEqual({ items: [] });
  expect(await client.errorCode("subscribe", { channel: undefined })).toBe(-32602);
});

describe("pending messages", () => {
  test("each version's client reduces to its own fresh snapshot, live and by replay", async () => {
    const { host, client, chat, join, rejoin } = await startChat({ script: () => [{ kind: "wait" }] });
    const older = [await join("1.0", [chat], ["1.0.0"]), await join("0.9", [chat], ["0.9.0"])];
    await client.prompt(chat, "Go");
    for (const action of [
      pending("a", "queued"),
      pending("b", "steering"),
      pending("c", "queued"),
      pending("b", "queued"),
      pending("a", "steering"),
      pending("d", "steering"),
      { type: "chat/configChanged", config: { mode: "plan" } },
      { type: "chat/isArchivedChanged", isArchived: true },
    ]) {
      await client.dispatch(chat, action);
      for (const one of [client, ...older]) expect(one.mirror("chat", chat)).toEqual(await one.subscribe(chat));
    }
    expect(host.stateOf(chat).queuedMessages.map(({ id }) => id)).toEqual(["a", "b", "c", "d"]);
    expect(older[0].mirror("chat", chat).queuedMessages).toEqual(
      ["b", "c"].map((id) => ({ id, message: userMessage(id) })),
    );
    const { result } = await rejoin(0, [chat], "0.9");
    expect(result.actions.map(({ action }) => action)).toEqual(older[1].actions(chat));
  });

  test.each([
    [{}, "Steered: aSteered: b"],
    [{ habits: "vscode-next" }, "Steered: aSteered: b"],
    [{ protocolVersions: ["1.0.0"] }, "Steered: b"],
    [{ habits: "vscode-1.141" }, "Steered: b"],
  ])("of two steering messages, a host with %j takes %s", async (options, text) => {
    const { client, clock, chat, lastTurn } = await startChat({ script: () => [{ kind: "wait", ms: 1 }], ...options });
    await client.prompt(chat, "Go");
    for (const id of ["a", "b"]) await client.dispatch(chat, pending(id, "steering"));
    await clock.advance(1);
    expect(textOf(lastTurn()).replaceAll("\n", "")).toBe(text);
  });

  test("the next turn passes over a steering message", async () => {
    const { host, client, chat } = await startChat({ script: () => [{ kind: "wait" }] });
    host.emit(chat, pending("steer", "steering"));
    await client.dispatch(chat, pending("next", "queued"));
    expect(host.stateOf(chat).activeTurn.message.text).toBe("next");
  });

  test("a later VS Code lists steering whatever was agreed, and holds back only chat/moved", async () => {
    const { host, clock, client, session, chat, join } = await startChat({ habits: "vscode-next" });
    host.emit(chat, pending("a", "steering"));
    const older = await join("two", [chat], ["1.0.0"]);
    host.emit(chat, { type: "chat/moved", session });
    await clock.settle();
    expect(older.mirror("chat", chat).queuedMessages).toMatchObject([{ id: "a", kind: "steering" }]);
    expect({ older: older.actions(chat), newer: client.actions(chat).at(-1).type }).toEqual({
      older: [],
      newer: "chat/moved",
    });
  });
});

test("an action that the agreed version lacks is rejected", async () => {
  const { chat, join } = await startChat();
  const older = await join("two", [chat], ["0.9.0"]);
  expect((await older.dispatch(chat, { type: "chat/isReadChanged", isRead: true })).rejectionReason).toMatch("0.9.0");
});

test("a 1.0.0 host agrees to 1.1.0 without having its features", async () => {
  const { host, client, session } = await startChat({ protocolVersions: ["1.0.0"] });
  host.writeFile(FILE, "abc");
  expect(client.version).toBe("1.1.0");
  expect(client.hello).not.toHaveProperty("environment");
  expect(host.stateOf(session)).not.toHaveProperty("annotations");
  expect(await client.result("resourceRead", { uri: FILE, length: 1 })).toEqual({ data: "abc", encoding: "utf-8" });
});

describe.each(MODERN)("with %s habits", (habits) => {
  test("the handshake describes the host, and URIs are standard", async () => {
    const { client, session, chat } = await startChat({ habits });
    expect(client.hello).toMatchObject({ environment: { pathStyle: "posix" }, multipleChatProviders: {} });
    expect(client.hello._meta).toEqual(habits === "spec" ? undefined : { "vscode.agentHost": true });
    expect({ session, chat }).toEqual({ session: "ahp-session:/session-1", chat: "ahp-chat:/default-chat-1" });
    expect((await client.result("listSessions")).items[0].provider).toBe("test");
  });

  test("a range of bytes is honoured, and never cuts a character in text", async () => {
    const { host, client } = await startChat({ habits });
    host.writeFile(FILE, "aéz");
    const read = (range) => client.result("resourceRead", { uri: FILE, ...range });
    expect(await read({ position: 1, length: 2 })).toEqual({ data: "é", encoding: "utf-8", size: 4 });
    expect(await read({ length: 2 })).toEqual({ data: "YcM=", encoding: "base64", size: 4 });
    expect(await read({ position: 9 })).toMatchObject({ data: "", size: 4 });
    expect(await client.errorCode("resourceRead", { uri: FILE, position: -1 })).toBe(-32602);
  });

  test("a chat has its own title, settings and agent", async () => {
    const mode = { type: "string", title: "Mode", default: "ask", chatMutable: true };
    const sessionConfig = {
      type: "object",
      properties: { mode, fixed: { type: "string", title: "Fixed", default: "x" } },
    };
    const agents = [{ provider: "test" }, { provider: "other" }];
    const { host, client, session } = await startChat({ habits, agents, sessionConfig });
    const chat = "ahp-chat:/two";
    expect(await client.errorCode("createChat", { channel: session, chat, provider: "nobody" })).toBe(-32602);
    await client.result("createChat", { channel: session, chat, title: "Two", provider: "other" });
    expect(host.stateOf(session).chats[1]).toMatchObject({ title: "Two", provider: "other" });
    expect((await client.subscribe(chat)).config).toEqual({ values: { mode: "ask" } });
    const change = (config) => client.dispatch(chat, { type: "chat/configChanged", config });
    await change({ mode: "plan" });
    expect(host.stateOf(chat).config.values).toEqual({ mode: "plan" });
    expect("rejectionReason" in (await change({ fixed: "y" }))).toBe(habits === "spec");
  });

  test("a token with a target serves only that server of that session", async () => {
    const resource = "https://mcp.example";
    const script = () => [{ kind: "tool", name: "search", signIn: resource }];
    const { host, client, session, chat, lastCall } = await startChat({ habits, script });
    const other = host.addSession();
    for (const uri of [chat, other.chat]) await client.prompt(uri, "Go");
    const target = { kind: "mcpServer", session, customizationId: lastCall().contributor.customizationId };
    const send = (more) => client.errorCode("authenticate", { resource, token: "secret", target, ...more });
    expect(await send({ target: { ...target, session: other.session } })).toBe(-32602);
    expect(await send({ resource: "https://else.example" })).toBe(-32602);
    expect(await send({ expiresIn: 1.5 })).toBe(-32602);
    await send({ expiresIn: 60 });
    expect(lastCall().status).toBe("completed");
    expect(host.stateOf(other.session).inputNeeded).toMatchObject([{ kind: "toolAuthentication" }]);
  });

  test("annotations live where the session says, and end with it", async () => {
    const { host, client, session } = await startChat({ habits });
    const { resource } = host.stateOf(session).annotations;
    expect(resource).toBe("ahp-annotations:/session-1");
    expect(await client.subscribe(resource)).toEqual({ annotations: [] });
    expect(await client.errorCode("subscribe", { channel: `${session}/annotations` })).toBe(
      habits === "spec" ? undefined : -32001,
    );
    host.disposeSession(session);
    expect(await client.errorCode("subscribe", { channel: resource })).toBe(-32001);
  });

  test("an operation on a file that has changed since it was listed is a conflict", async () => {
    const { client, clock, session, chat } = await startChat({
      habits,
      script: () => [{ kind: "edit", uri: FILE, content: "a" }],
    });
    const channel = `${session}/changeset/uncommitted`;
    await client.prompt(chat, "Go");
    await client.subscribe(channel);
    await clock.advance(500);
    const target = { kind: "resource", resource: FILE, nonce: "older" };
    expect(
      await client.errorCode("invokeChangesetOperation", { channel, operationId: "discard-changes", target }),
    ).toBe(-32011);
  });
});

describe("a later VS Code", () => {
  const habits = "vscode-next";

  test("keeps a turn's changeset under its chat, until the session ends", async () => {
    const { host, client, clock, session, chat } = await startChat({
      habits,
      script: () => [{ kind: "edit", uri: FILE, content: "a" }],
    });
    await client.prompt(chat, "Go");
    await clock.advance(500);
    expect(host.stateOf(session).changesets.map(({ changeKind }) => changeKind)).not.toContain("turn");
    expect(client.mirror("chat", chat).changesets).toMatchObject([{ uriTemplate: `${chat}/changeset/turn/{turnId}` }]);
    const uri = `${chat}/changeset/turn/t1`;
    expect((await client.subscribe(uri)).files).toMatchObject([{ id: FILE }]);
    host.disposeSession(session);
    expect(host.stateOf(uri)).toBeUndefined();
  });

  test("pings a silent client, and hangs up on one that doesn't answer with a result", async () => {
    const { host, clock, join } = startHost({ habits });
    const clients = [await join("answers", [ROOT_URI]), await join("refuses"), await join("ignores")];
    await clock.advance(9_999);
    expect(clients[0].notifications("ping")).toEqual([]);
    await clock.advance(1);
    await clients[0].send({ id: 1, result: null });
    await clients[1].send({ id: 1, error: { code: -32601, message: "Unknown." } });
    await clock.advance(19_999);
    expect(host.connectionCount).toBe(3);
    await clock.advance(1);
    expect(clients.map(({ closed }) => closed !== undefined)).toEqual([false, true, true]);
    await host.close();
    expect(clock.pendingTimers).toBe(0);
  });
});

test.each(["spec", "vscode"])("with %s habits, an annotation may have no entries", async (habits) => {
  const { host, client, session } = await startChat({ habits });
  const channel = `${session}/annotations`;
  await client.subscribe(channel);
  await client.dispatch(channel, { type: "annotations/set", annotation: { id: "a", entries: [] } });
  expect(host.stateOf(channel).annotations).toEqual([{ id: "a", entries: [] }]);
});
