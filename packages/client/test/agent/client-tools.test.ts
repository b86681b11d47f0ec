import { openSession, unwrap } from "@ahp/client";
import { describe, expect, test, vi } from "vitest";
import { failure, HABITS, HOLD, inSession, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const call = { kind: "clientTool", name: "add", input: { a: 1, b: 2 } };
  const steps = { add: [call], guarded: [{ ...call, confirm: true }], broken: [{ ...call, input: "{" }], hold: [HOLD] };
  const definition = { description: "Adds.", inputSchema: { type: "object" } };
  const text = (value) => [{ type: "text", text: value }];
  const calledWith = (toolCall) => success({ status: "completed", toolCalls: [toolCall] });

  async function withTool(implementation = ({ a, b }) => `${a + b}`, options = {}) {
    const run = vi.fn(implementation);
    const world = await inSession({ habits, steps, tools: { add: { ...definition, run } }, ...options });
    return { ...world, run, offered: () => world.testHost.stateOf(world.session.uri, "session").activeClients };
  }

  /** A tool that runs until the test finishes it. */
  async function withSlowTool(options) {
    const running = [];
    const world = await withTool(() => new Promise((resolve) => running.push(resolve)), options);
    return { ...world, finish: (output) => running[0](output), signal: () => world.run.mock.calls[0][1].signal };
  }

  /** Starts a call by hand in a turn that is held open. */
  function startCall({ emit, host }, { toolName = "add", clientId = host.clientId, toolInput = "{}" } = {}) {
    const toolCallId = "call";
    emit({
      type: "chat/toolCallStart",
      toolCallId,
      toolName,
      displayName: "",
      contributor: { kind: "client", clientId },
    });
    const ready = () =>
      emit({ type: "chat/toolCallReady", toolCallId, invocationMessage: "", toolInput, confirmed: "setting" });
    ready();
    return ready;
  }

  test("a tool is offered, gets its parsed input, and its text becomes the result", async () => {
    const { chat, run, offered, host } = await withTool();
    expect(offered()).toEqual([{ clientId: host.clientId, tools: [{ name: "add", ...definition }] }]);
    expect(await chat.send("add").wait()).toMatchObject(calledWith({ success: true, content: text("3") }));
    expect(run.mock.calls).toEqual([
      [
        { a: 1, b: 2 },
        { signal: expect.any(AbortSignal), chat: chat.uri },
      ],
    ]);
  });

  test("a result goes out with the protocol's keys only", async () => {
    const { chat, dispatched } = await withTool(() => ({
      structuredContent: { sum: 3 },
      status: "odd",
      toolName: "x",
    }));
    await chat.send("add").wait();
    expect(dispatched("chat/toolCallComplete").map(({ result }) => result)).toEqual([
      { success: true, pastTenseMessage: "Ran add", content: text('{"sum":3}'), structuredContent: { sum: 3 } },
    ]);
  });

  test.each([
    ["throws", "add", () => Promise.reject(new Error("Overflow.")), "Overflow."],
    ["gets input that is not JSON", "broken", undefined, "JSON"],
    ["returns what cannot be sent", "add", () => ({ structuredContent: { sum: 3n } }), "cannot be encoded"],
  ])("a tool that %s gives a failed result", async (_, prompt, implementation, message) => {
    const { chat } = await withTool(implementation);
    const error = { message: expect.stringContaining(message) };
    expect(await chat.send(prompt).wait()).toMatchObject(calledWith({ success: false, error }));
  });

  test("a tool that needs approval runs only with it", async () => {
    const { chat, run } = await withTool();
    await chat.send("guarded", { onConfirm: (pending) => pending.deny() }).wait();
    expect(run).not.toHaveBeenCalled();
    await chat.send("guarded", { onConfirm: (pending) => pending.approve() }).wait();
    expect(run).toHaveBeenCalledTimes(1);
  });

  test("a call runs and completes once, through a repeated ready and a snapshot", async () => {
    const world = await withSlowTool({ replayBufferSize: 0 });
    await world.sent("hold");
    const readyAgain = startCall(world);
    await world.clock.settle();
    readyAgain();
    await world.clock.settle();
    await world.goOffline();
    readyAgain();
    await world.comeBack();
    expect(world.signal().aborted).toBe(false);
    world.finish("3");
    await world.clock.settle();
    expect(world.run).toHaveBeenCalledTimes(1);
    expect(world.dispatched("chat/toolCallComplete")).toHaveLength(1);
  });

  test.each([
    [
      "the host completes the call",
      ({ emit, hostChat }) => {
        const { toolCallId } = hostChat().activeTurn.responseParts[0].toolCall;
        emit({ type: "chat/toolCallComplete", toolCallId, result: { success: false, pastTenseMessage: "Gave up" } });
      },
    ],
    ["the turn is cancelled", ({ chat }) => chat.follow().cancel()],
    ["the session is released", ({ session }) => session.release()],
    ["the connection is closed", ({ host }) => host.close()],
  ])("a tool is aborted when %s, and its late result is dropped", async (_, act) => {
    const world = await withSlowTool();
    await world.sent("add");
    await act(world);
    await world.clock.settle();
    expect(world.signal().aborted).toBe(true);
    world.finish("3");
    await world.clock.settle();
    expect(world.dispatched("chat/toolCallComplete")).toEqual([]);
  });

  test.each([0, 1_000])(
    "a lost result is sent anew without a second run, with %i actions kept",
    async (replayBufferSize) => {
      const { sent, testHost, finish, clock, goOffline, comeBack, run } = await withSlowTool({ replayBufferSize });
      const turn = await sent("add");
      testHost.mute();
      finish("3");
      await clock.settle();
      await goOffline();
      testHost.unmute();
      await comeBack();
      expect(await turn.wait()).toMatchObject(calledWith({ content: text("3") }));
      expect(run).toHaveBeenCalledTimes(1);
    },
  );

  test.each([
    ["a restart", ({ testHost }) => testHost.restart()],
    ["a long outage", ({ clock }) => clock.advance(31_000)],
  ])("tools are offered again after %s, ahead of a prompt that was waiting", async (_, act) => {
    const world = await withTool();
    await world.chat.send("hi").wait();
    await world.goOffline();
    await act(world);
    expect(world.offered()).toEqual([]);
    const turn = world.chat.send("add");
    await world.comeBack();
    expect(await turn.wait()).toMatchObject(calledWith({ content: text("3") }));
  });

  test("a call in a chat that the app never opened is run too", async () => {
    const { session, join, host, clock } = await withTool();
    const second = unwrap(await unwrap(await openSession(join(), session.uri)).createChat());
    expect(await second.send("add").wait()).toMatchObject(calledWith({ content: text("3") }));
    await session.rename("Done");
    await clock.settle();
    expect(host.subscriptions).not.toContain(second.uri);
  });

  test("input that is held by reference is fetched", async () => {
    const world = await withTool();
    world.testHost.writeFile("file:///workspace/input.json", '{"a":"é","b":"!"}');
    await world.sent("hold");
    startCall(world, { toolInput: { uri: "file:///workspace/input.json" } });
    await world.clock.settle();
    expect(world.dispatched("chat/toolCallComplete")).toMatchObject([{ result: { content: text("é!") } }]);
  });

  test.each([
    [{ toolName: "constructor" }, [{ result: { success: false } }]],
    [{ clientId: "someone else" }, []],
  ])("a call with %j runs nothing", async (odd, results) => {
    const world = await withTool();
    await world.sent("hold");
    startCall(world, odd);
    await world.clock.settle();
    expect(world.run).not.toHaveBeenCalled();
    expect(world.dispatched("chat/toolCallComplete")).toMatchObject(results);
  });

  test("one handle at a time offers a client's tools, and releasing it withdraws them", async () => {
    const { host, session, offered, clock } = await withTool();
    const reopen = () => openSession(host, session.uri, { tools: { other: { run: () => "" } } });
    expect(await reopen()).toMatchObject(failure("Conflict"));
    session.release();
    await clock.settle();
    expect(offered()).toEqual([]);
    unwrap(await reopen());
    expect(offered()).toMatchObject([{ tools: [{ name: "other" }] }]);
  });

  test.each(["goOffline", "mute"])("a release after %s withdraws them once the link is back", async (outage) => {
    const { host, session, offered, clock, testHost, comeBack } = await withTool();
    using _reader = unwrap(await openSession(host, session.uri));
    testHost[outage]();
    await clock.settle();
    session.release();
    await clock.settle();
    testHost.dropConnections();
    testHost.unmute();
    await comeBack();
    await clock.advance(5_000);
    expect(offered()).toEqual([]);
  });

  test("a second call with an id that the turn has used already is run too", async () => {
    const world = await withTool();
    await world.sent("hold");
    for (const toolInput of ['{"a":1,"b":1}', '{"a":2,"b":2}']) {
      startCall(world, { toolInput });
      await world.clock.settle();
    }
    const results = world.hostChat().activeTurn.responseParts.map(({ toolCall }) => toolCall.content);
    expect(results).toEqual([text("2"), text("4")]);
    expect(world.run).toHaveBeenCalledTimes(2);
  });

  test("a call that was cut short by a release fails, rather than run again for the next handle", async () => {
    const world = await withSlowTool();
    await world.sent("add");
    await world.goOffline();
    // The host keeps the tools of a client that comes back with the session.
    using _held = world.host.channel("session", world.session.uri);
    world.session.release();
    await world.comeBack();
    const { chat } = unwrap(await openSession(world.host, world.session.uri, { tools: { add: { run: world.run } } }));
    await world.clock.settle();
    expect(world.run).toHaveBeenCalledTimes(1);
    expect(await chat.follow().wait()).toMatchObject(calledWith({ success: false }));
  });
});

test("under a new client id, tools are offered again, a call to the old id is completed, and the old entry goes", async () => {
  const finishers = [];
  const run = vi.fn(() => new Promise((resolve) => finishers.push(resolve)));
  const steps = { go: [{ kind: "clientTool", name: "add" }] };
  const { sent, host, testHost, clock, comeBack, session } = await inSession({
    habits: "vscode",
    steps,
    tools: { add: { run } },
  });
  const offeredBy = () => testHost.stateOf(session.uri, "session").activeClients.map(({ clientId }) => clientId);
  const turn = await sent("go");
  const oldId = host.clientId;
  testHost.mute();
  void host.reconnect();
  await clock.settle();
  testHost.dropConnections();
  testHost.unmute();
  await comeBack();
  expect(offeredBy()).toEqual([oldId, host.clientId]);

  finishers[0]("3");
  expect(await turn.wait()).toMatchObject(
    success({ toolCalls: [{ success: true, contributor: { clientId: oldId } }] }),
  );
  await clock.settle();
  expect({ offeredBy: offeredBy(), runs: run.mock.calls.length }).toEqual({ offeredBy: [host.clientId], runs: 1 });
});
