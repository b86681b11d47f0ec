import { expect, test } from "vitest";
import { act, busyChat, chat, message, reduce } from "./support.js";

const on = act("chat");

test.each([
  ["draftChanged", { draft: message() }],
  ["activityChanged", { activity: "" }],
  ["movableChanged", { movable: false }],
  ["changesetsChanged", { changesets: [] }],
  ["canvasesChanged", { canvases: [] }],
])("%s stores even an empty value, and removes an omitted one", (name, fields) => {
  expect(reduce(chat(), on(name, fields))).toStrictEqual(chat(fields));
  expect(reduce(chat(fields), on(name))).toStrictEqual(chat());
});

test("the read and archived flags are independent", () => {
  const state = reduce(chat(), on("isReadChanged", { isRead: true }), on("isArchivedChanged", { isArchived: true }));
  expect(state).toStrictEqual(chat({ status: 97 }));
  expect(reduce(state, on("isReadChanged", { isRead: false })).status).toBe(65);
  expect(reduce(state, on("isArchivedChanged", { isArchived: false })).status).toBe(33);
});

test("working directories are a set that stays when emptied", () => {
  const [add, remove] = ["Set", "Removed"].map((verb) => on(`workingDirectory${verb}`, { directory: "a" }));
  expect(reduce(chat(), add, add).workingDirectories).toEqual(["a"]);
  expect(reduce(chat(), add, remove).workingDirectories).toEqual([]);
});

test("background work is replaced in place, outlives the turn, and leaves an empty list", () => {
  const set = (id, label) => on("backgroundWorkSet", { work: { id, label } });
  const remove = (id) => on("backgroundWorkRemoved", { id });
  const end = on("turnComplete", { turnId: "t", duration: 0 });
  const state = reduce(busyChat(), set("a", "old"), set("b", "other"), end, set("a", "new"));
  expect(state.backgroundWork.map(({ label }) => label)).toEqual(["new", "other"]);
  expect(reduce(state, remove("a"), remove("b")).backgroundWork).toEqual([]);
  expect(reduce(chat(), remove("a"))).toStrictEqual(chat());
});
