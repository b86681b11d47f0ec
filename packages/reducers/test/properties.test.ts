import { readFileSync } from "node:fs";
import { reducers, reducersFor } from "@ahp/reducers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { busyChat, deepFreeze, message, START, session, terminal } from "./support.js";

// Read from the generated types, so that a new action is covered as soon as it exists.
const wire = readFileSync(new URL("../../abstractions/src/generated/wire.ts", import.meta.url), "utf8");
const actionTypes = [...new Set(Array.from(wire.matchAll(/\btype: "(\w+\/\w+)"/g), ([, type]) => type))];

const config = { schema: {}, values: {} };
const call = (toolCallId, status) => ({
  kind: "toolCall",
  toolCall: { toolCallId, status, contributor: { kind: "mcp" } },
});
const initialStates = {
  root: { agents: [], config },
  session: session({ config }),
  chat: busyChat([{ kind: "markdown", id: "b", content: "" }, call("a", "streaming"), call("c", "running")]),
  terminal: terminal(),
  changeset: { status: "ready", files: [] },
  annotations: { annotations: [] },
  resourceWatch: { root: "a", recursive: false },
  automation: { entries: [] },
  automationRun: { sessions: [] },
  canvas: { instanceId: "a" },
};

// So few ids that actions keep hitting what earlier ones made.
const id = fc.constantFrom("a", "b", "c");
const entity = fc.record({
  id,
  resource: id,
  clientId: id,
  kind: fc.constantFrom("markdown", "reasoning", "chatInput"),
  type: fc.constantFrom("plugin", "mcpServer", "skill"),
  state: fc.constant({ kind: "starting", blocking: true }),
  entries: fc.constant([]),
  children: fc.constant([{ id: "c", type: "skill" }]),
  responseParts: fc.constant([]),
});
const fields = (names, arbitrary) => Object.fromEntries(names.split(" ").map((name) => [name, arbitrary]));
const required = {
  ...fields("id chat clientId directory replacement partId toolCallId requestId questionId commandId", id),
  ...fields("fileId operationId annotationId entryId resource session", id),
  ...fields("summary activeClient request customization part work file annotation entry automation", entity),
  ...fields("result changes config state", entity),
  ...fields("turns files enablement", fc.array(entity, { maxLength: 2 })),
  ...fields("order chats", fc.array(id, { maxLength: 3 })),
  turnId: fc.constantFrom("t", "t", "a"),
};
const optional = {
  ...fields("content data title activity queuedMessageId defaultChat primarySession toolInput", id),
  ...fields("approved isRead isArchived reviewed resolved replace requiresResultConfirmation", fc.boolean()),
  ...fields("_meta answer error usage canvas", entity),
  ...fields("duration exitCode", fc.integer()),
  ...fields("draft message", fc.constant(message())),
  operations: fc.array(entity, { maxLength: 2 }),
  startedAt: fc.constantFrom(START, "never"),
  kind: fc.constantFrom("steering", "queued"),
  status: fc.constantFrom("ready", "error"),
  confirmed: fc.constant("setting"),
};
const actionOf = (type) =>
  fc.record({ type, ...required, ...optional }, { requiredKeys: ["type", ...Object.keys(required)] });

const holds = (...property) => fc.assert(fc.property(...property), { seed: 20260301, numRuns: 40 });

test("the generated types yield every action, and every kind has a state to start from", () => {
  expect(actionTypes.length).toBeGreaterThanOrEqual(108);
  expect(Object.keys(initialStates)).toEqual(Object.keys(reducers));
});

describe.each([...Object.entries(reducers), ["chat", reducersFor("1.1.0").chat]])("the %s reducer", (kind, reducer) => {
  const own = actionTypes.filter((type) => type.startsWith(`${kind}/`));
  const history = fc.array(actionOf(fc.constantFrom(...own)), { minLength: own.length, maxLength: own.length + 2 });

  test("never mutates its inputs, and never stores undefined", () => {
    holds(history, (actions) => {
      let state = initialStates[kind];
      for (const action of actions) {
        // Modules are strict, so a write to a frozen object throws.
        state = reducer(deepFreeze(state), deepFreeze(action));
        JSON.stringify(state, (key, value) => {
          if (value === undefined || `${typeof value === "string" && value}`.includes("undefined")) {
            expect.fail(`${action.type} left ${value} in ${key}`);
          }
          return value;
        });
      }
    });
  });

  test("returns the very same state for an action that is not its own", () => {
    const foreign = fc.oneof(
      fc.constantFrom(...actionTypes.filter((type) => !own.includes(type))),
      fc.constantFrom("constructor", "__proto__", "toString", ""),
      fc.string().map((name) => `${kind}/x-${name}`),
    );
    holds(history, actionOf(foreign), (actions, action) => {
      const state = actions.reduce(reducer, initialStates[kind]);
      expect(reducer(state, action)).toBe(state);
    });
  });
});
