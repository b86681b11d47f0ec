import { AhpClient, AhpError, connect, ROOT_URI } from "@ahp/client";
import { FakeClock } from "@ahp/testing";
import { expect, test } from "vitest";
import {
  C,
  delta,
  mine,
  retitle,
  S,
  sessionState,
  startTurn,
  streamingChat,
  T,
  terminalState,
} from "../support/samples.js";

/** The last has no way to become a string or a number. */
const ODD_VALUES = [undefined, null, 7, "x", [null], { toString: 0, length: 2 }];

/** Every copy of `value` in which one place holds an odd value. */
function* spoil(value) {
  yield* ODD_VALUES;
  if (typeof value !== "object" || !value) return;
  for (const key of Object.keys(value)) {
    for (const spoiled of spoil(value[key]))
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: spoiled });
  }
}

const resource = { resource: "https://r" };
const summary = { resource: S, modifiedAt: "2026-01-01T00:00:00Z" };
const STATES = {
  [ROOT_URI]: { agents: [{ protectedResources: [resource] }], terminals: [{ resource: T }] },
  [S]: sessionState({ chats: [{ resource: C }] }),
  [C]: streamingChat(),
  [T]: terminalState({ content: [{ type: "unclassified", value: "abc" }] }),
};
const snapshotOf = (uri) => ({ resource: uri, state: STATES[uri], fromSeq: 0 });
const action = (channel, serverSeq, action, rest) => ({
  method: "action",
  params: { channel, serverSeq, action, ...rest },
});

/** Fields that mean something in the reply to another method. */
const STRAY = { actions: undefined, missing: undefined, snapshots: undefined };

const REPLIES = {
  initialize: () => ({
    result: { ...STRAY, protocolVersion: "0.9.0", serverSeq: 0, snapshots: [snapshotOf(ROOT_URI)] },
  }),
  reconnect: () => ({ result: { type: "replay", actions: [action(C, 9, delta("r")).params], missing: [T] } }),
  subscribe: ({ channel }) => ({ result: { ...STRAY, snapshot: snapshotOf(channel) } }),
  listSessions: () => ({ result: { items: [summary], nextCursor: undefined } }),
  authenticate: () => ({ result: {} }),
  "x-locked": () => ({ error: { code: -32007, message: "No.", data: { resources: [resource] } } }),
  "x-outdated": () => ({ error: { code: -32005, message: "No.", data: { supportedVersions: ["0.1.0"] } } }),
};

const NEWS = [
  action(S, 1, retitle("x"), { ...mine(1), rejectionReason: "no" }),
  action(C, 2, delta("a")),
  action(C, 3, startTurn("t2")),
  action(T, 4, { type: "terminal/data", data: "d" }),
  action(T, 5, { type: "terminal/data", data: "efg" }),
  action(S, 6, { type: "session/chatRemoved", chat: "ahp-chat:/other" }),
  action(ROOT_URI, 7, { type: "root/agentsChanged", agents: STATES[ROOT_URI].agents }),
  { method: "root/sessionAdded", params: { summary } },
  { method: "root/sessionSummaryChanged", params: { session: S, changes: summary } },
  { method: "root/sessionRemoved", params: { session: "ahp-session:/other" } },
  { method: "auth/required", params: { resource, reason: "expired" } },
  { id: 1, method: "resourceRead", params: { uri: "file:///a" } },
];

/** A host that answers every request and never fails, except that its frame number `at` is `instead`. */
function scriptedPeer(at?: number, instead?: unknown) {
  const peer = {
    frames: [],
    thrown: [],
    tell(message) {
      const index = peer.frames.push(message) - 1;
      try {
        peer.receiver.frame(JSON.stringify(index === at ? instead : message) ?? "");
      } catch (error) {
        peer.thrown.push(error);
      }
    },
    transport: {
      start: (receiver) => Object.assign(peer, { receiver }),
      close: async () => {},
      send(frame) {
        const { id, method, params } = JSON.parse(frame);
        const reply = REPLIES[params?.clientId === "old" ? "x-outdated" : method];
        if (reply) queueMicrotask(() => peer.tell({ id, ...reply(params) }));
      },
    },
  };
  return peer;
}

async function throughConnect(peer, clock, onProblem) {
  const transport = async () => peer.transport;
  const host = connect({ clock, transport, onProblem, clientId: "me", auth: () => "token", terminalScrollback: 5 });
  const held = [host.channel("session", S), host.channel("chat", C), host.channel("terminal", T)];
  const read = () => [host.root, host.sessions, ...held].map((store) => store.getSnapshot());
  const calls = [host.ready(), held[0].dispatch(retitle("x")), held[1].dispatch(startTurn("t2"))];
  calls.push(host.requestUntyped("x-locked"), ...held.map((channel) => channel.ready()));
  read();
  await clock.settle();
  for (const message of NEWS) peer.tell(message);
  read();
  await clock.settle();
  calls.push(host.reconnect());
  await clock.settle();
  read();
  await host.close();
  return calls;
}

async function throughAhpClient(peer, clock, onProblem) {
  const client = AhpClient.connect(peer.transport, { clock, onProblem });
  const calls = [
    client.initialize({ clientId: "old" }),
    client.initialize({ clientId: "me", initialSubscriptions: [ROOT_URI] }),
    client.subscribe(S),
    client.reconnect({ clientId: "me", lastSeenServerSeq: 0, subscriptions: [C, T] }),
  ].map((call) => call.catch((error) => AhpError.is(error) || peer.thrown.push(error)));
  await clock.settle();
  await client.close();
  return calls;
}

async function faultsOf(use, peer) {
  const clock = new FakeClock();
  const blamed = [];
  const calls = await use(peer, clock, ({ detail }) => detail.includes("threw") && blamed.push(detail));
  let pending = calls.length;
  for (const call of calls) call.then(() => pending--);
  await clock.settle();
  return [...peer.thrown, ...blamed, pending && "a call hangs", clock.pendingTimers && "a timer leaks"].filter(Boolean);
}

test.each([throughConnect, throughAhpClient].map((use) => [use.name, use]))(
  "%s, an odd value anywhere in any frame throws nothing, hangs no call and leaks no timer",
  async (_, use) => {
    const sound = scriptedPeer();
    expect(await faultsOf(use, sound)).toEqual([]);
    const failures = [];
    for (const [at, frame] of sound.frames.entries()) {
      for (const instead of spoil(frame)) {
        const faults = await faultsOf(use, scriptedPeer(at, instead));
        if (faults.length) failures.push(`${JSON.stringify(instead)}: ${faults}`);
      }
    }
    expect(sound.frames.length).toBeGreaterThan(3);
    expect(failures).toEqual([]);
  },
);
