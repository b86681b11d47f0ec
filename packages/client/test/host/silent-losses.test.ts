import { createSession, openSession, ROOT_URI, unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { onTestHost } from "../support/real.js";
import { C, delta, failure, retitle, S, sessionState, streamingChat, textOf, titleOf } from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

const slowScript = () => [
  { kind: "wait", ms: 60_000 },
  { kind: "text", text: "Done." },
];

/** A transport that keeps back what is sent on it, while `stall.next` is set, until `stall.land` is called. */
function stalling(testHost) {
  const stall = { next: false };
  stall.transport = async (signal) => {
    const transport = await testHost.transport(signal);
    if (!stall.next) return transport;
    const frames = [];
    stall.next = false;
    stall.land = () => frames.map((frame) => transport.send(frame));
    stall.close = () => transport.close();
    return {
      start: () => transport.start({ frame() {}, closed() {} }),
      send: (frame) => void frames.push(frame),
      close: async () => {},
    };
  };
  return stall;
}

describe.each(["vscode", "vscode-1.141", "vscode-next"])("on %s", (habits) => {
  const onQuietHost = (options) => onTestHost({ habits, silentLosses: true, script: slowScript }, options);

  test("a session that is disposed of after a restart ends, although no app has listed the sessions", async () => {
    const { clock, testHost, host, uris } = await onQuietHost();
    const session = unwrap(await openSession(host, uris.session));
    testHost.restart();
    await clock.advance(1_000);
    const outcome = session.chat.send("Go").wait();
    await clock.settle();
    testHost.disposeSession(uris.session);
    expect(await outcome).toMatchObject(failure("NotFound"));
    expect([session.getSnapshot().status, session.chat.getSnapshot().status]).toEqual(["ended", "ended"]);
  });

  test("a session that is disposed of before the listing is answered ends too", async () => {
    const { clock, testHost, host, uris } = await onQuietHost();
    const session = host.channel("session", uris.session);
    await session.ready();
    let answer: () => void;
    testHost.handle("listSessions", (_, { next }) => new Promise((resolve) => (answer = () => resolve(next()))));
    testHost.restart();
    await clock.advance(1_000);
    testHost.disposeSession(uris.session);
    answer();
    await clock.settle();
    expect(session.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
  });

  test("the sessions are listed once for each start of the host, and only by a client that holds one", async () => {
    const { clock, testHost, host, count } = await onQuietHost();
    expect(count("listSessions")).toBe(0);
    unwrap(await createSession(host));
    testHost.dropConnections();
    await clock.advance(1_000);
    expect(count("listSessions")).toBe(1);
  });

  test.each(["reconnect", "initialize"])("an abandoned %s that lands late takes no action away", async (method) => {
    const { clock, testHost, join, uris } = await onQuietHost();
    const stall = stalling(testHost);
    stall.next = method === "initialize";
    const host = join({ transport: stall.transport, clientId: "app", requestTimeoutMs: 1_000 });
    await clock.advance(2_000);
    const session = unwrap(await openSession(host, uris.session));
    const outcome = session.chat.send("Go").wait();
    await clock.settle();
    if (method === "reconnect") {
      stall.next = true;
      testHost.dropConnections();
    }
    await clock.advance(59_000);
    stall.land();
    await clock.settle();
    testHost.emit(uris.session, retitle("renamed"));
    await clock.advance(2_000);
    await stall.close();
    await clock.settle();
    expect(session.getSnapshot()).toMatchObject({ status: "live", state: { title: "renamed" } });
    expect(await outcome).toMatchObject({ ok: true, value: { text: "Done." } });
    expect(host.clientId).toMatch(/^app\.\w+$/);
  });
});

test("a host that keeps to the specification keeps knowing the client by its id", async () => {
  const rig = await greetedHost();
  await rig.drop();
  await rig.drop();
  expect([rig.socket.last("reconnect").params.clientId, rig.host.clientId]).toEqual(["me", "me"]);
});

describe("a wrong serverSeq", () => {
  const at = (serverSeq, action, channel) => ({ channel, serverSeq, action });

  async function holdingTwo(chatSeq = 0) {
    const rig = await greetedHost();
    const session = await rig.hold("session", S, sessionState());
    return Object.assign(rig, { session, chat: await rig.hold("chat", C, streamingChat(), chatSeq) });
  }

  test.each([
    [1e15, true],
    [1e15, false],
    [500, true],
  ])("of %d (with later actions elsewhere: %s) loses nothing in the next replay", async (wrong, hasLater) => {
    const rig = await holdingTwo();
    await rig.socket.action(S, 1, retitle("one"));
    await rig.socket.action(C, wrong, delta("a"));
    if (hasLater) await rig.socket.action(S, 3, retitle("three"));
    await rig.drop();
    expect(rig.socket.last("reconnect").params.lastSeenServerSeq).toBe(hasLater ? 3 : 1);
    await rig.socket.replay([at(4, delta("b"), C), at(5, retitle("five"), S)]);
    expect(rig.chat.getSnapshot().status).toBe("stale");
    await rig.socket.snapshot(C, streamingChat("ab"), 5);
    expect([textOf(rig.chat), titleOf(rig.session), rig.chat.getSnapshot().status]).toEqual(["ab", "five", "live"]);
  });

  test("that made a replay begin too late is found out by the next action, and every channel is loaded again", async () => {
    const rig = await holdingTwo();
    await rig.socket.action(C, 500, delta("a"));
    await rig.drop();
    await rig.socket.replay();
    await rig.socket.action(ROOT_URI, 4, { type: "root/activeSessionsChanged", activeSessions: 1 });
    expect([rig.session.getSnapshot().status, rig.chat.getSnapshot().status]).toEqual(["stale", "stale"]);
  });

  test("that is only a little below the snapshot's has the channel read again", async () => {
    const rig = await holdingTwo(5_000);
    await rig.socket.action(C, 1, delta("a"));
    await rig.socket.snapshot(C, streamingChat("a"), 1);
    expect(textOf(rig.chat)).toBe("a");
  });

  test("ahead of the snapshot that holds its action is not applied twice", async () => {
    const rig = await greetedHost();
    const chat = rig.host.channel("chat", C);
    await rig.clock.settle();
    await rig.socket.action(C, 1e15, delta("a"));
    await rig.socket.snapshot(C, streamingChat("a"), 1);
    expect([chat.getSnapshot().status, textOf(chat)]).toEqual(["stale", "a"]);
  });

  test("in a snapshot does not hide the actions after it", async () => {
    const rig = await holdingTwo(1e15);
    await rig.socket.action(C, 1, delta("a"));
    expect(rig.chat.getSnapshot()).toMatchObject({ status: "stale", problem: { code: "ProtocolViolation" } });
    await rig.socket.snapshot(C, streamingChat("a"), 1);
    await rig.socket.action(C, 2, delta("b"));
    expect(textOf(rig.chat)).toBe("ab");
  });
});
