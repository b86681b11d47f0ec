import { createSession, openInbox, providerStatus, ROOT_URI, unwrap } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { ref } from "@vue/reactivity";
import { describe, expect, test } from "vitest";
import { connected, failure, HABITS, HOLD, inSession, isOpen, reading, say, success } from "./support.js";

const steps = {
  slow: [{ kind: "wait", ms: 10 }, say("Done.")],
  hold: [HOLD],
  ask: [{ kind: "tool", name: "sh", confirm: true }, say("Done.")],
};

describe("a turn that ran while this client was away, in a history that was then rebuilt", () => {
  const rebuilds = [
    ["a restart", ({ testHost }) => testHost.restart()],
    ["an eviction", ({ testHost, chat }) => testHost.rebuildChat(chat.uri)],
  ];

  describe.each(rebuilds)("by %s", (_, rebuild) => {
    test.each([
      ["the chat's first", []],
      ["a later one", ["Hello"]],
      ["a queued one", ["slow"]],
    ])("is never said not to exist, if it is %s", async (_, earlier) => {
      const world = await inSession({ habits: "vscode", steps, replayBufferSize: 0 });
      for (const prompt of earlier) await world.sent(prompt);
      const turn = await world.sent("slow");
      await world.goOffline();
      await world.clock.advance(100);
      rebuild(world);
      await world.comeBack();
      expect(world.hostChat().turns.at(-1)).toMatchObject({ state: "complete", message: { text: "slow" } });
      expect(await turn.wait()).toMatchObject(failure("OutcomeUnknown", { sent: true }));
    });
  });
});

describe.each(HABITS)("with %s habits", (habits) => {
  test("if a restarted host keeps refusing the chat, each wait on it fails with the host's error", async () => {
    const { sent, chat, testHost, clock } = await inSession({ habits, steps, client: { requestTimeoutMs: 0 } });
    const [running, queued] = [await sent("hold"), await sent("hold")];
    const streams = [reading(running.text()).done, reading(chat.turns()).done];
    testHost.restart();
    testHost.handle("initialize", ({ protocolVersions }) => ({
      protocolVersion: protocolVersions.at(-1),
      serverSeq: 0,
      snapshots: [],
    }));
    testHost.handle("subscribe", () => {
      throw new RpcError(-32603, "The disk is full.");
    });
    await clock.advance(120_000);
    const problem = { detail: expect.stringContaining("The disk is full.") };
    for (const outcome of [running.wait(), queued.wait(), running.cancel(), chat.send("more").wait()]) {
      expect(await isOpen(clock, outcome)).toBe(false);
      expect(await outcome).toMatchObject({ ok: false, problem });
    }
    for (const stream of streams) await expect(stream).rejects.toMatchObject({ problem });
  });

  test("a prompt that is lost in a cut has an unknown outcome at once, with no request timeout", async () => {
    const { sent, testHost, goOffline, comeBack, chat, clock } = await inSession({
      habits,
      client: { requestTimeoutMs: 0 },
    });
    testHost.mute();
    const outcome = (await sent("Hello")).wait();
    await goOffline();
    testHost.unmute();
    await comeBack();
    expect(await isOpen(clock, outcome)).toBe(false);
    expect(await outcome).toMatchObject(failure("OutcomeUnknown"));
    expect(chat.getSnapshot().state.activeTurn).toBeUndefined();
  });

  test("a resumption that is cancelled before it is sent leaves the turn failed", async () => {
    const go = [say("Half."), { kind: "fail", message: "Overloaded.", resumable: true }];
    const { sent, goOffline } = await inSession({ habits, steps: { go } });
    const turn = await sent("go");
    await goOffline();
    const resumed = turn.resume();
    unwrap(await resumed.cancel());
    expect(await resumed.wait()).toMatchObject(failure("TurnFailed", { resumable: true }));
  });

  test("with no request timeout, a cancel and an answer that the host ignores still settle", async () => {
    const { sent, testHost, clock } = await inSession({ habits, steps, client: { requestTimeoutMs: 0 } });
    const turn = await sent("ask");
    const [input] = unwrap(await turn.wait()).pending;
    testHost.handle("dispatchAction", () => {});
    for (const call of [input.approve, turn.cancel]) {
      const outcome = call();
      await clock.advance(120_000);
      expect(await outcome).toMatchObject(failure("OutcomeUnknown"));
    }
  });

  test("a queued message that the host keeps refusing to start fails with its reason, and is withdrawn", async () => {
    const { sent, testHost, clock, chat, host, dispatched } = await inSession({ habits });
    let { serverSeq } = testHost;
    testHost.handle("dispatchAction", ({ action, clientSeq }) => {
      const rejectionReason = action.type === "chat/turnStarted" ? "Out of credit." : undefined;
      const origin = { clientId: host.clientId, clientSeq };
      testHost.notify("action", { channel: chat.uri, action, origin, serverSeq: ++serverSeq, rejectionReason });
    });
    const outcome = (await sent("Hello", { queue: true })).wait();
    await clock.advance(60_000);
    expect(await outcome).toMatchObject(
      failure("PolicyRejected", { detail: expect.stringContaining("Out of credit.") }),
    );
    expect(dispatched("chat/pendingMessageRemoved")).toHaveLength(1);
  });

  test("an agent with no list of models is available, and gets a session", async () => {
    const { host, testHost, clock } = connected({ habits, steps });
    await clock.settle();
    const [{ models: _, ...agent }] = testHost.stateOf(ROOT_URI).agents;
    testHost.notify("action", {
      channel: ROOT_URI,
      serverSeq: testHost.serverSeq + 1,
      action: { type: "root/agentsChanged", agents: [agent] },
    });
    await clock.settle();
    expect(host.root.getSnapshot().state.agents).toEqual([agent]);
    expect(await providerStatus(host)).toMatchObject({ status: "available", agent: { models: [] } });
    expect((await createSession(host)).ok).toBe(true);
  });

  test("a null part in a snapshot, while a client tool runs, fails that turn and no other chat", async () => {
    const finishers = [];
    const tools = { note: { run: () => new Promise((resolve) => finishers.push(resolve)) } };
    const world = await inSession({ habits, tools, steps: { go: [{ kind: "clientTool", name: "note" }] } });
    const { sent, testHost, chat, hostChat, session, clock } = world;
    const other = unwrap(await session.createChat());
    const turn = await sent("go");
    const state = structuredClone(hostChat());
    state.activeTurn.responseParts.unshift(null);
    testHost.handle("subscribe", () => ({ snapshot: { resource: chat.uri, state, fromSeq: testHost.serverSeq } }));
    await chat.channel.refresh();
    finishers[0]("Noted.");
    await clock.settle();
    expect(await turn.wait()).toMatchObject(failure("ProtocolViolation"));
    expect(await other.send("Hello").wait()).toMatchObject(success({ status: "completed" }));
  });

  describe("a token that the host quotes", () => {
    const TOKEN = "ghp_Zq7Xw2Lk9Vb4Nm8Rt1Yc6Hd3";
    const quotes = [`Bad token ${TOKEN}`, `${"x".repeat(485)} ${TOKEN}`, `Bad token ${TOKEN.slice(0, 15)}…`];
    const signedIn = () =>
      inSession({ habits, steps, providerStatus: "authenticationRequired", client: { auth: () => TOKEN } });
    const expectNoToken = (result) => {
      expect(result.ok).toBe(false);
      expect(JSON.stringify(result)).not.toMatch(/ghp_|Zq7X|Lk9V/);
    };

    test.each(quotes)("is in no problem of a failed turn, a rejection or a failed setup (%#)", async (message) => {
      const { sent, emit, testHost, session } = await signedIn();
      const error = { errorType: "auth", message };
      const failed = await sent("hold");
      emit({ type: "chat/error", duration: 1, part: { kind: "error", error } });
      expectNoToken(await failed.wait());
      testHost.rejectNext(message);
      expectNoToken(await (await sent("hold")).wait());
      const unborn = await sent("hold");
      testHost.emit(session.uri, { type: "session/creationFailed", error });
      expectNoToken(await unborn.wait());
    });

    test("is hidden too if it was given for a tool's sign-in", async () => {
      const go = [
        { kind: "tool", name: "search", signIn: "https://mcp.example" },
        { kind: "fail", message: quotes[0] },
      ];
      const { chat } = await inSession({ habits, steps: { go } });
      expectNoToken(await chat.send("go", { onAuthenticate: (call) => call.authenticate(TOKEN) }).wait());
    });
  });

  test("every handle works inside Vue's ref()", async () => {
    const { host } = connected({ habits, steps });
    const session = ref(unwrap(await createSession(host))).value;
    const turns = ref(session.chat.turns()).value;
    const inbox = ref(openInbox(host, { session })).value;
    const turn = ref(session.chat.send("ask")).value;
    const paused = ref(unwrap(await turn.wait())).value;
    expect(turn.id).toBe((await turns.next()).value.id);
    expect(inbox.getSnapshot().status).not.toBe("ended");
    unwrap(await paused.pending[0].approve());
    expect((await reading(turn.text()).done).join("")).toBe("Done.");
    expect(await turn.cancel()).toEqual(success(undefined));
    expect(await turn.resume().wait()).toMatchObject(failure("Conflict"));
    unwrap(await session.rename("Through a proxy"));
    unwrap(await session.chat.channel.refresh());
    for (const handle of [turn, turns, inbox, session.chat, session]) handle[Symbol.dispose]();
    for (const handle of [session.chat, session]) await handle[Symbol.asyncDispose]();
    expect(session.getSnapshot().status).toBe("ended");
  });
});

describe.each([
  ["one slot", { habits: "vscode" }],
  ["one slot, though it agrees to 1.1.0", { protocolVersions: ["1.0.0"] }],
  ["one list", { habits: "vscode-next" }],
  ["one list, though it agrees to 1.0.0", { habits: "vscode-next", client: { protocolVersions: ["1.0.0"] } }],
])("steering a host that has %s", (_, options) => {
  const pause = { kind: "wait", ms: 10 };

  test("no undelivered message is overwritten, whoever sent it, and the chat is idle afterwards", async () => {
    const { sent, chat, clock, otherChat, dispatched } = await inSession({ ...options, steps: { go: [pause, pause] } });
    const turn = await sent("go");
    expect(await Promise.all([chat.steer("left"), chat.steer("right")])).toMatchObject([
      { ok: true },
      failure("Conflict"),
    ]);
    expect(await (await otherChat()).steer("up")).toMatchObject(failure("Conflict", { sent: false }));
    await clock.advance(10);
    unwrap(await chat.steer("right"));
    await clock.advance(10);
    expect(unwrap(await turn.wait()).text).toMatch(/Steered: left.*Steered: right/s);
    await sent("Hello");
    expect(dispatched("chat/turnStarted")).toHaveLength(2);
  });
});

test.each(["Session", "Chat"])("a %s that the host makes after its call was aborted is removed", async (kind) => {
  const { host, session, testHost, clock, requests } = await inSession();
  const aborter = new AbortController();
  testHost.handle(`create${kind}`, () => new Promise((resolve) => clock.setTimer(100, () => resolve(null))));
  const created =
    kind === "Chat" ? session.createChat({ signal: aborter.signal }) : createSession(host, { signal: aborter.signal });
  await clock.settle();
  aborter.abort();
  expect(await created).toMatchObject(failure("Cancelled"));
  await clock.settle();
  const tooEarly = requests(`dispose${kind}`).length;
  await clock.advance(100);
  expect(requests(`dispose${kind}`)).toHaveLength(tooEarly + 1);
});
