import { describe, expect, test } from "vitest";
import { act, reduce, session } from "./support.js";

const on = act("session");
const chats = (...resources) => resources.map((resource) => ({ resource, title: resource }));

test.each([
  [on("ready"), { lifecycle: "ready" }],
  [on("creationFailed", { error: { message: "no" } }), { lifecycle: "failed", creationError: { message: "no" } }],
  [on("titleChanged", { title: "" }), { title: "" }],
  [on("defaultChatChanged", { defaultChat: "x" }), { defaultChat: "x" }],
  [on("activityChanged", { activity: "thinking" }), { activity: "thinking" }],
  [on("changesetsChanged", { changesets: [] }), { changesets: [] }],
  [on("metaChanged", { _meta: { a: null } }), { _meta: { a: null } }],
  [on("serverToolsChanged", { tools: [] }), { serverTools: [] }],
  [on("customizationsChanged", { customizations: [] }), { customizations: [] }],
  [on("isReadChanged", { isRead: true }), { status: 33 }],
  [on("isArchivedChanged", { isArchived: true }), { status: 65 }],
])("$type changes only its own fields", (action, fields) => {
  expect(reduce(session(), action)).toStrictEqual(session(fields));
});

test("a field that the action leaves out is removed", () => {
  expect(reduce(session({ activity: "x" }), on("activityChanged"))).toStrictEqual(session());
});

test("status stays unsigned and keeps bits that it does not know", () => {
  expect(reduce(session({ status: 2 ** 31 + 33 }), on("isReadChanged", { isRead: false })).status).toBe(2 ** 31 + 1);
});

test("configuration merges one level deep, and only where there is one", () => {
  const action = on("configChanged", { config: { a: { y: 2 } } });
  const configured = session({ config: { schema: {}, values: { a: { x: 1 }, b: 1 } } });
  expect(reduce(configured, action).config).toEqual({ schema: {}, values: { a: { y: 2 }, b: 1 } });
  expect(reduce(session(), action)).toStrictEqual(session());
});

test("an active client is replaced in place, and removed", () => {
  const set = (clientId, tools) => on("activeClientSet", { activeClient: { clientId, tools } });
  const state = reduce(session(), set("a", []), set("b", []), set("a", ["t"]));
  expect(state.activeClients.map(({ tools }) => tools)).toEqual([["t"], []]);
  expect(reduce(state, on("activeClientRemoved", { clientId: "a" })).activeClients).toEqual([state.activeClients[1]]);
});

describe("chats", () => {
  const state = session({ chats: chats("a", "b"), defaultChat: "a" });

  test("are added, and updated but never renamed", () => {
    const next = reduce(
      state,
      on("chatAdded", { summary: { resource: "c" } }),
      on("chatUpdated", { chat: "b", changes: { resource: "z", title: "B" } }),
    );
    expect(next.chats).toEqual([state.chats[0], { resource: "b", title: "B" }, { resource: "c" }]);
    expect(next.chats[0]).toBe(state.chats[0]);
  });

  test("take the default with them only if it is theirs and they were listed", () => {
    expect(reduce(state, on("chatRemoved", { chat: "a" }))).toStrictEqual(session({ chats: chats("b") }));
    expect(reduce(state, on("chatRemoved", { chat: "b" })).defaultChat).toBe("a");
    const unlisted = session({ defaultChat: "a" });
    expect(reduce(unlisted, on("chatRemoved", { chat: "a" }))).toBe(unlisted);
  });

  test("are reordered", () => {
    expect(reduce(state, on("chatsReordered", { chats: ["b", "a"] })).chats).toEqual(chats("b", "a"));
  });

  test.each(["b", "bb", "bx", "bax", "baa"])("ignore the order %j, which is no permutation", (order) => {
    expect(reduce(state, on("chatsReordered", { chats: [...order] }))).toBe(state);
  });
});

test.each([
  ["Set", { directory: "d" }, "abcd"],
  ["Set", { directory: "b" }, "abc"],
  ["Set", {}, "abc"],
  ["Removed", { directory: "b" }, "ac"],
  ["Replaced", { directory: "b", replacement: "x" }, "axc"],
  ["Replaced", { directory: "b", replacement: "a" }, "ac"],
  ["Replaced", { directory: "a", replacement: "c" }, "cb"],
  ["Replaced", { directory: "x", replacement: "a" }, "abc"],
  ["Replaced", { directory: "a" }, "abc"],
])("workingDirectory%s %j turns abc into %s", (verb, fields, expected) => {
  const state = reduce(session({ workingDirectories: [..."abc"] }), on(`workingDirectory${verb}`, fields));
  expect(state.workingDirectories).toStrictEqual([...expected]);
});

describe("input", () => {
  const need = (id, kind) => on("inputNeededSet", { request: { id, kind } });

  test("from the user raises the status, which then falls to in progress", () => {
    const waiting = reduce(session({ status: 33 }), need("q", "chatInput"));
    expect(waiting.status).toBe(32 + 24);
    expect(reduce(waiting, on("inputNeededRemoved", { id: "other" }))).toBe(waiting);
    expect(reduce(waiting, on("inputNeededRemoved", { id: "q" }))).toStrictEqual(session({ status: 32 + 8 }));
  });

  test("from a client's tool leaves the status alone", () => {
    expect(reduce(session(), need("q", "toolClientExecution")).status).toBe(1);
  });
});

describe("customizations", () => {
  const server = (fields) => ({ id: "s", type: "mcpServer", state: { kind: "ready" }, ...fields });
  const plugin = (id, ...children) => ({ id, type: "plugin", children });
  const skill = { id: "k", type: "skill" };
  const after = (customizations, ...actions) => reduce(session({ customizations }), ...actions).customizations;
  const off = [{ kind: "session", enabled: false }];
  const toggle = (id, enablement) => on("customizationToggled", { id, enablement });

  test("are upserted at the top level only", () => {
    expect(after([plugin("p", skill)], on("customizationUpdated", { customization: skill }))[1]).toBe(skill);
  });

  test("plugins and servers store decisions, and lose the field when there are none", () => {
    expect(after([server()], toggle("s", off))).toEqual([server({ enablement: off })]);
    expect(after([plugin("p")], toggle("p", off), toggle("p", []))).toStrictEqual([plugin("p")]);
  });

  test("others take the first decision, in the first container only", () => {
    const list = [server(), plugin("p", skill), plugin("q", skill)];
    expect(after(list, toggle("k", off))).toEqual([server(), plugin("p", { ...skill, enabled: false }), list[2]]);
    expect(after(list, toggle("k", []))[1].children[0].enabled).toBe(true);
  });

  test("are removed from every container, unless the top level has the id", () => {
    const remove = on("customizationRemoved", { id: "k" });
    expect(after([plugin("p", skill), plugin("q", skill)], remove)).toEqual([plugin("p"), plugin("q")]);
    expect(after([plugin("p", skill), plugin("k")], remove)).toEqual([plugin("p", skill)]);
    expect(reduce(session(), remove)).toStrictEqual(session());
  });

  test.each([
    [on("mcpServerStateChanged", { state: { kind: "error" }, channel: "new" }), { kind: "error" }, { channel: "new" }],
    [on("mcpServerStartRequested"), { kind: "starting" }, {}],
    [on("mcpServerStopRequested"), { kind: "stopped" }, {}],
  ])("$type sets a server's state and channel, and skips what is no server", (action, state, channel) => {
    const list = [plugin("p", server({ channel: "old" }), skill)];
    expect(after(list, { ...action, id: "s" })).toStrictEqual([plugin("p", server({ state, ...channel }), skill)]);
    expect(after(list, { ...action, id: "k" })).toBe(list);
  });

  test("only a blocking startup is sent to the background", () => {
    const action = on("mcpServerBackgroundRequested", { id: "s" });
    const starting = (blocking) => server({ state: { kind: "starting", blocking } });
    expect(after([starting(true)], action)).toEqual([starting(false)]);
    expect(after([plugin("p", starting(true))], action)).toEqual([plugin("p", starting(false))]);
    for (const list of [[starting(false)], [server()]]) expect(after(list, action)).toBe(list);
  });
});
