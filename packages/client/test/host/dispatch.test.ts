import { AUTOMATIONS_URI } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { HABITS, onTestHost } from "../support/real.js";
import {
  C,
  chatState,
  delta,
  failure,
  mine,
  retitle,
  S,
  sessionState,
  startTurn,
  streamingChat,
  textOf,
  titleOf,
} from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

const OK = { ok: true, value: undefined };

async function liveSession() {
  const rig = await greetedHost();
  return Object.assign(rig, { session: await rig.hold("session", S, sessionState()) });
}

describe.each(HABITS)("on a host with %s habits", (habits) => {
  test("a rejected title is rolled back, and changes nobody else's", async () => {
    const { host, join, testHost, uris, clock } = await onTestHost({ habits });
    const [ours, theirs] = [host, join()].map((client) => client.channel("session", uris.session));
    await clock.settle();
    testHost.rejectNext("read only");
    const outcome = ours.dispatch(retitle("new"));
    expect([titleOf(ours), titleOf(ours.confirmed)]).toEqual(["new", "old"]);
    expect(await outcome).toMatchObject(failure("PolicyRejected", { detail: expect.stringContaining("read only") }));
    await clock.settle();
    expect([titleOf(ours), titleOf(theirs)]).toEqual(["old", "old"]);
  });

  test("automation actions settle, echoed or not", async () => {
    const { host } = await onTestHost({ habits });
    const automations = host.channel("automation", AUTOMATIONS_URI);
    const resource = "ahp-automation:/a";
    const definition = {
      title: "a",
      message: { text: "go", origin: { kind: "automation" } },
      session: {},
      enabled: true,
      triggers: [],
    };
    expect(await automations.dispatch({ type: "automation/createRequested", resource, definition })).toEqual(OK);
    expect(
      await automations.dispatch({ type: "automation/updateRequested", resource, changes: { title: "b" } }),
    ).toEqual(OK);
    expect(await automations.dispatch({ type: "automation/removed", resource })).toEqual(OK);
    expect(automations.getSnapshot().state.entries).toEqual([]);
  });
});

test("a pending action is rebased over other clients', whose rejections are never reduced", async () => {
  const { session, socket } = await liveSession();
  const theirs = { origin: { clientId: "other", clientSeq: 1 } };
  const outcome = session.dispatch(retitle("mine"));
  socket.action(S, 1, retitle("theirs"), theirs);
  socket.action(S, 2, { type: "session/isReadChanged", isRead: true }, theirs);
  await socket.action(S, 3, retitle("refused"), { ...theirs, rejectionReason: "" });
  expect(session.getSnapshot().state).toMatchObject({ title: "mine", status: 33 });
  expect(titleOf(session.confirmed)).toBe("theirs");
  await socket.action(S, 4, retitle("mine"), mine(1));
  expect([await outcome, titleOf(session.confirmed)]).toEqual([OK, "mine"]);
});

test("a turn whose start comes with no origin settles, and streams", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, chatState());
  const outcome = chat.dispatch(startTurn());
  rig.socket.action(C, 1, startTurn());
  rig.socket.action(C, 2, {
    type: "chat/responsePart",
    turnId: "t1",
    part: { kind: "markdown", id: "p", content: "" },
  });
  await rig.socket.action(C, 3, delta("hi"));
  expect([await outcome, textOf(chat)]).toEqual([OK, "hi"]);
  await rig.socket.action(C, 4, { type: "chat/turnComplete", turnId: "t1", duration: 1 });
  expect(chat.getSnapshot().state.activeTurn).toBeUndefined();
});

test("a snapshot settles a turn that it shows, and leaves any other dispatch unknown", async () => {
  const rig = await greetedHost();
  const chat = await rig.hold("chat", C, chatState());
  const started = chat.dispatch(startTurn());
  const drafted = chat.dispatch({ type: "chat/draftChanged", draft: { text: "d", origin: { kind: "user" } } });
  await rig.drop();
  await rig.socket.reply("reconnect", {
    type: "snapshot",
    snapshots: [{ resource: C, state: streamingChat("hi"), fromSeq: 5 }],
  });
  expect(await started).toEqual(OK);
  expect(await drafted).toMatchObject(failure("OutcomeUnknown", { sent: true }));
  expect(chat.getSnapshot().state).toEqual(streamingChat("hi"));
});

test("a dispatch waits for its channel's snapshot, and is applied once", async () => {
  const { host, socket, clock } = await greetedHost();
  const session = host.channel("session", S);
  const outcome = session.dispatch(retitle("new"));
  await clock.advance(1000);
  expect(socket.methods).toEqual(["initialize", "subscribe"]);
  await socket.snapshot(S, sessionState());
  await socket.action(S, 1, retitle("new"), mine(1));
  expect([await outcome, socket.sent("dispatchAction").length]).toEqual([OK, 1]);
});

test("with no echo, the outcome is unknown at the timeout, and the optimistic effect ends", async () => {
  const { session, clock } = await liveSession();
  const outcome = session.dispatch(retitle("new"));
  await clock.advance(29_999);
  expect(titleOf(session)).toBe("new");
  await clock.advance(1);
  expect([await outcome, titleOf(session)]).toMatchObject([failure("OutcomeUnknown"), "old"]);
});

test("a refresh on the same socket does not give up on an echo that may still come", async () => {
  const { session, socket, clock } = await liveSession();
  const outcome = session.dispatch(retitle("new"));
  session.refresh();
  await clock.settle();
  await socket.snapshot(S, sessionState());
  await socket.action(S, 1, retitle("new"), mine(1));
  expect(await outcome).toEqual(OK);
});

test("a dispatch outlives its lease, and the unsubscribe waits for its echo", async () => {
  const { session, socket, clock } = await liveSession();
  const outcome = session.dispatch(retitle("new"));
  session.release();
  await clock.settle();
  expect(socket.sent("unsubscribe")).toEqual([]);
  await socket.action(S, 1, retitle("new"), mine(1));
  expect([await outcome, socket.sent("unsubscribe").length]).toEqual([OK, 1]);
  expect(await session.dispatch(retitle("late"))).toMatchObject(failure("Cancelled", { sent: false }));
});

test("a chooser decides when its frame is sent, and may withdraw", async () => {
  const rig = await liveSession();
  await rig.socket.cut();
  const ifOld = rig.session.dispatch(({ title }) => (title === "old" ? retitle("mine") : undefined));
  rig.session.dispatch(({ title }) => retitle(`${title}!`));
  expect(titleOf(rig.session)).toBe("mine!");
  await rig.clock.advance(250);
  await rig.socket.replay([{ channel: S, serverSeq: 1, action: retitle("theirs") }]);
  expect(await ifOld).toMatchObject(failure("Conflict", { sent: false }));
  expect(rig.socket.sent("dispatchAction")).toMatchObject([{ params: { action: { title: "theirs!" } } }]);
});

test("an action that cannot be applied or encoded is never sent", async () => {
  const { session, socket, clock } = await liveSession();
  for (const action of [undefined, {}, { type: "session/activeClientSet" }, retitle(1n)]) {
    expect(await session.dispatch(action)).toMatchObject(failure("ValidationFailed", { sent: false }));
  }
  await clock.settle();
  expect([socket.sent("dispatchAction"), session.getSnapshot().state]).toEqual([[], sessionState()]);
});

test("aborting and closing settle dispatches, and say which had been sent", async () => {
  const { session, socket, host, clock } = await liveSession();
  const controller = new AbortController();
  const outcomes = [session.dispatch(retitle("a"), controller), session.dispatch(retitle("b"))];
  await socket.cut();
  outcomes.push(session.dispatch(retitle("c"), controller), session.dispatch(retitle("d")));
  controller.abort();
  await host.close();
  expect(await Promise.all(outcomes)).toMatchObject([
    failure("Cancelled", { sent: true }),
    failure("OutcomeUnknown", { sent: true }),
    failure("Cancelled", { sent: false }),
    failure("RuntimeHostUnavailable", { sent: false }),
  ]);
  expect([titleOf(session), session.getSnapshot().status, clock.pendingTimers]).toEqual(["old", "ended", 0]);
});

test("an older change that a replay repeats is not taken for the effect of a lost update", async () => {
  const rig = await greetedHost();
  const resource = "ahp-automation:/a";
  const automations = await rig.hold("automation", AUTOMATIONS_URI, { entries: [{ resource }] }, 5);
  const outcome = automations.dispatch({ type: "automation/updateRequested", resource, changes: { title: "b" } });
  await rig.drop();
  const older = { type: "automation/set", automation: { resource } };
  await rig.socket.replay([{ channel: AUTOMATIONS_URI, serverSeq: 5, action: older }]);
  await rig.clock.advance(30_000);
  expect(await outcome).toMatchObject(failure("OutcomeUnknown"));
});
