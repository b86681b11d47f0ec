import { chatReducer, reducers, reducersFor } from "@ahp/reducers";
import { describe, expect, test } from "vitest";
import { act, busyChat, chat, deepFreeze, ids, message, START, session } from "./support.js";

const on = act("chat");
const under =
  (version) =>
  (state, ...actions) =>
    actions.reduce(
      (current, action) => reducersFor(version)[action.type.split("/")[0]](deepFreeze(current), deepFreeze(action)),
      state,
    );

const steering = (id, text = id) => ({ id, kind: "steering", message: message(text) });
const queued = (id, text = id) => ({ id, kind: "queued", message: message(text) });
const unmarked = (id) => ({ id, message: message(id) });
const set = (pending) => on("pendingMessageSet", pending);
const remove = ({ id, kind }) => on("pendingMessageRemoved", { id, kind });
const start = (queuedMessageId) =>
  on("turnStarted", { turnId: "t", startedAt: START, message: message(), queuedMessageId });
const pendingOf = ({ steeringMessage, queuedMessages }) => ({ steeringMessage, queuedMessages });

test.each(["0.9.0", "0.10.0", "1.0.0", "1.0.7", "", "next", "1.x"])("%j has the rules of `reducers`", (version) => {
  expect(reducersFor(version)).toBe(reducers);
});

test.each(["1.1.0", "1.1.3", "1.2.0", "1.10.0", "2.0.0", "1.2.0-beta.1"])("%s has the rules of 1.1.0", (version) => {
  expect(reducersFor(version)).toBe(reducersFor("1.1.0"));
  expect(under(version)(chat(), set(queued("a"))).queuedMessages).toEqual([queued("a")]);
});

test("before 1.1.0, a second steering message replaces the first, and no message has a kind", () => {
  const actions = [steering("a"), steering("b"), queued("b")].map(set);
  expect(actions.reduce(chatReducer, chat())).toStrictEqual(
    chat({ steeringMessage: unmarked("b"), queuedMessages: [unmarked("b")] }),
  );
});

describe("from 1.1.0", () => {
  const reduce = under("1.1.0");

  test("both kinds share one list, and the slot repeats the latest steering message", () => {
    expect(pendingOf(reduce(chat(), ...[steering("a"), queued("b"), steering("c")].map(set)))).toEqual({
      steeringMessage: steering("c"),
      queuedMessages: [steering("a"), queued("b"), steering("c")],
    });
  });

  test("a message that changes kind keeps its place, and leaves the slot", () => {
    expect(reduce(chat(), ...[steering("a"), queued("b"), queued("a")].map(set))).toStrictEqual(
      chat({ queuedMessages: [queued("a"), queued("b")] }),
    );
  });

  test("no older message takes the place of one that is removed", () => {
    expect(reduce(chat(), set(steering("a")), set(steering("b")), remove(steering("b")))).toStrictEqual(
      chat({ queuedMessages: [steering("a")] }),
    );
  });

  test("a removal must name the message's kind, which is queued if it has none", () => {
    const state = chat({ steeringMessage: steering("a"), queuedMessages: [steering("a"), unmarked("b")] });
    expect(reduce(state, remove(queued("a")), remove(steering("b")))).toBe(state);
    expect(reduce(state, remove(steering("a")), remove(queued("b")))).toStrictEqual(chat());
  });

  test("reordering covers both kinds, and leaves the slot alone", () => {
    const reorder = on("queuedMessagesReordered", { order: ["c", "b"] });
    const state = reduce(chat(), ...[steering("a"), queued("b"), steering("c")].map(set), reorder);
    expect(ids(state.queuedMessages)).toEqual(["c", "b", "a"]);
    expect(state.steeringMessage).toEqual(steering("c"));
  });

  test("a turn takes the message that it names, even by an empty id", () => {
    expect(pendingOf(reduce(chat(), set(steering("")), start("")))).toEqual({});
    expect(ids(reduce(chat(), set(queued("")), start(undefined)).queuedMessages)).toEqual([""]);
    expect(ids(under("1.0.0")(chat(), set(queued("")), start("")).queuedMessages)).toEqual([""]);
  });
});

describe.each(["0.9.0", "0.10.0", "1.0.0", "1.1.0"])("under an agreed %s", (version) => {
  const reduce = under(version);
  const snapshot = chat({ steeringMessage: steering("a"), queuedMessages: [steering("a")] });

  test("a steering entry in a snapshot's list goes when the host removes it, or starts a turn with it", () => {
    expect(reduce(snapshot, remove(steering("a")))).toStrictEqual(chat());
    expect(reduce(chat({ queuedMessages: [steering("a")] }), remove(steering("a")))).toStrictEqual(chat());
    expect(pendingOf(reduce(snapshot, start("a")))).toEqual({});
  });

  test("a snapshot that shows one list goes on as one list", () => {
    expect(pendingOf(reduce(snapshot, set(steering("a", "edited")), set(steering("b"))))).toEqual({
      steeringMessage: steering("b"),
      queuedMessages: [steering("a", "edited"), steering("b")],
    });
  });

  const schema = { type: "object", properties: {} };

  test("a chat's config is created, merged and replaced, and keeps its schema", () => {
    const change = (config, replace) => on("configChanged", { config, replace });
    expect(reduce(chat(), change({ a: 1 }), change({ b: 2 })).config).toStrictEqual({ values: { a: 1, b: 2 } });
    const configured = chat({ config: { values: { a: 1 }, schema } });
    expect(reduce(configured, change({ b: 2 }, true)).config).toStrictEqual({ values: { b: 2 }, schema });
  });

  test("a move sets the provider and the schema, or removes them, and keeps the values", () => {
    const move = (fields) => on("moved", { session: "ahp-session:/other", ...fields });
    expect(reduce(chat(), move({ provider: "q", schema }))).toStrictEqual(
      chat({ provider: "q", config: { values: {}, schema } }),
    );
    expect(reduce(chat({ provider: "q", config: { values: { a: 1 }, schema } }), move())).toStrictEqual(
      chat({ config: { values: { a: 1 } } }),
    );
    expect(reduce(chat(), move())).toStrictEqual(chat());
  });

  test("reasoning takes each time that is given, zero included, and keeps the other", () => {
    const part = { kind: "reasoning", id: "r", content: "" };
    const think = (fields) => on("reasoning", { turnId: "t", partId: "r", content: "", ...fields });
    const state = reduce(
      busyChat([part]),
      think({ startedAt: START }),
      think({ duration: 0 }),
      think({ content: "hm" }),
    );
    expect(state.activeTurn.responseParts).toStrictEqual([{ ...part, content: "hm", startedAt: START, duration: 0 }]);
  });

  test("an approved result keeps its metadata, and a denied one doesn't", () => {
    const toolCall = { toolCallId: "c", status: "pending-result-confirmation", resultMetadata: { a: 1 } };
    const after = (approved) =>
      reduce(
        busyChat([{ kind: "toolCall", toolCall }]),
        on("toolCallResultConfirmed", { turnId: "t", toolCallId: "c", approved }),
      ).activeTurn.responseParts[0].toolCall.resultMetadata;
    expect([after(true), after(false)]).toEqual([{ a: 1 }, undefined]);
  });

  test("null removes a list of changesets or canvases", () => {
    const cleared = [on("changesetsChanged", { changesets: null }), on("canvasesChanged", { canvases: null })];
    expect(reduce(chat({ changesets: [], canvases: [] }), ...cleared)).toStrictEqual(chat());
    const action = { type: "session/changesetsChanged", changesets: null };
    expect(reduce(session({ changesets: [] }), action)).toStrictEqual(session());
  });

  test("an update can't change a chat's provider", () => {
    const update = (chat) => ({ type: "session/chatUpdated", chat, changes: { provider: "q", title: "New" } });
    const state = session({ chats: [{ resource: "a", provider: "p" }, { resource: "b" }] });
    expect(reduce(state, update("a"), update("b")).chats).toStrictEqual([
      { resource: "a", provider: "p", title: "New" },
      { resource: "b", title: "New" },
    ]);
  });

  describe("an MCP server's skill", () => {
    const skill = { type: "skill", id: "s" };
    const off = { ...skill, enabled: false };
    const server = (...children) => ({ type: "mcpServer", id: "m", children });
    const plugin = (...children) => ({ type: "plugin", id: "p", children });
    const toggle = { type: "session/customizationToggled", id: "s", enablement: [{ kind: "session", enabled: false }] };

    test.each([
      ["at the top", [server(skill)], [server(off)]],
      ["in a container", [plugin(server(skill))], [plugin(server(off))]],
      ["after its container's own children", [plugin(server(skill), skill)], [plugin(server(skill), off)]],
      ["before a later container's", [plugin(server(skill)), plugin(skill)], [plugin(server(off)), plugin(skill)]],
    ])("is toggled %s", (_where, before, after) => {
      expect(reduce(session({ customizations: before }), toggle).customizations).toStrictEqual(after);
    });

    test("can't be removed", () => {
      const state = session({ customizations: [server(skill), plugin(server(skill))] });
      expect(reduce(state, { type: "session/customizationRemoved", id: "s" })).toBe(state);
    });
  });
});

test("a malformed entry in the queue doesn't stop chatReducer from starting a turn or steering it", () => {
  const state = { ...chat(), queuedMessages: [null] };
  const steered = [start(), set(steering("a"))].reduce(chatReducer, state);
  expect(pendingOf(steered)).toEqual({ steeringMessage: unmarked("a"), queuedMessages: [null] });
  expect(chatReducer(steered, remove(steering("a")))).not.toHaveProperty("steeringMessage");
});
