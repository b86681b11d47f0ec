import { describe, expect, test } from "vitest";
import { HABITS, startChat, textOf } from "./raw-client.js";

const say = (text) => ({ kind: "text", text });
const subagent = (steps, more) => ({ kind: "subagent", steps, ...more });
const deploy = { kind: "tool", name: "deploy", confirm: true };
const usage = { kind: "usage", usage: { inputTokens: 10, outputTokens: 5 } };
const MCP = "https://mcp.example";

async function running(habits, steps, options = {}) {
  const world = await startChat({ habits, script: () => steps, ...options });
  const { host, client, session, chat } = world;
  await client.prompt(chat, "Go");
  const needed = () => host.stateOf(session).inputNeeded ?? [];
  const children = () =>
    host
      .stateOf(session)
      .chats.slice(1)
      .map(({ resource }) => host.stateOf(resource));
  const answer = ({ chat, turnId, toolCall }, type, fields) =>
    client.dispatch(chat, { type, turnId, toolCallId: toolCall.toolCallId, ...fields });
  const approve = (request) => answer(request, "chat/toolCallConfirmed", { approved: true, confirmed: "user-action" });
  const cancel = (uri) =>
    client.dispatch(uri, { type: "chat/turnCancelled", turnId: host.stateOf(uri).activeTurn.id, duration: 0 });
  return { ...world, needed, children, answer, approve, cancel };
}

describe.each(HABITS)("with %s habits", (habits) => {
  test("a nested subagent asks on its own chat, and its reply becomes the result of the call that made it", async () => {
    const inner = subagent([deploy, say("Deployed.")], { title: "Inner" });
    const outer = subagent([{ ...inner, after: (call) => [say(call.content[0].text)] }], { title: "Outer" });
    const { client, session, host, chat, needed, children, approve, lastCall, lastTurn } = await running(habits, [
      outer,
    ]);
    const [first, second] = children();
    expect([first.origin, second.origin]).toEqual([
      { kind: "tool", chat, toolCallId: lastCall().toolCallId },
      { kind: "tool", chat: first.resource, toolCallId: first.activeTurn.responseParts[0].toolCall.toolCallId },
    ]);
    const link = { type: "subagent", resource: first.resource, title: "Outer" };
    expect(lastCall()).toMatchObject({ status: "running", content: [link] });
    expect(needed()).toMatchObject([{ kind: "toolConfirmation", chat: second.resource }]);
    expect((await client.result("listSessions")).items[0].status).toBe(24);

    await approve(needed()[0]);
    expect(lastCall()).toMatchObject({ success: true, content: [{ text: "Deployed." }, link] });
    expect([lastTurn(), ...children().map(({ turns }) => turns[0])].map(({ state }) => state)).toEqual(
      Array(3).fill("complete"),
    );
    expect(client.mirror("session", session)).toEqual(host.stateOf(session));
  });

  test("a subagent's questions, sign-ins and client tools are in the session's inputNeeded", async () => {
    const steps = [
      { kind: "question" },
      { kind: "tool", name: "search", signIn: MCP },
      { kind: "clientTool", name: "mine" },
    ];
    const { client, session, needed, children, answer, lastTurn } = await running(habits, [subagent(steps)]);
    await client.dispatch(session, {
      type: "session/activeClientSet",
      activeClient: { clientId: "one", tools: [{ name: "mine" }] },
    });
    const chat = children()[0].resource;
    expect(needed()).toMatchObject([{ kind: "chatInput", chat }]);
    await client.dispatch(chat, {
      type: "chat/inputCompleted",
      requestId: needed()[0].request.id,
      response: "decline",
    });
    expect(needed()).toMatchObject([
      { kind: "toolAuthentication", chat, toolCall: { auth: { resource: { resource: MCP } } } },
    ]);
    await client.result("authenticate", { resource: MCP, token: "secret" });
    expect(needed()).toMatchObject([{ kind: "toolClientExecution", chat }]);
    await answer(needed()[0], "chat/toolCallComplete", { result: { success: true, pastTenseMessage: "Ran" } });
    expect({ needed: needed(), state: lastTurn().state }).toEqual({ needed: [], state: "complete" });
  });

  test("a refused token leaves a sign-in waiting, and a client can give up on it", async () => {
    const steps = [{ kind: "tool", name: "search", signIn: MCP }];
    const { client, needed, answer, lastCall, lastTurn } = await running(habits, steps, { acceptToken: () => false });
    await client.call("authenticate", { resource: MCP, token: "wrong" });
    expect(lastCall().status).toBe("auth-required");
    await answer(needed()[0], "chat/toolCallComplete", { result: { success: false, pastTenseMessage: "Gave up" } });
    expect({ success: lastCall().success, state: lastTurn().state }).toEqual({ success: false, state: "complete" });
  });

  test("cancelling a turn cancels its subagents at every depth", async () => {
    const { chat, needed, children, cancel } = await running(habits, [subagent([subagent([deploy])])]);
    await cancel(chat);
    expect(children().map(({ turns }) => turns[0].state)).toEqual(["cancelled", "cancelled"]);
    expect(needed()).toEqual([]);
  });

  test.each([
    ["fails", () => {}, [{ kind: "fail", message: "No luck." }]],
    ["is cancelled", ({ cancel, children }) => cancel(children()[0].resource), [deploy]],
    [
      "is disposed of",
      ({ client, children }) => client.result("disposeChat", { channel: children()[0].resource }),
      [deploy],
    ],
  ])("a subagent that %s fails its call, and the parent goes on", async (_how, end, steps) => {
    const world = await running(habits, [subagent(steps), say("Next.")]);
    await end(world);
    expect({ success: world.lastCall().success, text: textOf(world.lastTurn()) }).toEqual({
      success: false,
      text: "Next.",
    });
  });

  test("subagents in the background wait side by side, and outlast their parent's turn", async () => {
    const background = subagent([deploy], { background: true });
    const { needed, approve, children, lastTurn } = await running(habits, [background, background]);
    expect({ state: lastTurn().state, waiting: needed().length }).toEqual({ state: "complete", waiting: 2 });
    for (const request of needed()) await approve(request);
    expect(children().map(({ turns }) => turns[0].state)).toEqual(["complete", "complete"]);
  });

  test("a restart ends a subagent's turn too", async () => {
    const { host, clock, needed, children } = await running(habits, [subagent([deploy])]);
    host.restart();
    await clock.settle();
    expect({ needed: needed(), state: children()[0].turns[0].state }).toEqual({ needed: [], state: "error" });
  });
});

test("VS Code reports the last model call, and sums the turn's own and its subagents' in _meta", async () => {
  const { lastTurn } = await running("vscode", [usage, subagent([usage, usage]), usage]);
  expect(lastTurn().usage).toMatchObject({
    inputTokens: 10,
    _meta: {
      turnTokenTotals: [{ inputTokens: 40, outputTokens: 20 }],
      directTurnTokenTotals: [{ inputTokens: 20, outputTokens: 10 }],
    },
  });
});

test("a script and an after callback may be async, and a rejection fails the turn", async () => {
  const script = async () => [
    { kind: "tool", name: "look", after: async () => [say("Seen.")] },
    { kind: "tool", name: "fall", after: () => Promise.reject(new Error("Ouch.")) },
  ];
  const { lastTurn } = await running("spec", [], { script });
  expect(textOf(lastTurn())).toBe("Seen.");
  expect(lastTurn().responseParts.at(-1).error.message).toBe("Ouch.");
});

test("a turn that is cancelled while its script is at work takes no step", async () => {
  let give = (_steps) => {};
  const script = () =>
    new Promise((resolve) => {
      give = resolve;
    });
  const { chat, clock, cancel, client } = await running("spec", [], { script });
  await cancel(chat);
  give([say("Too late.")]);
  await clock.settle();
  expect(client.actions(chat).at(-1).type).toBe("chat/turnCancelled");
});
