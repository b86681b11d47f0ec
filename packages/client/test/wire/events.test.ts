import { ROOT_URI } from "@ahp/client";
import { expect, test } from "vitest";
import { C, chatState, delta, S, take } from "../support/samples.js";
import { scriptedClient } from "../support/scripted.js";

const count = (activeSessions) => ({ type: "root/activeSessionsChanged", activeSessions });
const label = (event) => (event.type === "action" ? event.envelope.serverSeq : event.type);

async function initialized(options) {
  const rig = scriptedClient(options);
  const done = rig.client.initialize({ clientId: "me", initialSubscriptions: [ROOT_URI, S] });
  await rig.clock.settle();
  await Promise.all([
    rig.socket.greet(),
    rig.socket.action(ROOT_URI, 1, count(1)),
    rig.socket.action(ROOT_URI, 2, count(2)),
    done,
  ]);
  return rig;
}

test("the first reader gets an initial snapshot and the actions that came with it", async () => {
  const { client, socket } = await initialized();
  expect((await take(client.attachSubscription(ROOT_URI), 3)).map(label)).toEqual(["snapshot", 1, 2]);
  expect(socket.methods).toEqual(["initialize"]);
  expect(socket.frames[0].params.protocolVersions).toEqual(["1.1.0", "1.0.0", "0.10.0", "0.9.0"]);
});

test("a later reader gets a snapshot of its own, and only the actions that it lacks", async () => {
  const { client, socket, clock } = await initialized();
  const first = client.attachSubscription(ROOT_URI);
  const second = client.attachSubscription(ROOT_URI);
  await clock.settle();
  socket.action(ROOT_URI, 5, count(5));
  socket.action(ROOT_URI, 6, count(6));
  await socket.snapshot(ROOT_URI, { agents: [] }, 5);
  expect((await take(first, 5)).map(label)).toEqual(["snapshot", 1, 2, 5, 6]);
  expect((await take(second, 2)).map(label)).toEqual(["snapshot", 6]);
});

test("a reader subscribes anew if the handshake left its snapshot out, or what was kept overflowed", async () => {
  const { client, socket, clock } = await initialized({ eventCapacity: 2 });
  client.attachSubscription(S);
  client.attachSubscription(ROOT_URI);
  await clock.settle();
  expect(socket.sent("subscribe").map((frame) => frame.params.channel)).toEqual([S, ROOT_URI]);
});

test("a reader that stops gets LimitExceeded rather than a gap, and others get everything", async () => {
  const { client, socket, clock } = scriptedClient();
  const subscribed = client.subscribe(C);
  await clock.settle();
  await Promise.all([socket.snapshot(C, chatState()), subscribed]);
  const stalled = client.attachSubscription(C);
  const keen = client.events();
  for (let batch = 0; batch < 20; batch++) {
    const first = batch * 10_000 + 1;
    for (let seq = first; seq < first + 10_000; seq++) {
      socket.end.send(JSON.stringify({ method: "action", params: { channel: C, serverSeq: seq, action: delta("x") } }));
    }
    expect((await take(keen, 10_000)).every((event, index) => label(event) === first + index)).toBe(true);
  }
  await expect(stalled.next()).rejects.toMatchObject({ code: "LimitExceeded" });
  expect(await stalled.next()).toMatchObject({ done: true });
});

test("a replay is kept whole for its reader, and a missing channel fails its own", async () => {
  const { client, socket, clock } = scriptedClient({ eventCapacity: 2 });
  const done = client.reconnect({ clientId: "me", lastSeenServerSeq: 0, subscriptions: [C, S] });
  const gone = client.attachSubscription(S);
  await clock.settle();
  const actions = [1, 2, 3, 4].map((serverSeq) => ({ channel: C, serverSeq, action: delta("x") }));
  await Promise.all([socket.replay(actions, [S]), done]);
  expect((await take(client.attachSubscription(C), 4)).map(label)).toEqual([1, 2, 3, 4]);
  await expect(gone.next()).rejects.toMatchObject({ code: "NotFound" });
});

test("every notification is surfaced, known or not", async () => {
  const { client, socket } = scriptedClient();
  const events = client.events();
  socket.send({ method: "otlp/exportLogs", params: { channel: "ahp-otlp://logs/info", payload: {} } });
  socket.send({ method: "notifications/tools/list_changed", params: { channel: "mcp://a" } });
  socket.send({ method: "x-new" });
  expect(await take(events, 3)).toMatchObject([
    { type: "notification", method: "otlp/exportLogs", channel: "ahp-otlp://logs/info" },
    { channel: "mcp://a" },
    { method: "x-new", channel: ROOT_URI },
  ]);
});

test("iterators finish on unsubscribe and close, and throw on abort and on a lost connection", async () => {
  const { client, socket } = await initialized();
  const controller = new AbortController();
  const [subscription, aborted, lost] = [
    client.attachSubscription(ROOT_URI),
    client.events(controller),
    client.events(),
  ];
  client.unsubscribe(ROOT_URI);
  await take(subscription, 3);
  expect(await subscription.next()).toMatchObject({ done: true });
  controller.abort();
  await expect(aborted.next()).rejects.toMatchObject({ code: "Cancelled" });
  await socket.action(C, 3, delta("x"));
  await socket.cut();
  expect(label((await lost.next()).value)).toBe(3);
  await expect(lost.next()).rejects.toMatchObject({ code: "RuntimeHostUnavailable" });

  const other = scriptedClient().client;
  const waiting = other.events().next();
  await other.close();
  expect(await waiting).toMatchObject({ done: true });
});

test("a listener that throws is reported, and stops no other", async () => {
  const { client, socket, problems } = scriptedClient();
  const seen = [];
  client.onEvent(() => {
    throw new Error("oops");
  });
  client.onEvent((event) => seen.push(label(event)));
  await socket.action(C, 1, delta("x"));
  expect(seen).toEqual([1]);
  expect(problems).toMatchObject([{ detail: expect.stringContaining("oops") }]);
});

test.each([
  "null",
  "42",
  "[]",
  "{}",
  "{bad",
  Uint8Array.of(0x22, 0xff, 0x22),
  '{"method":"action"}',
  '{"method":"root/sessionAdded","params":{"channel":"ahp-root://"}}',
  '{"id":999,"result":1}',
  '{"id":null,"error":{"code":-32700,"message":"Parse error"}}',
])("the frame %s is reported and skipped, and the connection lives", async (frame) => {
  const { client, socket, clock, problems } = scriptedClient();
  const pinged = client.ping();
  socket.end.send(frame);
  await clock.settle();
  expect(problems).toMatchObject([{ code: "ProtocolViolation" }]);
  await socket.reply("ping", null);
  await pinged;
});

test.each([{ error: null }, { error: "no" }, {}, { result: { items: 3 } }])(
  "the reply %j fails its request at once",
  async (reply) => {
    const { client, socket, problems } = scriptedClient();
    const refused = expect(client.request("listSessions", {})).rejects.toMatchObject({ code: "ProtocolViolation" });
    await socket.send({ id: 1, ...reply });
    await refused;
    expect(problems).toHaveLength(1);
  },
);

test("a live action that is also in the replay reaches the reader once", async () => {
  const { client, socket, clock } = scriptedClient();
  const done = client.reconnect({ clientId: "me", lastSeenServerSeq: 0, subscriptions: [C] });
  await clock.settle();
  socket.action(C, 2, delta("x"));
  socket.replay([1, 2].map((serverSeq) => ({ channel: C, serverSeq, action: delta("x") })));
  await Promise.all([socket.action(C, 3, delta("x")), done]);
  expect((await take(client.attachSubscription(C), 3)).map(label)).toEqual([1, 2, 3]);
});

test("a listener or a handler may throw something that has no text", async () => {
  const { client, socket, problems } = scriptedClient();
  const broken = () => {
    throw Object.create(null);
  };
  client.onEvent(broken);
  client.onOtherRequest(broken);
  await Promise.all([socket.action(C, 1, delta("x")), socket.send({ id: 1, method: "x" })]);
  expect([problems.length, socket.frames]).toMatchObject([2, [{ id: 1, error: { code: -32603 } }]]);
});
