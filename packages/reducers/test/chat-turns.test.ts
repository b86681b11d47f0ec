import { afterEach, describe, expect, test, vi } from "vitest";
import { act, busyChat, chat, EARLIER, ids, message, reduce, START, withIds } from "./support.js";

const on = act("chat", { turnId: "t" });
const start = (fields) => on("turnStarted", { startedAt: START, message: message(), ...fields });
const text = (kind, id, content = "") => ({ kind, id, content });
const failure = (resumable) => ({ kind: "error", error: { message: "no" }, resumable });

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("a streamed turn ends up in the history, unread", () => {
  const state = reduce(
    chat({ status: 1 + 32 + 64 }),
    start(),
    on("responsePart", { part: text("reasoning", "r") }),
    on("responsePart", { part: text("markdown", "m") }),
    on("reasoning", { partId: "r", content: "hm" }),
    on("delta", { partId: "m", content: "\ud83d" }),
    on("delta", { partId: "m", content: "\ude00" }),
    on("usage", { usage: { inputTokens: 3 } }),
    on("turnComplete", { duration: 1500.9 }),
  );
  const responseParts = [text("reasoning", "r", "hm"), text("markdown", "m", "😀")];
  const turn = { id: "t", startedAt: START, duration: 1500.9, message: message(), usage: { inputTokens: 3 } };
  expect(state).toStrictEqual(
    chat({
      status: 65,
      modifiedAt: "2026-03-01T10:00:01.500Z",
      turns: [{ ...turn, responseParts, state: "complete" }],
    }),
  );
});

test("a delta shares everything but the part that it extends", () => {
  const before = busyChat([text("markdown", "a"), text("markdown", "b")]);
  const after = reduce(before, on("delta", { partId: "b", content: "x" }));
  expect(after.turns).toBe(before.turns);
  expect(after.activeTurn.responseParts[0]).toBe(before.activeTurn.responseParts[0]);
});

test.each([
  ["another turn's delta", on("delta", { turnId: "u", partId: "m", content: "x" })],
  ["another turn's usage", on("usage", { turnId: "u", usage: {} })],
  ["another turn's end", on("turnCancelled", { turnId: "u", duration: 1 })],
  ["a delta for no part", on("delta", { partId: "none", content: "x" })],
  ["a delta for a part of another kind", on("reasoning", { partId: "m", content: "x" })],
  ["a delta whose id a tool call has first", on("delta", { partId: "c", content: "x" })],
  ["a delta with no text", on("delta", { partId: "m" })],
  ["reasoning that is no text", on("reasoning", { partId: "r", content: null })],
  ["an error part outside chat/error", on("responsePart", { part: failure(true) })],
  ["a resume during a turn", on("turnResume")],
  ["truncating at the active turn", on("truncated")],
])("%s changes nothing", (_name, action) => {
  const call = { kind: "toolCall", toolCall: { toolCallId: "c", status: "running" } };
  const state = busyChat([
    { kind: "contentRef" },
    call,
    text("markdown", "c"),
    text("markdown", "m"),
    text("reasoning", "r"),
  ]);
  expect(reduce(state, action)).toBe(state);
});

test("a part that came with no text does not begin with the word undefined", () => {
  const state = reduce(busyChat([{ kind: "markdown", id: "m" }]), on("delta", { partId: "m", content: "x" }));
  expect(state.activeTurn.responseParts).toEqual([text("markdown", "m", "x")]);
});

describe("the time at which a turn ends", () => {
  const ended = (startedAt, duration) => reduce(chat(), start({ startedAt }), on("turnCancelled", { duration }));

  test.each([
    ["2026-03-01T12:00:00+02:00", 1000, "2026-03-01T10:00:01.000Z"],
    ["2026-03-01T10:00:00", 0, START],
    ["2026-03-01", 1, "2026-03-01T00:00:00.001Z"],
    [START, -5, START],
  ])("from %s plus %d ms is %s in any zone", (startedAt, duration, expected) => {
    for (const zone of ["UTC", "Asia/Tokyo", "America/Lima"]) {
      vi.stubEnv("TZ", zone);
      expect(ended(startedAt, duration).modifiedAt).toBe(expected);
    }
  });

  test.each([
    ["soon", 1],
    ["turn 1", 1],
    ["2026-13-45T00:00:00Z", 1],
    [undefined, 1],
    [START, undefined],
    [START, "5"],
    [START, 1e300],
  ])("is left alone for %j plus %j ms, and the turn still ends", (startedAt, duration) => {
    const state = ended(startedAt, duration);
    expect(state).toMatchObject({ status: 1, modifiedAt: startedAt ?? EARLIER, turns: [{ state: "cancelled" }] });
    expect(state).toStrictEqual(JSON.parse(JSON.stringify(state)));
  });

  test("does not depend on the system clock", () => {
    vi.useFakeTimers({ now: 0 });
    const first = ended(START, 20);
    vi.setSystemTime(4e12);
    expect(ended(START, 20)).toStrictEqual(first);
  });
});

describe("a failed turn", () => {
  const failed = (resumable) => reduce(busyChat(), on("error", { duration: 0, part: failure(resumable) }));

  test("keeps the error as its last part, and resumes with it", () => {
    expect(failed(true)).toMatchObject({ status: 2, turns: [{ state: "error", responseParts: [failure(true)] }] });
    expect(reduce(failed(true), on("turnResume"))).toStrictEqual(busyChat([failure(true)], { modifiedAt: START }));
  });

  test("with no start time resumes from the chat's", () => {
    const state = chat({ turns: [{ id: "t", state: "error", responseParts: [failure(true)] }] });
    expect(reduce(state, on("turnResume")).activeTurn.startedAt).toBe(EARLIER);
  });

  test("resumes only if it is the last and is resumable", () => {
    const followed = reduce(failed(true), start({ turnId: "u" }), on("turnComplete", { turnId: "u", duration: 0 }));
    for (const state of [chat(), failed(false), followed]) expect(reduce(state, on("turnResume"))).toBe(state);
  });
});

describe("history", () => {
  const state = busyChat([], { turns: withIds("a", "b"), turnsNextCursor: "more" });

  test("is cut after a turn, or emptied along with its cursor", () => {
    const cut = reduce(state, on("truncated", { turnId: "a" }));
    expect(cut).toStrictEqual(chat({ turns: withIds("a"), turnsNextCursor: "more" }));
    expect(reduce(state, { type: "chat/truncated" })).toStrictEqual(chat());
  });

  test("grows at the front by the turns that it lacks", () => {
    const loaded = reduce(state, on("turnsLoaded", { turns: withIds("x", "b", "y") }));
    expect(ids(loaded.turns)).toEqual([..."xyab"]);
    expect(loaded).not.toHaveProperty("turnsNextCursor");
  });
});
