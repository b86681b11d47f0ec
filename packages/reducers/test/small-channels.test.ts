import { describe, expect, test } from "vitest";
import { act, ids, reduce, withIds } from "./support.js";

describe("the root", () => {
  const on = act("root");

  test("takes agents, terminals and the session count whole", () => {
    const state = reduce(
      { agents: ["old"] },
      on("agentsChanged", { agents: ["new"] }),
      on("terminalsChanged", { terminals: [] }),
      on("activeSessionsChanged", { activeSessions: 0 }),
    );
    expect(state).toStrictEqual({ agents: ["new"], terminals: [], activeSessions: 0 });
  });

  test("replaces its configuration on request, and treats __proto__ and null as data", () => {
    const config = JSON.parse('{"__proto__":{"a":1},"b":null}');
    const state = reduce({ config: { values: { old: 1 } } }, on("configChanged", { config, replace: true }));
    expect(Object.entries(state.config.values)).toEqual(Object.entries(config));
  });
});

describe("a changeset", () => {
  const on = act("changeset");
  const error = { message: "no" };
  const state = { status: "ready", files: withIds("a", "b"), operations: [{ id: "o", status: "idle" }] };

  test("holds an error only while its status is error, as do its operations", () => {
    const report = (status) => [
      on("statusChanged", { status, error }),
      on("operationStatusChanged", { operationId: "o", status, error }),
    ];
    expect(reduce(state, ...report("error"))).toMatchObject({ error, operations: [{ status: "error", error }] });
    expect(reduce(state, ...report("error"), ...report("idle"))).toStrictEqual({ ...state, status: "idle" });
  });

  test("sets, removes and clears files", () => {
    const next = reduce(state, on("fileSet", { file: { id: "c" } }), on("fileRemoved", { fileId: "a" }));
    expect(ids(next.files)).toEqual(["b", "c"]);
    const cleared = reduce(next, on("cleared"));
    expect(cleared).toStrictEqual({ ...state, files: [] });
    expect(reduce(cleared, on("cleared"))).toBe(cleared);
  });

  test("writes out a review mark of false, once", () => {
    const review = on("filesReviewChanged", { files: ["b", "x"], reviewed: false });
    const next = reduce(state, review);
    expect(next.files).toStrictEqual([{ id: "a" }, { id: "b", reviewed: false }]);
    expect(reduce(next, review)).toBe(next);
  });

  test("keeps its operations through new content, unless they are replaced", () => {
    expect(reduce(state, on("contentChanged", { files: [] }))).toStrictEqual({ ...state, files: [] });
    expect(reduce(state, on("contentChanged", { files: [], operations: [] })).operations).toEqual([]);
    expect(reduce(state, on("operationsChanged"))).not.toHaveProperty("operations");
  });
});

describe("an annotation", () => {
  const on = act("annotations", { annotationId: "a" });
  const annotation = { id: "a", resource: "file:///x", resolved: true, entries: [] };
  const state = reduce({ annotations: [] }, on("set", { annotation }));

  test("is updated only in the fields given", () => {
    expect(reduce(state, on("updated", { resolved: false })).annotations).toEqual([{ ...annotation, resolved: false }]);
  });

  test("outlives its last entry, until it is removed", () => {
    const commented = reduce(state, on("entrySet", { entry: { id: "e" } }));
    expect(ids(commented.annotations[0].entries)).toEqual(["e"]);
    expect(reduce(commented, on("entryRemoved", { entryId: "e" }))).toStrictEqual(state);
    expect(reduce(commented, on("removed"))).toEqual({ annotations: [] });
  });
});

describe("automations", () => {
  const [on, onRun] = [act("automation", { resource: "a" }), act("automationRun")];

  test("change when the host says so, not when a client asks", () => {
    const state = reduce({ entries: [] }, on("set", { automation: { resource: "a" } }));
    expect(state.entries).toEqual([{ resource: "a" }]);
    expect(reduce(state, on("createRequested"), on("updateRequested"))).toBe(state);
    expect(reduce(state, on("removed")).entries).toEqual([]);
  });

  test("a run lists each session once, and loses its primary one with it", () => {
    const [add, remove] = ["Set", "Removed"].map((verb) => (session) => onRun(`session${verb}`, { session }));
    const primary = onRun("primarySessionChanged", { primarySession: "a" });
    const state = reduce({ sessions: [] }, add("a"), add("b"), add("a"), primary);
    expect(reduce(state, remove("x"), onRun("cancelRequested"))).toBe(state);
    expect(reduce(state, remove("b"))).toStrictEqual({ sessions: ["a"], primarySession: "a" });
    expect(reduce(state, remove("a"))).toStrictEqual({ sessions: ["b"] });
  });

  test("a run takes any lifecycle", () => {
    const lifecycle = { status: "running" };
    expect(reduce({ lifecycle: { status: "failed" } }, onRun("lifecycleChanged", { lifecycle }))).toEqual({
      lifecycle,
    });
  });
});

test("a canvas is replaced whole, but never by nothing", () => {
  const [state, canvas] = [{ instanceId: "i", url: "old" }, { instanceId: "i" }];
  expect(reduce(state, { type: "canvas/stateChanged", canvas })).toBe(canvas);
  expect(reduce(state, { type: "canvas/stateChanged" })).toBe(state);
});

test("a watch is unchanged by what it sees", () => {
  const state = { root: "file:///", recursive: true };
  expect(reduce(state, { type: "resourceWatch/changed", changes: { items: [] } })).toBe(state);
});
