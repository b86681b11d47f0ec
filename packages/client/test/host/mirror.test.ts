import { changesetReducer, chatReducer, terminalReducer } from "@ahp/client";
import fc from "fast-check";
import { expect, test } from "vitest";
import { reducerFor } from "../../src/channels/kinds.js";
import { Mirror } from "../../src/channels/mirror.js";
import { trimScrollback } from "../../src/channels/scrollback.js";
import { MIN_INDEXED_PARTS } from "../../src/channels/turn-run.js";
import { chatState, delta, NOON, startTurn, streamingChat, terminalState } from "../support/samples.js";

const text = fc.constantFrom("", "a", "bc", "\ud83d", "\ude00", "defghij");
const turnId = fc.constantFrom("t1", "t1", "t1", "t2");
const partId = fc.constantFrom("p", "p", "q");
const often = (arbitrary) => ({ arbitrary, weight: 8 });
const of = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });

const oddPart = fc.record(
  {
    kind: fc.constantFrom("markdown", "reasoning", "toolCall", "unheard-of"),
    id: partId,
    content: fc.constantFrom(null, 7, ["x"]),
  },
  { requiredKeys: ["kind"] },
);

const chatAction = fc.oneof(
  often(of("chat/delta", { turnId, partId, content: text })),
  often(of("chat/reasoning", { turnId, partId, content: text })),
  of("chat/responsePart", {
    turnId,
    part: fc.record({ kind: fc.constantFrom("markdown", "reasoning"), id: partId, content: text }),
  }),
  of("chat/responsePart", { turnId, part: oddPart }),
  of("chat/usage", { turnId, usage: fc.record({ outputTokens: fc.nat(9) }) }),
  of("chat/toolCallStart", { turnId, toolCallId: partId }),
  of("chat/turnComplete", { turnId, duration: fc.constant(1) }),
  turnId.map(startTurn),
);

const toolCallId = fc.constantFrom("p", "c", "d");
const onCall = (name, fields) => of(`chat/toolCall${name}`, { turnId, toolCallId, ...fields });
const maybe = (value) => fc.constantFrom(value, undefined);

const turnAction = fc.oneof(
  often(onCall("Start", { contributor: fc.constant({ kind: "mcp" }) })),
  often(onCall("Ready", { invocationMessage: text, confirmed: maybe("setting") })),
  often(onCall("Confirmed", { approved: fc.boolean() })),
  // A result is merged into its call, so a malformed one can even change the call's id.
  often(
    onCall("Complete", {
      result: fc.record({ toolCallId }, { requiredKeys: [] }),
      requiresResultConfirmation: maybe(true),
    }),
  ),
  onCall("ResultConfirmed", { approved: fc.boolean() }),
  onCall("Delta", { content: text }),
  onCall("AuthRequired"),
  onCall("AuthResolved"),
  often(of("chat/reasoning", { turnId, partId, content: text, startedAt: maybe(NOON), duration: maybe(0) })),
  often(of("chat/responsePart", { turnId, part: fc.record({ kind: fc.constant("reasoning"), id: partId }) })),
  of("chat/inputRequested", { request: fc.record({ id: partId }) }),
  of("chat/inputCompleted", { requestId: partId, response: fc.constant("accept") }),
  of("chat/activityChanged", { activity: text }),
  often(chatAction),
);

const historyAction = fc.oneof(
  often(turnId.map(startTurn)),
  often(of("chat/turnComplete", { turnId, duration: fc.constant(1) })),
  of("chat/error", { turnId, part: fc.constant({ kind: "error", resumable: true }) }),
  of("chat/turnResume", { turnId }),
  of("chat/truncated", { turnId: fc.option(turnId, { nil: undefined }) }),
  of("chat/turnsLoaded", { turns: fc.array(fc.record({ id: partId }), { maxLength: 2 }) }),
  chatAction,
);

const terminalAction = fc.oneof(
  often(of("terminal/data", { data: text })),
  of("terminal/commandExecuted", { commandId: partId, commandLine: text, timestamp: fc.constant(Date.parse(NOON)) }),
  of("terminal/commandFinished", { commandId: partId }),
  of("terminal/cleared"),
);

const fileId = fc.constantFrom("a", "b", "c", "d");
const file = fc.record({ id: fileId, edit: fc.record({ diff: fc.record({ added: fc.nat(99) }) }) });

const changesetAction = fc.oneof(
  often(of("changeset/fileSet", { file })),
  of("changeset/fileRemoved", { fileId }),
  // Such a list may repeat an id, or hold a null.
  of("changeset/contentChanged", { files: fc.array(fc.option(file), { maxLength: 4 }) }),
  of("changeset/filesReviewChanged", { files: fc.array(fileId), reviewed: fc.boolean() }),
  of("changeset/operationsChanged", { operations: fc.constant([{ id: "commit" }]) }),
  of("changeset/cleared"),
);

/** A turn that is, or will soon be, long enough for its parts to be indexed. */
function longChat(count) {
  const chat = streamingChat();
  const more = Array.from({ length: count }, (_, index) => ({ kind: "markdown", id: `more${index}`, content: "" }));
  return { ...chat, activeTurn: { ...chat.activeTurn, responseParts: [...more, ...chat.activeTurn.responseParts] } };
}

const anyAction = fc.oneof(chatAction, terminalAction, changesetAction);

const steps = (action) => fc.array(fc.tuple(action, fc.nat(4)), { maxLength: 60, size: "max" });
const outputOf = ({ content }) => content.map((part) => part.output ?? part.value).join("");

function throws(step) {
  try {
    step();
    return false;
  } catch {
    return true;
  }
}

/** Numbers the objects in some states by when they are first met, which shows just what the states share. */
function sharingIn(states) {
  const numbers = new Map();
  const visit = (value) => {
    if (typeof value !== "object" || !value) return [];
    if (numbers.has(value)) return [numbers.get(value)];
    numbers.set(value, numbers.size);
    return ["new", ...Object.values(value).flatMap(visit)];
  };
  return states.map((state) => visit(state).join());
}

/** Applies each action both ways, and compares after the steps that ask for a read, and at the end. */
function compare(mirror, reducer, initial, run, check) {
  let plain = initial;
  for (const [action, read] of run) {
    const plainThrew = throws(() => {
      plain = reducer(plain, action);
    });
    expect(throws(() => mirror.apply(action))).toBe(plainThrew);
    if (read === 0) check(mirror.state, plain);
  }
  check(mirror.state, plain);
}

test.each([
  ["chat", chatReducer, streamingChat(), chatAction],
  ["chat", chatReducer, streamingChat(null), chatAction],
  ["chat", chatReducer, chatState(), chatAction],
  ["chat", chatReducer, streamingChat(), turnAction],
  ["chat", chatReducer, longChat(MIN_INDEXED_PARTS), chatAction],
  ["chat", chatReducer, longChat(MIN_INDEXED_PARTS), turnAction],
  ["chat", chatReducer, longChat(MIN_INDEXED_PARTS - 3), turnAction],
  ["chat", chatReducer, longChat(MIN_INDEXED_PARTS), anyAction],
  ["chat", chatReducer, chatState(), historyAction],
  ["terminal", terminalReducer, terminalState(), terminalAction],
  ["changeset", changesetReducer, { status: "ready", files: [] }, changesetAction],
  ["chat", chatReducer, streamingChat(), anyAction],
  ["terminal", terminalReducer, terminalState(), anyAction],
  ["changeset", changesetReducer, { status: "ready", files: [] }, anyAction],
])(
  "folding a run gives exactly the plain %s reducer's state, whenever it is read",
  (kind, reducer, initial, action) => {
    fc.assert(
      fc.property(steps(action), (run) => {
        const reads = [];
        compare(new Mirror(reducerFor(kind, Infinity), initial), reducer, initial, run, (...pair) => reads.push(pair));
        // Compared afterwards, which also shows that no state was changed after it had been read.
        for (const [folded, plain] of reads) expect(folded).toStrictEqual(plain);
        const sharing = (side) => sharingIn([initial, ...reads.map((pair) => pair[side])]);
        expect(sharing(0)).toEqual(sharing(1));
      }),
      { seed: 7, numRuns: 400 },
    );
  },
);

test("turns that end between two reads cost one copy of the history", () => {
  const copied = [];
  const counting = (state, action) => {
    if (action.type === "chat/turnComplete") copied.push(state.turns.length);
    return chatReducer(state, action);
  };
  const mirror = new Mirror(counting, chatState());
  for (const turnId of "abcdef") {
    mirror.apply(startTurn(turnId));
    mirror.apply({ type: "chat/turnComplete", turnId, duration: 1 });
    if (turnId === "c") expect(mirror.state.turns).toHaveLength(3);
  }
  expect(mirror.state.turns.map(({ id }) => id).join("")).toBe("abcdef");
  expect(copied).toEqual([0, 0, 0, 3, 0, 0]);
});

test("a terminal keeps exactly the newest output, however it is folded", () => {
  fc.assert(
    fc.property(steps(terminalAction), fc.integer({ min: 0, max: 12 }), (run, limit) => {
      const mirror = new Mirror(reducerFor("terminal", limit), terminalState());
      compare(mirror, terminalReducer, terminalState(), run, (kept, plain) =>
        expect(outputOf(kept)).toBe(limit ? outputOf(plain).slice(-limit) : ""),
      );
    }),
    { seed: 7, numRuns: 400 },
  );
});

test("a terminal's parts are those of trimming after every piece of output", () => {
  fc.assert(
    fc.property(steps(terminalAction), fc.integer({ min: 1, max: 12 }), (run, limit) => {
      const trimming = (state, action) => trimScrollback(terminalReducer(state, action), limit);
      const mirror = new Mirror(reducerFor("terminal", limit), terminalState());
      compare(mirror, trimming, terminalState(), run, (kept, plain) => expect(kept).toEqual(plain));
    }),
    { seed: 7, numRuns: 400 },
  );
});

test("a reply of several megabytes is folded whole", () => {
  const run = Array.from({ length: 40 }, (_, index) => [
    { type: "chat/delta", turnId: "t1", partId: "p", content: `${index}`.repeat(50_000) },
    index % 7,
  ]);
  const mirror = new Mirror(reducerFor("chat", Infinity), streamingChat());
  compare(mirror, chatReducer, streamingChat(), run, (folded, plain) => expect(folded).toEqual(plain));
  expect(JSON.stringify(mirror.state).length).toBeGreaterThan(3_000_000);
});

test.each([undefined, null, 7])("text that is %s is refused in a run too, and leaves the state as it was", (odd) => {
  const chat = new Mirror(reducerFor("chat", Infinity), streamingChat());
  const terminal = new Mirror(reducerFor("terminal", Infinity), terminalState());
  const output = (data) => ({ type: "terminal/data", data });
  for (const piece of "abc") {
    expect(() => chat.apply(delta(odd))).toThrow("no text");
    expect(() => terminal.apply(output(odd))).toThrow("no text");
    chat.apply(delta(piece));
    terminal.apply(output(piece));
  }
  expect([chat.state, outputOf(terminal.state)]).toEqual([streamingChat("abc"), "abc"]);
});

test("a null among the files fails only an action that the plain reducer fails", () => {
  const initial = { status: "ready", files: [{ id: "a" }, null] };
  const run = [..."aaba"].map((id, index) => [{ type: "changeset/fileSet", file: { id, edit: { index } } }, 1]);
  const mirror = new Mirror(reducerFor("changeset", Infinity), initial);
  compare(mirror, changesetReducer, initial, run, (folded, plain) => expect(folded).toEqual(plain));
});

test("however long a turn is, the reducer is shown only the parts that an action concerns", () => {
  let mostShown = 0;
  const counting = (state, action) => {
    mostShown = Math.max(mostShown, state.activeTurn?.responseParts.length ?? 0);
    return chatReducer(state, action);
  };
  const mirror = new Mirror(counting, longChat(MIN_INDEXED_PARTS));
  const actions = Array.from({ length: 50 }, (_, index) => [
    { type: "chat/responsePart", part: { kind: "markdown", id: `p${index}`, content: "" } },
    { type: "chat/delta", partId: `p${index}`, content: "a" },
    { type: "chat/toolCallStart", toolCallId: `c${index}` },
    { type: "chat/toolCallReady", toolCallId: `c${index}`, invocationMessage: "" },
    { type: "chat/usage", usage: { outputTokens: index } },
  ]).flatMap((step) => step.map((action) => ({ ...action, turnId: "t1" })));
  // The first action of a run is reduced on the whole state.
  mirror.apply(actions[0]);
  mostShown = 0;
  for (const action of actions.slice(1)) mirror.apply(action);
  expect(mirror.state).toStrictEqual(actions.reduce(chatReducer, longChat(MIN_INDEXED_PARTS)));
  expect(mostShown).toBe(2);
});
