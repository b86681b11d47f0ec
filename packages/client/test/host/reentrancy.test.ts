import { connect, type ITransport } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { HABITS } from "../support/real.js";
import { retitle, startTurn } from "../support/samples.js";

/** Two ends that deliver from inside `send` and `close`. */
function synchronousPair() {
  const receivers = [];
  let open = true;
  const endAt = (side) => ({
    start: (receiver) => receivers.splice(side, 0, receiver),
    send: (frame) => void (open && receivers[1 - side].frame(frame)),
    async close() {
      if (!open) return;
      open = false;
      for (const receiver of receivers) receiver.closed();
    },
  });
  return [endAt(0), endAt(1)];
}

const MISCHIEF = {
  closes: ({ host }) => host.close(),
  reconnects: ({ host }) => host.reconnect(),
  "cuts the socket": ({ testHost }) => testHost.dropConnections(),
  refreshes: ({ held }) => Promise.all(held.map((channel) => channel.refresh())),
  dispatches: ({ held }) => held[0].dispatch(retitle("inside")),
  "releases and acquires": ({ host, held }) => {
    for (const channel of held) channel.release();
    held.splice(0, 2, ...held.map(({ kind, uri }) => host.channel(kind, uri)));
  },
  throws: () => {
    throw new Error("oops");
  },
};

/** Loads, streams, and recovers in each way. The app's callback number `at` does the mischief. Gives their count. */
async function play(habits: string, mischief?, at?: number): Promise<number> {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock, habits, replayBufferSize: 2, script: () => [{ kind: "text", text: "a b" }] });
  const uris = testHost.addSession();
  let [callbacks, unsettled] = [0, 0];
  let hostEnd: ITransport;
  const track = (call) => {
    unsettled++;
    Promise.resolve(call).then(() => unsettled--);
  };
  const callback = () => callbacks++ === at && track(mischief({ host, testHost, held }));
  const transport = async () => {
    const [hostSide, clientSide] = synchronousPair();
    hostEnd = hostSide;
    testHost.accept(hostSide);
    return clientSide;
  };
  const host = connect({ clock, transport, onProblem: callback });
  const held = [host.channel("session", uris.session), host.channel("chat", uris.chat)];
  host.onEvent(callback);
  host.state.subscribe(callback);
  const missing = (count: number) => () => {
    testHost.dropConnections();
    for (let index = 0; index < count; index++) testHost.emit(uris.session, retitle(`${count} ${index}`));
  };
  const steps = [
    () => track(held[1].dispatch(startTurn())),
    missing(2),
    missing(3),
    () => hostEnd.send("{bad"),
    () => testHost.restart(),
  ];
  for (const step of steps) {
    step();
    track(held[0].dispatch(retitle("outside")));
    await clock.advance(6000);
    if (host.state.getSnapshot().status === "closed") continue;
    expect(testHost.connectionCount).toBe(1);
    for (const { getSnapshot, uri } of held)
      expect(getSnapshot()).toEqual({ status: "live", state: testHost.stateOf(uri) });
  }
  await host.close();
  expect(testHost.connectionCount).toBe(0);
  await testHost.close();
  await clock.settle();
  expect([unsettled, clock.pendingTimers]).toEqual([0, 0]);
  return callbacks;
}

describe.each(HABITS)("over a synchronous transport to a host with %s habits", (habits) => {
  test.each(Object.keys(MISCHIEF))("any one callback that %s leaves state right and nothing hanging", async (name) => {
    const callbacks = await play(habits);
    expect(callbacks).toBeGreaterThan(20);
    for (let at = 0; at < callbacks; at++) {
      await expect(play(habits, MISCHIEF[name], at), `callback ${at}`).resolves.toBeGreaterThan(at);
    }
  });
});
