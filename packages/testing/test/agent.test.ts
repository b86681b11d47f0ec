import { describe, expect, test } from "vitest";
import { HABITS, startChat, textOf, userMessage } from "./raw-client.js";

const say = (text) => ({ kind: "text", text });
const pend = (kind, id, text) => ({ type: "chat/pendingMessageSet", kind, id, message: userMessage(text) });

describe.each(HABITS)("with %s habits", (habits) => {
  const scripted = (...steps) => startChat({ habits, script: (prompt) => (prompt === "Go" ? steps : undefined) });

  test("a reply streams with no time passing, and reduces to the host's state", async () => {
    const { host, client, session, chat, lastTurn } = await startChat({ habits });
    await client.prompt(chat, "Hi");
    expect(lastTurn()).toMatchObject({ state: "complete", usage: { inputTokens: 1 } });
    expect(textOf(lastTurn())).toBe("Hello from the test agent. You said: Hi");
    expect(client.actions(chat).filter(({ type }) => type === "chat/delta").length).toBeGreaterThan(3);
    expect(client.mirror("chat", chat)).toEqual(host.stateOf(chat));
    expect(client.mirror("session", session)).toEqual(host.stateOf(session));
  });

  test("the same prompts give the same frames", async () => {
    const record = async () => {
      const { client, chat } = await startChat({ habits });
      await client.prompt(chat, "Hi");
      await client.prompt(chat, "Ask for approval", "t2");
      return JSON.stringify(client.messages);
    };
    expect(await record()).toBe(await record());
  });

  test("a paced reply can be cancelled halfway, and then stays silent", async () => {
    const { clock, client, chat, lastTurn } = await startChat({ habits, chunkDelayMs: 10 });
    await client.prompt(chat, "Hi");
    await clock.advance(25);
    await client.dispatch(chat, { type: "chat/turnCancelled", turnId: "t1", duration: 25 });
    expect([lastTurn().state, textOf(lastTurn()), clock.pendingTimers]).toEqual(["cancelled", "Hello from ", 0]);
  });

  test("queued messages start in order, and a steering message joins the running turn", async () => {
    const { host, clock, client, chat } = await scripted(
      { kind: "wait", ms: 10 },
      { kind: "reasoning", text: ["H", "m"] },
    );
    await client.prompt(chat, "Go");
    for (const action of [pend("queued", "a", "A"), pend("queued", "b", "B"), pend("steering", "s", "Left")]) {
      await client.dispatch(chat, action);
    }
    await clock.advance(10);
    const { turns, queuedMessages, steeringMessage } = host.stateOf(chat);
    expect(turns.map(({ message }) => message.text)).toEqual(["Go", "A", "B"]);
    expect(turns[0]).toMatchObject({
      duration: 10,
      responseParts: [{ kind: "markdown" }, { kind: "reasoning", content: "Hm" }],
    });
    expect(textOf(turns[0])).toContain("Steered: Left");
    expect([queuedMessages, steeringMessage]).toEqual([undefined, undefined]);
    await client.dispatch(chat, pend("queued", "c", "C"));
    expect(client.actions(chat).flatMap(({ queuedMessageId }) => queuedMessageId ?? [])).toEqual(["a", "b", "c"]);
  });

  test("a resumed turn goes on with the remaining steps, until a failure that is final", async () => {
    const failure = (resumable) => ({ kind: "fail", message: "Overloaded.", resumable });
    const { client, chat, lastTurn } = await scripted(
      say("One. "),
      failure(true),
      say("Two."),
      failure(false),
      say("No."),
    );
    const resume = () => client.dispatch(chat, { type: "chat/turnResume", turnId: "t1" });
    await client.prompt(chat, "Go");
    expect([lastTurn().state, textOf(lastTurn())]).toEqual(["error", "One. "]);
    await resume();
    expect((await resume()).rejectionReason).toBeDefined();
    expect([lastTurn().state, textOf(lastTurn())]).toEqual(["error", "One. Two."]);
  });

  test("a question waits for its answer, which the script can use", async () => {
    const after = ({ request }) => [say(`Hi, ${request.answers.answer.value.value}.`)];
    const { host, client, session, chat, lastTurn } = await scripted({ kind: "question", message: "Name?", after });
    await client.prompt(chat, "Go");
    const [{ kind, request }] = host.stateOf(session).inputNeeded;
    expect(kind).toBe("chatInput");
    const answers = { answer: { state: "submitted", value: { kind: "text", value: "there" } } };
    await client.dispatch(chat, { type: "chat/inputCompleted", requestId: request.id, response: "accept", answers });
    expect([textOf(lastTurn()), host.stateOf(session).inputNeeded]).toEqual(["Hi, there.", undefined]);
  });

  test("truncation stops the agent, and clears what it was waiting for", async () => {
    const { host, client, session, chat } = await startChat({ habits });
    await client.prompt(chat, "approval");
    await client.dispatch(chat, { type: "chat/truncated" });
    expect(client.actions(chat).at(-1).type).toBe("chat/truncated");
    expect(host.stateOf(session).inputNeeded).toBeUndefined();
  });

  test("a faulty script fails the turn and says why", async () => {
    const { client, chat, lastTurn } = await scripted({ kind: "dance" });
    await client.prompt(chat, "Go");
    expect(lastTurn().responseParts[0].error.message).toMatch("dance");
  });
});

test("by the specification, a turn over an active one and a wrong answer are rejected", async () => {
  const questions = [{ kind: "integer", id: "n", message: "How many?", required: true }];
  const { host, clock, client, chat, lastTurn } = await startChat({ script: () => [{ kind: "question", questions }] });
  host.startTurn(chat, "Go");
  await clock.settle();
  expect((await client.prompt(chat, "Again")).rejectionReason).toMatch("in progress");
  const requestId = lastTurn().responseParts[0].request.id;
  const accept = (answers) =>
    client.dispatch(chat, { type: "chat/inputCompleted", requestId, response: "accept", answers });
  expect((await accept({})).rejectionReason).toMatch("needs an answer");
  expect((await accept({ n: { state: "submitted", value: { kind: "text", value: "3" } } })).rejectionReason).toMatch(
    "number",
  );
  await accept({ n: { state: "submitted", value: { kind: "number", value: 3 } } });
  expect(lastTurn().state).toBe("complete");
});
