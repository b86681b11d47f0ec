import { followSubagent, JsonSerializer, subagentOf, unwrap } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test, vi } from "vitest";
import { failure, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

const ASK = { kind: "tool", name: "sh", confirm: true };
const subagent = (steps, more = {}) => ({ kind: "subagent", steps, ...more });
const approve = (call) => call.approve();

describe.each(["spec", "vscode", "vscode-next"])("with %s habits", (habits) => {
  const steps = {
    once: [subagent([ASK, say("Helped.")]), say("Done.")],
    deep: [
      subagent([
        subagent([
          subagent([
            ASK,
            { kind: "question" },
            { kind: "tool", name: "search", signIn: "https://mcp.example" },
            { kind: "clientTool", name: "note", confirm: true },
          ]),
        ]),
      ]),
    ],
    both: [subagent([ASK], { background: true }), subagent([ASK], { background: true }), HOLD],
    leave: [subagent([ASK], { background: true })],
    many: [subagent([ASK, ASK, ASK])],
    plain: [{ kind: "tool", name: "read" }],
    hold: [HOLD],
  };

  test("a subagent's approval pauses the turn, and says which chat it is from", async () => {
    const { chat, session, host, clock } = await inSession({ habits, steps });
    const turn = chat.send("once");
    const { status, pending, toolCalls } = unwrap(await turn.wait());
    expect({ status, pending }).toMatchObject({
      status: "paused",
      pending: [{ kind: "confirmation", session: session.uri, chat: subagentOf(toolCalls[0]) }],
    });
    unwrap(await pending[0].approve());
    expect(await turn.wait()).toMatchObject(success({ status: "completed", text: "Done." }));
    await clock.settle();
    expect(host.subscriptions).not.toContain(pending[0].chat);
  });

  test("every kind of request reaches the handlers from three levels down, and a client tool runs there", async () => {
    const run = vi.fn(() => "Noted.");
    const { chat } = await inSession({ habits, steps, tools: { note: { run } } });
    const seen = [];
    const noting = (answer) => (input) => {
      seen.push(input.kind);
      return answer(input);
    };
    const turn = chat.send("deep", {
      onConfirm: noting(approve),
      onQuestion: noting((asked) => asked.answer({ answer: "yes" })),
      onAuthenticate: noting((call) => call.authenticate("a-token")),
    });
    expect(await turn.wait()).toMatchObject(success({ status: "completed" }));
    expect(seen).toEqual(["confirmation", "question", "authentication", "confirmation"]);
    expect(run).toHaveBeenCalledTimes(1);
  });

  test("a nested subagent is placed by its parent's calls, on a host whose origins all name the top chat", async () => {
    const json = new JsonSerializer();
    let top: string | undefined;
    const flatten = (_, value) => (value?.kind === "tool" && value.chat ? { ...value, chat: top } : value);
    const serializer = { encode: json.encode, decode: (frame) => success(JSON.parse(frame, flatten)) };
    const nested = [subagent([subagent([subagent([ASK])])], { background: true })];
    const { chat, sent } = await inSession({
      habits,
      steps: { leave: nested, go: [...nested, HOLD] },
      client: { serializer },
    });
    top = chat.uri;
    await sent("leave");
    const { pending } = unwrap(await (await sent("go")).wait());
    expect(pending).toMatchObject([{ toolCall: { toolName: "sh" } }]);
  });

  test("two subagents wait side by side, and cancelling the turn closes their requests", async () => {
    const { sent } = await inSession({ habits, steps });
    const turn = await sent("both");
    const { pending } = unwrap(await turn.wait());
    expect(new Set(pending.map(({ chat }) => chat)).size).toBe(2);
    unwrap(await turn.cancel());
    expect(pending.map(({ signal }) => signal.aborted)).toEqual([true, true]);
  });

  test("the subagents of an earlier turn and of another chat are not this turn's", async () => {
    const { sent, session, clock } = await inSession({ habits, steps });
    await sent("leave");
    unwrap(await session.createChat()).send("once");
    const onConfirm = vi.fn();
    const turn = await sent("hold", { onConfirm });
    expect(session.getSnapshot().state.inputNeeded).toHaveLength(2);
    expect(await isOpen(clock, turn.wait())).toBe(true);
    expect(onConfirm).not.toHaveBeenCalled();
  });

  test("a client that joins later finds the subagent's request, under the same id", async () => {
    const { sent, otherChat } = await inSession({ habits, steps });
    const ours = unwrap(await (await sent("once")).wait());
    const theirs = unwrap(await (await otherChat()).follow().wait());
    expect(theirs.pending.map(({ id }) => id)).toEqual([ours.pending[0].id]);
  });

  test.each([0, 1_000])("a request that comes during an outage is asked once, with %i actions kept", async (size) => {
    const world = await inSession({
      habits,
      replayBufferSize: size,
      steps: { go: [{ kind: "wait", ms: 10 }, ...steps.once] },
    });
    const onConfirm = vi.fn(approve);
    const turn = await world.sent("go", { onConfirm });
    await world.goOffline();
    await world.clock.advance(10);
    await world.comeBack();
    expect(await turn.wait()).toMatchObject(success({ status: "completed" }));
    expect(onConfirm).toHaveBeenCalledTimes(1);
  });

  test("a subagent's chat is loaded once, however often it asks", async () => {
    const { chat, requests } = await inSession({ habits, steps });
    const { toolCalls } = unwrap(await chat.send("many", { onConfirm: approve }).wait());
    expect(requests("subscribe").filter(({ channel }) => channel === subagentOf(toolCalls[0]))).toHaveLength(1);
  });

  test("if the host won't give a waiting subagent's chat, the turn fails with the host's error", async () => {
    const { chat, testHost, clock } = await inSession({ habits, steps });
    testHost.handle("subscribe", () => {
      throw new RpcError(-32603, "The disk is full.");
    });
    const outcome = chat.send("once").wait();
    await clock.advance(120_000);
    expect(await outcome).toMatchObject(failure("HostError", { detail: expect.stringContaining("The disk is full.") }));
  });

  test("a subagent's own reply is followed from its tool call, while it runs and afterwards", async () => {
    const { chat, session, host, clock } = await inSession({ habits, steps });
    const turn = chat.send("once");
    const { value: justStarted } = await turn.toolCalls()[Symbol.asyncIterator]().next();
    const helper = unwrap(await followSubagent(session, justStarted));
    const text = reading(helper.text());
    unwrap(await unwrap(await turn.wait()).pending[0].approve());
    expect((await text.done).join("")).toBe("Helped.");

    const [ended] = unwrap(await turn.wait()).toolCalls;
    expect(await unwrap(await followSubagent(session, ended)).wait()).toMatchObject(success({ text: "Helped." }));
    await clock.settle();
    expect(host.subscriptions).not.toContain(subagentOf(ended));
  });

  test("a call that started no subagent has none to follow", async () => {
    const { chat, session } = await inSession({ habits, steps });
    const [call] = unwrap(await chat.send("plain").wait()).toolCalls;
    expect(subagentOf(call)).toBeUndefined();
    expect(await followSubagent(session, call)).toMatchObject(failure("NotFound"));
  });
});

test.each([
  [0, "a handler", { onConfirm: () => new Promise(() => {}) }],
  [2, "none", {}],
])("two followers' streams give %i warnings when the turn's sender has %s", async (count, _, handlers) => {
  const steps = [
    { kind: "wait", ms: 10 },
    { kind: "tool", name: "sh", confirm: true },
  ];
  const { session, chat, sent, hostChat, clock, problems } = await inSession({
    steps: { go: [{ kind: "subagent", steps }] },
  });
  await sent("go", handlers);
  const { toolCall } = hostChat().activeTurn.responseParts.find((part) => part.toolCall);
  reading(unwrap(await followSubagent(session, toolCall)).text());
  reading(chat.follow().text());
  await clock.advance(100);
  expect(problems).toHaveLength(count);
});

test("an earlier turn's subagent is not this turn's when the model uses its call's id again", async () => {
  const steps = [{ kind: "tool", name: "sh", confirm: true }];
  const { sent, hostChat, emit, clock } = await inSession({
    steps: { first: [{ kind: "subagent", background: true, steps }], second: [HOLD] },
  });
  await sent("first");
  const { toolCallId } = hostChat().turns[0].responseParts.find((part) => part.toolCall).toolCall;
  const onConfirm = vi.fn();
  await sent("second", { onConfirm });
  emit({ type: "chat/toolCallStart", toolCallId, toolName: "view", displayName: "View" });
  await clock.settle();
  expect(onConfirm).not.toHaveBeenCalled();
});
