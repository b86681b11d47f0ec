import { unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { HABITS, onTestHost } from "../support/real.js";
import { failure, retitle, startTurn, titleOf } from "../support/samples.js";

const script = () => [{ kind: "text", text: ["a", "b", "c", "d"] }];
const replyIn = (chat) => chat.getSnapshot().state.turns[0].responseParts[0].content;

describe.each(HABITS)("on a host with %s habits", (habits) => {
  async function holding(hostOptions, options) {
    const rig = await onTestHost({ habits, script, chunkDelayMs: 100, ...hostOptions }, options);
    const { host, testHost, uris, clock } = rig;
    const [session, chat] = [host.channel("session", uris.session), host.channel("chat", uris.chat)];
    await clock.settle();
    const expectInStep = () => {
      for (const channel of [session, chat])
        expect(channel.getSnapshot()).toEqual({ status: "live", state: testHost.stateOf(channel.uri) });
    };
    return { ...rig, session, chat, expectInStep };
  }

  test.each([
    ["a replay", 1000, 0],
    ["snapshots", 1, 1],
  ])("a turn that is cut in the middle comes out whole, through %s", async (_, replayBufferSize, snapshots) => {
    const { testHost, clock, chat, count, expectInStep } = await holding({ replayBufferSize });
    const types = [];
    chat.onEvent(({ type }) => types.push(type));
    const started = chat.dispatch(startTurn());
    await clock.advance(150);
    testHost.dropConnections();
    await clock.advance(1000);
    expectInStep();
    expect([(await started).ok, replyIn(chat), count("subscribe")]).toEqual([true, "abcd", 2]);
    expect(types.filter((type) => type === "snapshot")).toHaveLength(snapshots);
  });

  test("a dispatch whose echo is cut settles by the replay, and one made offline goes once", async () => {
    const { testHost, clock, session, count } = await holding();
    testHost.delay(100);
    const outcomes = [session.dispatch(retitle("one"))];
    await clock.settle();
    testHost.dropConnections();
    await clock.settle();
    outcomes.push(session.dispatch(retitle("two")));
    await clock.advance(1000);
    expect(await Promise.all(outcomes)).toMatchObject([{ ok: true }, { ok: true }]);
    expect([titleOf(session.confirmed), count("dispatchAction")]).toEqual(["two", 2]);
  });

  test("after a restart come the token, the session, the chat and the waiting action", async () => {
    const rig = await holding({ providerStatus: "authenticationRequired" }, { auth: () => "token" });
    const { testHost, clock, host, session, sent, uris } = rig;
    for (let index = 0; index < 20; index++) testHost.emit(uris.session, retitle(`${index}`));
    await clock.settle();
    const [before, cursor] = [sent.length, host.serverSeq];
    testHost.restart();
    await clock.settle();
    const outcome = session.dispatch(retitle("offline"));
    await clock.advance(250);
    expect(sent.slice(before).map(({ method, params }) => (method === "subscribe" ? params.channel : method))).toEqual([
      "reconnect",
      "initialize",
      "authenticate",
      ...(habits === "vscode" ? ["listSessions"] : []),
      uris.session,
      uris.chat,
      "dispatchAction",
    ]);
    expect([(await outcome).ok, host.serverSeq < cursor]).toEqual([true, true]);
    rig.expectInStep();
  });

  test("a restarted host whose reply to initialize is cut leaves nothing live and old", async () => {
    const { testHost, clock, session, uris, expectInStep } = await holding();
    testHost.restart();
    testHost.emit(uris.session, retitle("new"));
    const restore = testHost.handle("initialize", (_params, { next }) => {
      restore();
      const reply = next();
      testHost.dropConnections();
      return reply;
    });
    await clock.advance(250);
    expect(session.getSnapshot().status).toBe("stale");
    await clock.advance(500);
    expectInStep();
  });

  test("a mute host is left, and what it did meanwhile is caught up with", async () => {
    const { testHost, clock, host, uris, expectInStep } = await holding();
    testHost.mute();
    testHost.emit(uris.session, retitle("unheard"));
    await clock.advance(30_000);
    expect(host.state.getSnapshot().status).toBe("reconnecting");
    testHost.unmute();
    await clock.advance(250);
    expectInStep();
  });

  test("a chat that was rebuilt in a long outage ends with the new ids", async () => {
    const { testHost, clock, chat, expectInStep } = await holding();
    chat.dispatch(startTurn());
    await clock.advance(1000);
    testHost.goOffline();
    testHost.rebuildChat(chat.uri);
    await clock.advance(600_000);
    testHost.goOnline();
    await clock.advance(30_000);
    expectInStep();
    expect(chat.getSnapshot().state.turns[0].id).not.toBe("t1");
  });

  test("a channel whose subscribe is cut loads after the replay, and its waiting dispatch goes once", async () => {
    const { testHost, clock, host, uris, count } = await onTestHost({ habits });
    testHost.delay(100);
    const session = host.channel("session", uris.session);
    const outcome = session.dispatch(retitle("new"));
    await clock.settle();
    testHost.dropConnections();
    await clock.advance(1000);
    expect([unwrap(await session.ready()).title, (await outcome).ok]).toEqual(["new", true]);
    expect([count("subscribe"), count("dispatchAction")]).toEqual([2, 1]);
  });

  test("an unknown channel fails its waiters, and loads for a new lease once it exists", async () => {
    const { testHost, host } = await onTestHost({ habits });
    expect(await host.channel("session", "test:/late").ready()).toMatchObject(failure("NotFound"));
    testHost.addSession({ uri: "test:/late" });
    expect(await host.channel("session", "test:/late").ready()).toMatchObject({ ok: true });
  });

  test("a host with no version in common is tried once", async () => {
    const { clock, host, count } = await onTestHost({ habits, providerStatus: "outdated" });
    await clock.advance(600_000);
    expect([await host.ready(), count("initialize")]).toMatchObject([failure("ProviderOutdated"), 1]);
  });
});
