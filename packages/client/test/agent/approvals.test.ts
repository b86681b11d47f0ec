import { unwrap } from "@ahp/client";
import { describe, expect, test, vi } from "vitest";
import { failure, HABITS, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const shell = (more) => ({
    kind: "tool",
    name: "sh",
    input: { command: "ls" },
    after: (call) => [say(call.status)],
    ...more,
  });
  const options = [{ id: "always", label: "Always", kind: "approve" }];
  const steps = {
    run: [shell({ confirm: true, options })],
    slow: [shell({ confirm: true }), { kind: "wait", ms: 10 }],
    review: [shell({ confirmResult: true })],
    hold: [HOLD],
  };
  const paused = async (turn) => unwrap(await turn.wait()).pending[0];
  const askAgain = ({ emit, hostChat }, more) => {
    const { toolCallId, invocationMessage } = hostChat().activeTurn.responseParts[0].toolCall;
    emit({ type: "chat/toolCallReady", toolCallId, invocationMessage, ...more });
  };

  test("with no handler the turn pauses, and nothing is approved", async () => {
    const { chat, clock, dispatched } = await inSession({ habits, steps });
    const turn = chat.send("run");
    const pending = [{ kind: "confirmation", toolCall: { toolName: "sh", status: "pending-confirmation" } }];
    expect(await turn.wait()).toMatchObject(success({ status: "paused", pending }));
    await clock.advance(120_000);
    expect(await turn.wait()).toMatchObject(success({ status: "paused", pending }));
    expect(dispatched("chat/toolCallConfirmed")).toEqual([]);
  });

  test("an approval counts before it is awaited, and the text goes on through the pause", async () => {
    const { chat } = await inSession({ habits, steps });
    const turn = chat.send("run");
    const text = reading(turn.text());
    const approving = (await paused(turn)).approve({ optionId: "always" });
    const toolCalls = [{ confirmed: "user-action", selectedOption: options[0] }];
    expect(await turn.wait()).toMatchObject(success({ status: "completed", toolCalls }));
    expect(await text.done).toEqual(["completed"]);
    unwrap(await approving);
  });

  test("a denial carries its reason, and cannot be turned into an approval", async () => {
    const { chat } = await inSession({ habits, steps });
    const turn = chat.send("run");
    const call = await paused(turn);
    void call.deny("Not here.");
    expect(await call.approve()).toMatchObject(failure("Conflict"));
    const toolCalls = [{ status: "cancelled", reason: "denied", reasonMessage: "Not here." }];
    expect(await turn.wait()).toMatchObject(success({ status: "completed", toolCalls }));
  });

  test.each([
    ["run", "approve", "completed"],
    ["run", "deny", "cancelled"],
    ["review", "approve", "completed"],
    ["review", "deny", "cancelled"],
  ])("in %s, a handler is asked once and can %s", async (prompt, verb, text) => {
    const { chat } = await inSession({ habits, steps });
    const onConfirm = vi.fn((call) => call[verb]());
    expect(await chat.send(prompt, { onConfirm }).wait()).toMatchObject(success({ status: "completed", text }));
    expect(onConfirm).toHaveBeenCalledTimes(1);
  });

  test("a handler that throws denies, and is reported", async () => {
    const { chat, problems } = await inSession({ habits, steps });
    const turn = chat.send("run", { onConfirm: () => Promise.reject(new Error("No terminal.")) });
    expect(await turn.wait()).toMatchObject(success({ text: "cancelled" }));
    expect(problems).toMatchObject([{ detail: expect.stringContaining("No terminal.") }]);
  });

  test("a wait outlasts a handler at work, and pauses once that returns without an answer", async () => {
    const { chat, clock } = await inSession({ habits, steps });
    const onConfirm = vi.fn(() => new Promise((resolve) => clock.setTimer(10, resolve)));
    const waiting = chat.send("run", { onConfirm }).wait();
    expect(await isOpen(clock, waiting)).toBe(true);
    await clock.advance(10);
    expect(unwrap(await waiting).pending).toEqual([onConfirm.mock.calls[0][0]]);
  });

  test("when another client approves, the turn goes on and our late answer sends nothing", async () => {
    const { chat, otherChat, clock, dispatched } = await inSession({ habits, steps });
    const turn = chat.send("slow");
    const ours = await paused(turn);
    unwrap(await (await paused((await otherChat()).follow())).approve());
    await clock.settle();
    expect(ours.signal.aborted).toBe(true);
    expect(await ours.approve()).toMatchObject(failure("Conflict", { sent: false }));
    const waiting = turn.wait();
    await clock.advance(10);
    expect(await waiting).toMatchObject(success({ status: "completed", text: "completed" }));
    expect(dispatched("chat/toolCallConfirmed")).toHaveLength(1);
  });

  test.each([
    ["lost in a drop", true],
    ["given while offline", false],
  ])("an approval %s does not hold for a different command", async (_, lost) => {
    const world = await inSession({ habits, steps, replayBufferSize: 0 });
    const turn = world.chat.send("run");
    const first = await paused(turn);
    if (lost) world.testHost.mute();
    else await world.goOffline();
    const approving = first.approve();
    await world.goOffline();
    world.testHost.unmute();
    askAgain(world, { toolInput: '{"command":"make deploy"}' });
    await world.comeBack();
    expect(await approving).toMatchObject(failure(lost ? "OutcomeUnknown" : "Conflict"));
    expect((await paused(turn)).toolCall.toolInput).toContain("make deploy");
    expect(world.hostChat().activeTurn.responseParts[0].toolCall.status).toBe("pending-confirmation");
  });

  test("a lost approval is asked for again, even for the same request", async () => {
    const { sent, testHost, goOffline, comeBack } = await inSession({ habits, steps });
    const onConfirm = vi.fn((call) => call.approve());
    onConfirm.mockImplementationOnce((call) => {
      testHost.mute();
      return call.approve();
    });
    const turn = await sent("run", { onConfirm });
    await goOffline();
    testHost.unmute();
    await comeBack();
    expect(await turn.wait()).toMatchObject(success({ text: "completed" }));
    expect(onConfirm).toHaveBeenCalledTimes(2);
  });

  test("an approval given while offline goes out on recovery, with no second asking", async () => {
    const { chat, goOffline, comeBack, dispatched } = await inSession({ habits, steps });
    const turn = chat.send("run");
    const call = await paused(turn);
    await goOffline();
    const approving = call.approve();
    await comeBack();
    unwrap(await approving);
    expect(await turn.wait()).toMatchObject(success({ text: "completed" }));
    expect(dispatched("chat/toolCallConfirmed")).toHaveLength(1);
  });

  test("a request stays the same one through a snapshot and a risk assessment", async () => {
    const world = await inSession({ habits, steps });
    const turn = world.chat.send("run");
    const first = await paused(turn);
    askAgain(world, { riskAssessment: { status: "loading", kind: "judge" } });
    await world.chat.channel.refresh();
    expect(await paused(turn)).toBe(first);
  });

  test("a rejected approval pauses the turn rather than be repeated", async () => {
    const { chat, testHost, dispatched } = await inSession({ habits, steps });
    const onConfirm = (call) => {
      testHost.rejectNext();
      return call.approve();
    };
    const turn = chat.send("run", { onConfirm });
    const call = await paused(turn);
    expect(dispatched("chat/toolCallConfirmed")).toHaveLength(1);
    unwrap(await call.approve());
    expect(await turn.wait()).toMatchObject(success({ text: "completed" }));
  });

  test("input can be edited only where the host allows it", async () => {
    const world = await inSession({ habits, steps });
    const turn = world.chat.send("run");
    const editedInput = '{"command":"pwd"}';
    expect(await (await paused(turn)).approve({ editedInput })).toMatchObject(failure("ValidationFailed"));
    askAgain(world, { editable: true });
    await world.clock.settle();
    unwrap(await (await paused(turn)).approve({ editedInput }));
    expect(unwrap(await turn.wait()).toolCalls).toMatchObject([{ toolInput: editedInput }]);
  });
});

test("a denial can name one of the call's options", async () => {
  const options = [{ id: "never", label: "Never", kind: "deny" }];
  const { chat } = await inSession({ steps: { go: [{ kind: "tool", name: "sh", confirm: true, options }] } });
  const turn = chat.send("go", { onConfirm: (call) => call.deny("No.", { optionId: "never" }) });
  expect(await turn.wait()).toMatchObject(
    success({ toolCalls: [{ status: "cancelled", selectedOption: { id: "never" } }] }),
  );
});
