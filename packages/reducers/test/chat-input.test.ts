import { describe, expect, test } from "vitest";
import { act, busyChat, chat, ids, message, reduce, START, withIds } from "./support.js";

const on = act("chat");

describe("a question", () => {
  const ask = (fields) => on("inputRequested", { request: { id: "r", ...fields } });
  const answer = (questionId, value) => on("inputAnswerChanged", { requestId: "r", questionId, answer: value });
  const complete = (answers) => on("inputCompleted", { requestId: "r", response: "accept", answers });
  const asked = reduce(busyChat([], { status: 8 + 32 }), ask());
  const partsAfter = (...actions) => reduce(asked, ...actions).activeTurn.responseParts;
  const [yes, no] = [{ state: "draft" }, { state: "skipped" }];

  test("needs input and is unread until it is answered", () => {
    expect([asked.status, reduce(asked, complete()).status]).toEqual([24, 8]);
  });

  test("needs an active turn, and an answer needs an open question", () => {
    for (const state of [chat(), busyChat(), reduce(asked, complete())]) {
      expect(reduce(state, answer("q", yes), complete())).toBe(state);
    }
    expect(reduce(chat(), ask())).toStrictEqual(chat());
  });

  test("asked again keeps its drafts while open, and is a new part once answered", () => {
    const [part, ...others] = partsAfter(answer("q", yes), ask({ message: "Well?" }));
    expect([part.request, others]).toEqual([{ id: "r", message: "Well?", answers: { q: yes } }, []]);
    expect(partsAfter(complete(), ask())).toHaveLength(2);
  });

  test("has no answers field once the last draft is withdrawn", () => {
    expect(partsAfter(answer("q", yes), answer("q"))).toStrictEqual(partsAfter());
  });

  test("lays the final answers over the drafts", () => {
    expect(partsAfter(answer("a", yes), answer("b", yes), complete({ b: no }))).toStrictEqual([
      { kind: "inputRequest", request: { id: "r", answers: { a: yes, b: no } }, response: "accept" },
    ]);
  });

  test("called __proto__ is stored only over an existing answer, as on the host", () => {
    expect(partsAfter(answer("__proto__", yes))).toStrictEqual(partsAfter());
    const [{ request }] = partsAfter(ask({ answers: { ["__proto__"]: yes } }), answer("__proto__", no));
    expect(Object.entries(request.answers)).toEqual([["__proto__", no]]);
  });
});

describe("pending messages", () => {
  const set = (kind, id) => on("pendingMessageSet", { kind, id, message: message(id) });
  const remove = (kind, id) => on("pendingMessageRemoved", { kind, id });
  const state = reduce(chat(), set("steering", "s"), set("queued", "a"), set("queued", "b"), set("queued", "a"));

  test("are one steering message and a queue", () => {
    expect([state.steeringMessage.id, ...ids(state.queuedMessages)]).toEqual([..."sab"]);
  });

  test("are removed by kind and id, leaving no empty queue", () => {
    expect(reduce(state, remove("steering", "a"), remove("queued", "s"))).toBe(state);
    expect(reduce(state, remove("steering", "s"), remove("queued", "a"), remove("queued", "b"))).toStrictEqual(chat());
  });

  test("leave when their turn starts", () => {
    const start = (queuedMessageId) => on("turnStarted", { turnId: "t", startedAt: START, queuedMessageId });
    expect(ids(reduce(state, start("a")).queuedMessages)).toEqual(["b"]);
    expect(reduce(state, start("s"))).not.toHaveProperty("steeringMessage");
  });

  test("are reordered with the named ones first", () => {
    const reorder = on("queuedMessagesReordered", { order: [..."cxac"] });
    expect(ids(reduce(chat({ queuedMessages: withIds(..."abcd") }), reorder).queuedMessages)).toEqual([..."cabd"]);
    expect(reduce(chat(), reorder)).toStrictEqual(chat());
  });
});
