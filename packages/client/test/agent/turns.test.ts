import { unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { failure, HABITS, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const work = [
    { kind: "reasoning", text: ["Let me ", "look."] },
    say(["Reading ", "it. "]),
    { kind: "tool", name: "read", result: "42" },
    say(["It is ", "42."]),
    { kind: "usage", usage: { inputTokens: 3, outputTokens: 5 } },
  ];

  test("a turn streams its text, reasoning and tool calls, and its result holds them all", async () => {
    const { chat } = await inSession({ habits, steps: { work } });
    const turn = chat.send("work");
    const [text, reasoning, calls, all] = [turn.text(), turn.reasoning(), turn.toolCalls(), turn.updates()].map(
      reading,
    );
    expect(await turn.wait()).toMatchObject(
      success({
        status: "completed",
        text: "Reading it. It is 42.",
        reasoning: "Let me look.",
        toolCalls: [{ toolName: "read", status: "completed" }],
        usage: { inputTokens: 3, outputTokens: 5 },
        pending: [],
      }),
    );
    expect(await text.done).toEqual(["Reading ", "it. ", "It is ", "42."]);
    expect(await reasoning.done).toEqual(["Let me ", "look."]);
    expect((await calls.done).map(({ status }) => status)).toEqual(["streaming", "running", "completed"]);
    expect((await all.done).map((update) => update.text ?? update.toolCall.status).join("|")).toBe(
      "Let me |look.|Reading |it. |streaming|running|completed|It is |42.",
    );
  });

  test("a reader that comes late gets the reply from its start", async () => {
    const { sent, clock } = await inSession({ habits, steps: { go: [say("a b c d")] }, chunkDelayMs: 10 });
    const turn = await sent("go");
    await clock.advance(25);
    const midway = reading(turn.text());
    await clock.advance(100);
    expect((await midway.done).join("")).toBe("a b c d");
    expect((await reading(turn.text()).done).join("")).toBe("a b c d");
  });

  test("the model and attachments go with the message, and an attachment needs no text", async () => {
    const { chat, hostChat } = await inSession({ habits });
    const attachments = [{ type: "simple", label: "note" }];
    unwrap(await chat.send("", { model: "test-model", attachments }).wait());
    expect(hostChat().turns[0].message).toMatchObject({ text: "", model: { id: "test-model" }, attachments });
  });

  test("a blank prompt is refused, and nothing is sent", async () => {
    const { chat, clock, requests } = await inSession({ habits });
    const turn = chat.send(" \n");
    expect(await turn.wait()).toMatchObject(failure("PromptRequired", { errors: { prompt: [expect.any(String)] } }));
    await expect(reading(turn.text()).done).rejects.toMatchObject({ code: "PromptRequired" });
    expect(await chat.steer("")).toMatchObject(failure("PromptRequired"));
    await clock.settle();
    expect(requests("dispatchAction")).toEqual([]);
  });

  test("a failed turn throws after its text, and can be resumed", async () => {
    const steps = { go: [say("Half. "), { kind: "fail", message: "Overloaded.", resumable: true }, say("Whole.")] };
    const { chat } = await inSession({ habits, steps });
    const turn = chat.send("go");
    const text = reading(turn.text());
    const failed = failure("TurnFailed", { resumable: true, detail: expect.stringContaining("Overloaded.") });
    expect(await turn.wait()).toMatchObject(failed);
    await expect(text.done).rejects.toMatchObject({ code: "TurnFailed" });
    expect(text.items.join("")).toBe("Half. ");
    const resumed = turn.resume();
    expect((await reading(resumed.text()).done).join("")).toBe("Half. Whole.");
    expect(await resumed.wait()).toMatchObject(success({ status: "completed" }));
    expect(await turn.wait()).toMatchObject(failed);
  });

  test("only the last turn, and only after a resumable failure, is resumed", async () => {
    const fail = (resumable) => [{ kind: "fail", message: "No.", resumable }];
    const { sent, dispatched } = await inSession({ habits, steps: { soft: fail(true), hard: fail(false) } });
    const turns = [await sent("soft"), await sent("fine"), await sent("hard")];
    for (const turn of turns) expect(await turn.resume().wait()).toMatchObject(failure("Conflict"));
    expect(dispatched("chat/turnResume")).toEqual([]);
  });

  test("a turn that another client started can be followed", async () => {
    const { chat, testHost, clock } = await inSession({ habits, steps: { go: [say("a b c")] }, chunkDelayMs: 10 });
    expect(await chat.follow().wait()).toMatchObject(failure("NotFound"));
    const id = testHost.startTurn(chat.uri, "go");
    await clock.advance(15);
    const turn = chat.follow();
    const text = reading(turn.text());
    await clock.advance(100);
    expect([turn.id, (await text.done).join("")]).toEqual([id, "a b c"]);
    expect(await chat.follow({ turnId: id }).wait()).toMatchObject(success({ text: "a b c" }));
    expect(await chat.follow({ turnId: "other" }).wait()).toMatchObject(failure("NotFound"));
  });

  test("steering reaches a running turn, and is refused when none runs", async () => {
    const { chat, sent, clock } = await inSession({ habits, steps: { go: [{ kind: "wait", ms: 10 }, say(".")] } });
    expect(await chat.steer("left")).toMatchObject(failure("Conflict"));
    const turn = await sent("go");
    unwrap(await chat.steer("left"));
    await clock.advance(10);
    expect(unwrap(await turn.wait()).text).toContain("Steered: left");
  });

  test("aborting a wait leaves the turn running", async () => {
    const { sent, clock } = await inSession({ habits, steps: { go: [HOLD] } });
    const turn = await sent("go");
    expect(await turn.wait({ signal: AbortSignal.abort() })).toMatchObject(failure("Cancelled"));
    expect(await isOpen(clock, turn.wait())).toBe(true);
  });

  test.each([
    ["truncated away", ({ emit }) => emit({ type: "chat/truncated", turnId: undefined }), "NotFound"],
    [
      "replaced",
      ({ emit, hostChat }) => {
        const { startedAt } = hostChat().activeTurn;
        emit({ type: "chat/turnStarted", turnId: "t", startedAt, message: { text: "go", origin: { kind: "user" } } });
      },
      "NotFound",
    ],
    ["in a session that is deleted", ({ testHost, session }) => testHost.disposeSession(session.uri), "NotFound"],
    ["on a connection that is closed", ({ host }) => host.close(), "RuntimeHostUnavailable"],
    ["on a connection that gives up", ({ testHost }) => testHost.goOffline(), "RuntimeHostUnavailable"],
  ])("a turn that is %s settles, and its text throws", async (_, act, code) => {
    const world = await inSession({ habits, steps: { go: [say("Half"), HOLD] }, client: { reconnect: false } });
    const turn = await world.sent("go");
    const text = reading(turn.text());
    await act(world);
    expect(await turn.wait()).toMatchObject(failure(code));
    await expect(text.done).rejects.toMatchObject({ code });
    expect(text.items).toEqual(["Half"]);
  });

  test("a rejected turn settles", async () => {
    const { chat, testHost } = await inSession({ habits });
    testHost.rejectNext("Read only.");
    expect(await chat.send("hi").wait()).toMatchObject(failure("PolicyRejected"));
  });

  test("a delta that the reducer ignores is no part of the text", async () => {
    const { sent, emit } = await inSession({ habits, steps: { go: [HOLD] } });
    const turn = await sent("go");
    const text = reading(turn.text());
    emit({ type: "chat/responsePart", part: { kind: "reasoning", id: "p", content: "" } });
    emit({ type: "chat/responsePart", part: { kind: "markdown", id: "p", content: "kept" } });
    emit({ type: "chat/delta", partId: "p", content: "shadowed" });
    emit({ type: "chat/delta", partId: "unknown", content: "lost" });
    emit({ type: "chat/responsePart", turnId: "other", part: { kind: "markdown", id: "q", content: "stray" } });
    emit({ type: "chat/turnComplete", duration: 1 });
    expect(await text.done).toEqual(["kept"]);
    expect(unwrap(await turn.wait()).text).toBe("kept");
  });
});

test("a first turn that fails the session's setup says so, in whichever order the host tells it", async () => {
  const error = { errorType: "model", message: "No such model." };
  for (const turnFirst of [true, false]) {
    const { chat, session, testHost, clock } = await inSession({ habits: "vscode" });
    testHost.handle("dispatchAction", ({ action }) => {
      const steps = [
        () =>
          testHost.emit(chat.uri, {
            type: "chat/error",
            turnId: action.turnId,
            duration: 1,
            part: { kind: "error", error },
          }),
        () => testHost.emit(session.uri, { type: "session/creationFailed", error }),
      ];
      testHost.emit(chat.uri, action);
      for (const step of turnFirst ? steps : steps.reverse()) step();
    });
    const outcome = chat.send("hi").wait();
    await clock.settle();
    expect(await outcome).toMatchObject(failure("ProviderMisconfigured"));
  }
});

test("a turn settles on a host that writes an absent rejection as null", async () => {
  const { sent, testHost, chat, clock } = await inSession({ steps: { go: [HOLD] } });
  const turn = await sent("go");
  const [text, outcome] = [reading(turn.text()), turn.wait()];
  let { serverSeq } = testHost;
  for (const action of [
    { type: "chat/responsePart", turnId: turn.id, part: { kind: "markdown", id: "p", content: "Done." } },
    { type: "chat/turnComplete", turnId: turn.id, duration: 1 },
  ]) {
    testHost.notify("action", { channel: chat.uri, action, serverSeq: ++serverSeq, rejectionReason: null });
  }
  expect(await isOpen(clock, outcome)).toBe(false);
  expect(await text.done).toEqual(["Done."]);
});

test.each([
  [{ kind: "markdown", id: "p" }],
  [{ kind: "markdown", id: "p", content: 5 }],
  [{ kind: "reasoning", id: "p", content: null }],
  [{ kind: "toolCall" }],
])("a turn with the part %j fails for an early reader and a late one", async (part) => {
  const { sent, testHost, chat, clock } = await inSession({ steps: { go: [say("Half"), HOLD] } });
  const turn = await sent("go");
  const early = reading(turn.text());
  const action = { type: "chat/responsePart", turnId: turn.id, part };
  testHost.notify("action", { channel: chat.uri, action, serverSeq: testHost.serverSeq + 1 });
  await clock.settle();
  expect(await turn.wait()).toMatchObject(failure("ProtocolViolation"));
  for (const text of [early, reading(chat.follow().text())]) {
    await expect(text.done).rejects.toMatchObject({ code: "ProtocolViolation" });
  }
  expect(early.items).toEqual(["Half"]);
});

test("somebody else's turn with no message does not disturb one of ours that is queued", async () => {
  const { sent, testHost, chat, clock, problems } = await inSession({ steps: { go: [HOLD] } });
  await sent("go");
  const queued = await sent("later");
  const action = { type: "chat/turnStarted", turnId: "odd", startedAt: new Date(clock.now()).toISOString() };
  testHost.notify("action", { channel: chat.uri, action, serverSeq: testHost.serverSeq + 1 });
  expect([await isOpen(clock, queued.wait()), problems]).toEqual([true, []]);
});
