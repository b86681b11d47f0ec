import { unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { failure, HABITS, inSession, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const options = ["red", "blue"].map((id) => ({ id, label: id }));
  const questions = ["text", "integer", "boolean", "single-select", "multi-select"].map((kind) => ({
    id: kind,
    kind,
    message: "?",
    ...(kind.endsWith("select") && { options }),
  }));
  const steps = { ask: [{ kind: "question", questions, after: ({ response }) => [say(response)] }] };

  test("plain answers go out in the form that each question needs", async () => {
    const { chat, hostChat } = await inSession({ habits, steps });
    const turn = chat.send("ask");
    const [question] = unwrap(await turn.wait()).pending;
    expect(question).toMatchObject({ kind: "question", request: { questions } });
    const skipped = { state: "skipped" };
    void question.answer({ text: "red", integer: 0, boolean: false, "single-select": "red", "multi-select": "blue" });
    expect(await turn.wait()).toMatchObject(success({ status: "completed", text: "accept" }));
    await chat.send("ask", { onQuestion: (next) => next.answer({ text: skipped, "multi-select": [] }) }).wait();
    const submitted = (kind, value) => ({ state: "submitted", value: { kind, value } });
    expect(hostChat().turns.map(({ responseParts }) => responseParts[0].request.answers)).toEqual([
      {
        text: submitted("text", "red"),
        integer: submitted("number", 0),
        boolean: submitted("boolean", false),
        "single-select": submitted("selected", "red"),
        "multi-select": submitted("selected-many", ["blue"]),
      },
      { text: skipped, "multi-select": submitted("selected-many", []) },
    ]);
  });

  test("an answer to a question that was not asked is refused, and the request stays open", async () => {
    const { chat } = await inSession({ habits, steps });
    const turn = chat.send("ask");
    const [question] = unwrap(await turn.wait()).pending;
    expect(await question.answer({ colour: "red" })).toMatchObject(failure("ValidationFailed"));
    unwrap(await question.decline());
    expect(await turn.wait()).toMatchObject(success({ text: "decline" }));
  });

  test("a handler that throws declines, and is reported", async () => {
    const { chat, problems } = await inSession({ habits, steps });
    const onQuestion = () => {
      throw new Error("Nobody to ask.");
    };
    expect(await chat.send("ask", { onQuestion }).wait()).toMatchObject(success({ text: "decline" }));
    expect(problems).toMatchObject([{ detail: expect.stringContaining("Nobody to ask.") }]);
  });

  test("another client's draft leaves the request the same one, and the turn's end closes it", async () => {
    const { chat, emit, clock } = await inSession({ habits, steps });
    const turn = chat.send("ask");
    const [question] = unwrap(await turn.wait()).pending;
    const answer = { state: "draft", value: { kind: "text", value: "r" } };
    emit({ type: "chat/inputAnswerChanged", requestId: question.request.id, questionId: "text", answer });
    await clock.settle();
    expect(question.signal.aborted).toBe(false);
    await turn.cancel();
    expect(question.signal.aborted).toBe(true);
    expect(await turn.wait()).toMatchObject(success({ status: "cancelled", pending: [] }));
  });
});
