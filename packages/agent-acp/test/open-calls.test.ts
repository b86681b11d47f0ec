import { expect, test } from "vitest";
import { ToolCalls } from "../src/turn/tool-calls.js";

test("a call that has ended is not looked at again, however long the turn", () => {
  const looks = [];
  const ended = new Set();
  const calls = new ToolCalls(new Set(), ({ toolCallId: id }) => ({
    id,
    update() {},
    get isOpen() {
      looks.push(id);
      return !ended.has(id);
    },
  }));
  for (const toolCallId of ["a", "b", "c"]) calls.announce({ toolCallId });
  ended.add("a");
  expect(calls.open.map(({ id }) => id)).toEqual(["b", "c"]);

  looks.length = 0;
  expect(calls.open).toHaveLength(2);
  expect(looks).toEqual(["b", "c"]);
});
