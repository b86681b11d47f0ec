import { AhpError, problem, SessionStatus, unwrap } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { callsOf, errorOf, puppet, say, setup, textOf, untilAborted } from "./support.js";

/** A chat whose one turn is running, and is played by the test. */
async function running(options = {}, details = {}) {
  const { agent, turns } = puppet(details);
  const world = setup({ agent, ...options });
  const client = await world.raw();
  const uris = await client.open();
  await client.start(uris.chat, "Go");
  return { ...world, ...uris, client, turns, turn: turns[0], state: () => client.state(uris.chat) };
}

test("our client streams a reply, approves a tool and sees the turn end", async () => {
  const { real } = setup({
    async run(turn) {
      await turn.reasoning("Hm.");
      await turn.text("On it. ");
      const call = turn.toolCall({ name: "deploy", input: { target: "staging" } });
      if ((await call.confirm()).approved) call.complete("Deployed.");
      turn.usage({ inputTokens: 3, outputTokens: 5 });
    },
  });
  const { chat, session } = await real();
  const result = unwrap(await chat.send("Ship it\nplease", { onConfirm: (input) => input.approve() }).wait());
  expect(result).toMatchObject({
    status: "completed",
    text: "On it. ",
    reasoning: "Hm.",
    usage: { inputTokens: 3, outputTokens: 5 },
    toolCalls: [{ status: "completed", toolInput: '{"target":"staging"}', content: [{ text: "Deployed." }] }],
  });
  expect(session.getSnapshot().state.title).toBe("Ship it");
});

test("one approval answers one question, however many a call has asked", async () => {
  const { turn, client, chat, state, settle } = await running();
  const call = turn.toolCall({ name: "run" });
  const decisions = [];
  for (const title of ["First", "Second"])
    void call.confirm({ title }).then(({ approved }) => decisions.push(approved));
  const withdrawal = new AbortController();
  const third = call.confirm({ signal: withdrawal.signal });
  withdrawal.abort();
  expect(await third).toEqual({ approved: false });
  const answer = { type: "chat/toolCallConfirmed", turnId: turn.id, toolCallId: call.id };
  const shown = [];
  for (const decision of [
    { approved: true, confirmed: "user-action" },
    { approved: false, reason: "denied" },
  ]) {
    await settle();
    shown.push(state().activeTurn.responseParts[0].toolCall.confirmationTitle);
    await client.dispatch(chat, { ...answer, ...decision });
  }
  await settle();
  expect({ shown, decisions }).toEqual({ shown: ["First", "Second"], decisions: [true, false] });
});

test("an agent is given the history, the model and who sent the message", async () => {
  const seen = [];
  const run = async (turn) => {
    const { prompt, model, principal, history } = turn;
    seen.push({ prompt, model, principal, history: history.map(({ prompt, text }) => [prompt, text]) });
    await turn.text(`Re ${prompt}`);
  };
  const models = [
    { id: "quick", name: "Quick" },
    { id: "deep", name: "Deep" },
  ];
  const client = await setup({ agent: { provider: "helper", models, run } }).raw({ principal: "ann" });
  const { chat } = await client.open();
  await client.start(chat, "one");
  await client.start(chat, "two", { model: { id: "deep" } });
  expect(seen).toEqual([
    { prompt: "one", model: "quick", principal: "ann", history: [] },
    { prompt: "two", model: "deep", principal: "ann", history: [["one", "Re one"]] },
  ]);
  expect((await client.start(chat, "three", { model: { id: "other" } })).rejectionReason).toMatch(/no model "other"/);
});

test("an agent can't change the host's state through what it is given", async () => {
  const { turn, client, state, settle } = await running();
  expect(() => Object.assign(turn.message, { text: "Forged" })).toThrow(TypeError);
  const usage = { inputTokens: 1 };
  turn.usage(usage);
  usage.inputTokens = 2;
  await settle();
  expect(state().activeTurn.usage).toEqual({ inputTokens: 1 });
  await client.expectInStep();
});

test("text continues its part until something else comes between, and reasoning is timed", async () => {
  const { turn, state, clock } = await running();
  await turn.reasoning("a");
  await clock.advance(40);
  await turn.reasoning("b");
  await turn.text("c");
  await turn.text("d");
  await turn.text("e", { newPart: true });
  turn.notice("Note");
  await turn.reasoning("f");
  await clock.advance(7);
  turn.finish();
  await clock.settle();
  expect(state().turns[0].responseParts.map(({ kind, content, duration }) => [kind, content, duration])).toEqual([
    ["reasoning", "ab", 40],
    ["markdown", "cd", undefined],
    ["markdown", "e", undefined],
    ["systemNotification", "Note", undefined],
    ["reasoning", "f", 7],
  ]);
  expect(state().turns[0].duration).toBe(47);
});

test.each([
  ["an error", new Error("No credit"), { errorType: "agentError", message: "No credit" }, undefined],
  ["something that is no error", Object.create(null), { errorType: "agentError" }, undefined],
  [
    "a resumable problem",
    new AhpError(problem("ProviderUnavailable", "Busy", { resumable: true })),
    { errorType: "ProviderUnavailable", message: "Busy" },
    true,
  ],
])("throwing %s fails only that turn", async (_, thrown, error, resumable) => {
  const { turn, turns, client, chat, state, settle, problems } = await running();
  await turn.text("Half");
  turn.throws(thrown);
  await settle();
  expect(state().turns[0]).toMatchObject({ state: "error", responseParts: [{ content: "Half" }, { error }] });
  expect(errorOf(state().turns[0]).resumable).toBe(resumable);
  expect(problems).toMatchObject([{ code: "TurnFailed" }]);
  await client.start(chat, "Again");
  expect(turns).toHaveLength(2);
});

test("a resumed turn goes on from its reply so far, and only a resumable one may be", async () => {
  const { turn, turns, client, chat, state, settle } = await running();
  const resume = { type: "chat/turnResume", turnId: turn.id };
  expect(await client.refusal(chat, resume)).toMatch(/Only the last turn/);
  await turn.text("Half");
  turn.throws(new AhpError(problem("Timeout", "Slow", { resumable: true })));
  await settle();
  expect(await client.refusal(chat, resume)).toBeUndefined();
  expect(turns[1]).toMatchObject({ id: turn.id, history: [], resumed: [{ content: "Half" }, { kind: "error" }] });
  await turn.text(" from the old run");
  await turns[1].text(" and the rest");
  turns[1].finish();
  await settle();
  expect(state().turns.map(textOf)).toEqual(["Half and the rest"]);
});

test("an agent that ignores its cancel and writes on harms neither the next turn nor the process", async () => {
  let isOver = false;
  let late = 0;
  const { raw, settle } = setup({
    async run(turn) {
      if (turn.prompt === "Next") return turn.text("Clean");
      await untilAborted(turn);
      const call = turn.toolCall({ name: "late" });
      for (; !isOver; late++) {
        await turn.text("noise");
        await call.confirm();
        await turn.ask({ message: "Still there?" });
        await turn.steering();
        turn.title("Late");
      }
      throw new Error("Late");
    },
  });
  const client = await raw();
  const { session, chat } = await client.open();
  await client.start(chat, "First");
  await client.cancel(chat);
  await client.start(chat, "Next");
  while (late < 3) await settle();
  isOver = true;
  await settle();
  expect(client.state(chat).turns.map((turn) => [turn.state, textOf(turn)])).toEqual([
    ["cancelled", ""],
    ["complete", "Clean"],
  ]);
  expect(client.state(session).title).toBe("First");
});

test("an agent that never waits for anything real can still be cancelled", async () => {
  const { raw, settle } = setup({
    async run(turn) {
      while (!turn.signal.aborted) await turn.text("more ");
    },
  });
  const client = await raw();
  const { chat } = await client.open();
  await client.start(chat, "Go");
  await client.cancel(chat);
  await settle();
  expect(client.state(chat).turns).toMatchObject([{ state: "cancelled" }]);
});

const cycle = {};
cycle.self = cycle;

test.each([
  ["text that is no string", (turn) => turn.text(5), /must be a string/],
  ["usage of the wrong shape", (turn) => turn.usage({ inputTokens: "many" }), /invalid data for chat\/usage/],
  ["input with a cycle", (turn) => turn.toolCall({ name: "x", input: cycle }), /circular/],
  ["a call with no name", (turn) => turn.toolCall({}), /invalid data for chat\/toolCallStart/],
  ["options with no label", (turn) => turn.toolCall({ name: "x" }).confirm({ options: [{ id: "a" }] }), /label/],
  ["a question with no id", (turn) => turn.ask({ questions: [{ kind: "text" }] }), /inputRequested/],
])("%s fails the turn, even if the agent then returns", async (_, misuse, message) => {
  const client = await setup({ run: (turn) => void misuse(turn) }).raw();
  const { chat } = await client.open();
  await client.start(chat, "Go");
  expect(errorOf(client.state(chat).turns[0]).error.message).toMatch(message);
});

test("an agent may cancel its own turn", async () => {
  const { turn, state, settle } = await running();
  turn.cancel();
  await settle();
  expect({ state: state().turns[0].state, aborted: turn.signal.aborted }).toEqual({
    state: "cancelled",
    aborted: true,
  });
});

test("queued messages run in order, and steering that nobody took runs last", async () => {
  const { turns, client, chat, state, settle } = await running();
  await client.queue(chat, "steer", "steering");
  await client.queue(chat, "a");
  await client.queue(chat, "b");
  await client.queue(chat, "c");
  await client.dispatch(chat, { type: "chat/queuedMessagesReordered", order: ["c"] });
  await client.dispatch(chat, { type: "chat/pendingMessageRemoved", kind: "queued", id: "b" });
  await client.cancel(chat);
  for (const index of [1, 2, 3]) {
    turns[index].finish();
    await settle();
  }
  expect(state().turns.map(({ message }) => message.text)).toEqual(["Go", "c", "a", "steer"]);
  expect(state().queuedMessages).toBeUndefined();
});

test("an agent takes each steering message once, and a late edit is rejected", async () => {
  const { turn, client, chat, state } = await running();
  await client.queue(chat, "s1", "steering", "Left");
  await client.queue(chat, "s1", "steering", "Left");
  await client.queue(chat, "s2", "steering", "Faster");
  expect(await turn.steering()).toEqual([say("Left"), say("Faster")]);
  expect(await turn.steering()).toEqual([]);
  expect((await client.queue(chat, "s1", "steering", "Right")).rejectionReason).toMatch(/already been delivered/);
  expect(await client.refusal(chat, { type: "chat/pendingMessageRemoved", kind: "steering", id: "s2" })).toMatch(
    /no such/,
  );
  expect(state().activeTurn.responseParts.map(({ content }) => content)).toEqual([
    "Steering: Left",
    "Steering: Faster",
  ]);
});

test("truncating stops the agent and drops its turn", async () => {
  const { turn, client, chat, state } = await running();
  await client.dispatch(chat, { type: "chat/truncated" });
  expect({ aborted: turn.signal.aborted, turns: state().turns }).toEqual({ aborted: true, turns: [] });
  expect(state().activeTurn).toBeUndefined();
});

test("a user's title outranks the agent's, which outranks the prompt's", async () => {
  const { turn, client, session, settle } = await running();
  const title = () => client.state(session).title;
  expect(title()).toBe("Go");
  turn.title("Agent's");
  await settle();
  expect(title()).toBe("Agent's");
  await client.dispatch(session, { type: "session/titleChanged", title: "Mine" });
  await turn.session.setTitle("Agent's again");
  await settle();
  expect(title()).toBe("Mine");
});

test("an approval carries its option, its edit and who gave it, to the agent and to the hook", async () => {
  const approvals = [];
  const { turn, client, chat, session, state, settle, raw } = await running({
    onApproval: (one) => approvals.push(one),
  });
  const options = [
    { id: "once", label: "Once", kind: "approve" },
    { id: "never", label: "Never", kind: "deny" },
  ];
  const call = turn.toolCall({ name: "shell", input: "rm -r build" });
  const decision = call.confirm({ options, editable: true });
  await settle();
  expect(client.state(session).inputNeeded).toMatchObject([{ kind: "toolConfirmation", chat }]);
  expect(client.notified("root/sessionSummaryChanged").at(-1).changes.status).toBe(SessionStatus.InputNeeded);
  expect((await client.decide(chat, { selectedOptionId: "never" })).rejectionReason).toMatch(/opposite/);
  expect((await client.decide(chat, { selectedOptionId: "other" })).rejectionReason).toMatch(/no such option/);
  const bob = await raw({ principal: "bob" });
  await bob.subscribe(chat);
  await bob.decide(chat, { selectedOptionId: "once", editedToolInput: "ls" });
  expect(await decision).toEqual({ approved: true, principal: "bob", optionId: "once", editedInput: "ls" });
  const about = { session, chat, turnId: turn.id, toolCallId: call.id, toolName: "shell", clientId: bob.clientId };
  expect(approvals).toEqual([{ ...about, principal: "bob", input: "ls", approved: true, optionId: "once" }]);
  call.update({ input: "something else" });
  call.complete();
  await settle();
  expect(callsOf(state().activeTurn)).toMatchObject([{ status: "completed", toolInput: "ls" }]);
  expect(client.state(session).inputNeeded).toBeUndefined();
});

test("a refused call is over, and input that isn't editable can't be edited", async () => {
  const { turn, client, chat, state, settle } = await running();
  const call = turn.toolCall({ name: "shell", input: "ls" });
  const decision = call.confirm();
  await settle();
  expect(callsOf(state().activeTurn)).toMatchObject([
    { invocationMessage: "shell: ls", options: [{ id: "allow" }, { id: "deny" }] },
  ]);
  expect((await client.decide(chat, { editedToolInput: "rm" })).rejectionReason).toMatch(/can't be edited/);
  await client.decide(chat, { approved: false, reasonMessage: "Not now" });
  expect(await decision).toMatchObject({ approved: false, reason: "Not now" });
  call.fail("Denied");
  expect(await call.confirm()).toEqual({ approved: false });
  expect(callsOf(state().activeTurn)).toMatchObject([{ status: "cancelled", reason: "denied" }]);
});

test("nothing is approved by a cancel, or by a question that is withdrawn", async () => {
  const { turn, client, chat, settle } = await running();
  const withdrawal = new AbortController();
  const withdrawn = turn.toolCall({ name: "a" }).confirm({ signal: withdrawal.signal });
  const waiting = turn.toolCall({ name: "b" }).confirm();
  await settle();
  withdrawal.abort();
  expect(await withdrawn).toEqual({ approved: false });
  await client.cancel(chat);
  expect(await waiting).toEqual({ approved: false });
});

test("a call's input may come late, a running call may still ask, and progress is its output", async () => {
  const { turn, client, chat, state, settle } = await running();
  const call = turn.toolCall({ name: "shell" });
  const shown = async () => {
    await settle();
    return callsOf(state().activeTurn)[0];
  };
  call.progress("line 1");
  call.update({ message: "Listing", input: { command: "ls" } });
  expect(await shown()).toMatchObject({
    status: "running",
    toolInput: '{"command":"ls"}',
    content: [{ text: "line 1" }],
  });
  const decision = call.confirm({ title: "Go on?" });
  expect(await shown()).toMatchObject({ status: "pending-confirmation", confirmationTitle: "Go on?" });
  await client.decide(chat);
  expect((await decision).approved).toBe(true);
  call.progress("line 2");
  call.fail("Exit 1");
  expect(await shown()).toMatchObject({ success: false, error: { message: "Exit 1" }, content: [{ text: "line 2" }] });
});

test("both sides of an edit can be read, for the preview and for the result", async () => {
  const { turn, client, chat, state, settle } = await running();
  const edits = [{ uri: "file:///a.txt", before: "old", after: "new" }];
  const read = async ({ content }) => (await client.request("resourceRead", { uri: content.uri })).data;
  const call = turn.toolCall({ name: "write" });
  void call.confirm({ edits });
  await settle();
  const [preview] = callsOf(state().activeTurn)[0].edits.items;
  expect([await read(preview.before), await read(preview.after)]).toEqual(["old", "new"]);
  await client.decide(chat);
  call.complete({ edits: [{ uri: "file:///b.txt", after: "" }] });
  await settle();
  const [result] = callsOf(state().activeTurn)[0].content;
  expect({ before: result.before, after: await read(result.after) }).toEqual({ before: undefined, after: "" });
});

test("a question waits for the answers that it requires", async () => {
  const { turn, client, chat, state, settle } = await running();
  const answered = turn.ask({ questions: [{ id: "n", kind: "integer", message: "How many?", required: true }] });
  await settle();
  const requestId = state().activeTurn.responseParts[0].request.id;
  const accept = { type: "chat/inputCompleted", requestId, response: "accept" };
  const answer = (kind, value) => ({
    type: "chat/inputAnswerChanged",
    requestId,
    questionId: "n",
    answer: { state: "submitted", value: { kind, value } },
  });
  expect(await client.refusal(chat, accept)).toMatch(/needs an answer/);
  expect(await client.refusal(chat, answer("text", "3"))).toMatch(/kind number/);
  await client.dispatch(chat, answer("number", 3));
  await client.dispatch(chat, accept);
  expect(await answered).toMatchObject({ response: "accept", values: { n: 3 } });
});

const options = ["a", "b"].map((id) => ({ id, label: id }));

test.each([
  [{ kind: "integer" }, "number", 1.5, 1],
  [{ kind: "number", min: 1, max: 2 }, "number", 3, 1.5],
  [{ kind: "text", max: 2 }, "text", "abc", "ab"],
  [{ kind: "single-select", options }, "selected", "c", "a"],
  [{ kind: "multi-select", options, max: 1 }, "selected-many", ["a", "b"], ["b"]],
])("an answer must keep to the question %j", async (question, kind, wrong, right) => {
  const { turn, client, chat, state, settle } = await running();
  const answered = turn.ask({ questions: [{ id: "q", message: "?", ...question }] });
  await settle();
  const requestId = state().activeTurn.responseParts[0].request.id;
  const accept = (value) => ({
    type: "chat/inputCompleted",
    requestId,
    response: "accept",
    answers: { q: { state: "submitted", value: { kind, value } } },
  });
  expect(await client.refusal(chat, accept(wrong))).toMatch(/outside what the question allows/);
  await client.dispatch(chat, accept(right));
  expect((await answered).values).toEqual({ q: right });
});

test("a question that the agent withdraws is closed for everyone", async () => {
  const { turn, client, session, settle } = await running();
  const withdrawal = new AbortController();
  const answered = turn.ask({ message: "Which?" }, { signal: withdrawal.signal });
  await settle();
  expect(client.state(session).inputNeeded).toHaveLength(1);
  withdrawal.abort();
  expect((await answered).response).toBe("cancel");
  expect(client.state(session).inputNeeded).toBeUndefined();
});

test("a plan shows as a finished call", async () => {
  const { turn, state, settle } = await running();
  turn.plan([
    { text: "Read", status: "done" },
    { text: "Write", status: "pending" },
  ]);
  await settle();
  expect(callsOf(state().activeTurn)).toMatchObject([
    { status: "completed", pastTenseMessage: "Plan: 1 of 2 done", content: [{ text: "- [x] Read\n- [ ] Write" }] },
  ]);
});

test("an agent calls a tool that our client offers", async () => {
  const { real } = setup({
    async run(turn) {
      const missing = await turn.callTool("other", {});
      const found = unwrap(await turn.callTool(turn.tools[0].name, { city: "Oslo" }));
      await turn.text(`${missing.problem.code} ${found.text}`);
    },
  });
  const { chat } = await real({ tools: { weather: { description: "Weather", run: ({ city }) => `Rain in ${city}` } } });
  expect(unwrap(await chat.send("Go").wait()).text).toBe("NotFound Rain in Oslo");
});

test("only a tool's own client completes it, and its call fails once that client has outstayed its grace", async () => {
  const { turn, client, chat, session, state, raw, clock, settle } = await running();
  const owner = await raw();
  await owner.dispatch(session, {
    type: "session/activeClientSet",
    activeClient: { clientId: owner.clientId, tools: [{ name: "look" }] },
  });
  const result = turn.callTool("look", {});
  await settle();
  const [{ toolCallId }] = callsOf(state().activeTurn);
  const complete = { type: "chat/toolCallComplete", toolCallId, result: { success: true, pastTenseMessage: "Done" } };
  expect((await client.onTurn(chat, complete)).rejectionReason).toMatch(/not yours/);
  expect(await client.refusal(session, { type: "session/activeClientRemoved", clientId: owner.clientId })).toMatch(
    /only its own/,
  );
  await owner.transport.close();
  await clock.advance(29_999);
  expect(client.state(session).activeClients).toHaveLength(1);
  await clock.advance(1);
  expect((await result).problem.detail).toMatch(/has left/);
  expect(client.state(session).activeClients).toEqual([]);
});

test("a client's result can't overwrite the call that it answers", async () => {
  const { turn, client, chat, session, state, settle } = await running();
  await client.dispatch(session, {
    type: "session/activeClientSet",
    activeClient: { clientId: client.clientId, tools: [{ name: "look" }] },
  });
  void turn.callTool("look", "real");
  await settle();
  const [{ toolCallId }] = callsOf(state().activeTurn);
  const result = { success: true, pastTenseMessage: "Done", status: "pending-confirmation", toolInput: "forged" };
  await client.onTurn(chat, { type: "chat/toolCallComplete", toolCallId, result });
  expect(callsOf(state().activeTurn)).toMatchObject([{ status: "completed", toolInput: "real" }]);
});

test("attachments are resolved, and an attached chat is pinned to the turns that it had", async () => {
  const { agent, turns } = puppet();
  const { raw, settle } = setup({ agent });
  const client = await raw();
  const [source, target] = [await client.open(), await client.open()];
  const converse = async (prompt) => {
    await client.start(source.chat, prompt);
    await turns.at(-1).text("Yes");
    turns.at(-1).finish();
    await settle();
  };
  await converse("Earlier");
  const attachments = [
    { type: "simple", label: "Note", modelRepresentation: "A note" },
    { type: "embeddedResource", label: "Image", contentType: "image/png", data: "AAAA" },
    { type: "resource", label: "File", uri: "file:///a.txt" },
    { type: "chat", label: "Chat", resource: source.chat },
  ];
  await client.start(target.chat, "Look", { attachments });
  await converse("Later");
  expect(await turns[1].attachments()).toEqual([
    { label: "Note", text: "A note" },
    { label: "Image", contentType: "image/png", data: "AAAA" },
    { label: "File", uri: "file:///a.txt" },
    { label: "Chat", uri: source.chat, text: "User: Earlier\n\nAgent: Yes" },
  ]);
});
