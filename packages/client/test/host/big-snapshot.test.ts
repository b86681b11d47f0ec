import { createTransportPair } from "@ahp/testing";
import { expect, test } from "vitest";
import { HABITS, onTestHost } from "../support/real.js";
import { failure, message } from "../support/samples.js";

/** A chat of 3 MB, behind a relay that closes on any frame over 1 MB. */
async function behindRelay(habits = "spec") {
  const rig = await onTestHost({ habits });
  const turns = Array.from({ length: 100 }, (_, index) => ({
    id: `t${index}`,
    state: "complete",
    message: message("x".repeat(30_000)),
    responseParts: [],
  }));
  const big = rig.testHost.addSession({ turns }).chat;
  const opened = [];
  const host = rig.join({
    onProblem: () => {},
    transport: async () => {
      const [near, far] = createTransportPair();
      opened.push(rig.clock.now());
      rig.testHost.accept({ ...far, send: (frame) => (frame.length > 1_000_000 ? far.abort() : far.send(frame)) });
      return near;
    },
  });
  await host.ready();
  return { ...rig, host, big, opened };
}

test("a chat too big for a relay loads in pages", async () => {
  const { host, big, opened } = await behindRelay();
  const chat = host.channel("chat", big, { view: { turns: 20 } });
  await chat.ready();
  for (let page = 0; page < 10 && chat.getSnapshot().state.turnsNextCursor; page++) {
    await host.request("fetchTurns", { channel: big, cursor: chat.getSnapshot().state.turnsNextCursor });
  }
  expect([chat.getSnapshot().state.turns.length, opened.length]).toEqual([100, 1]);
});

test.each(HABITS)("asked for whole (%s), it fails its waiters, backs off, and leaves others usable", async (habits) => {
  const { host, big, opened, clock, uris } = await behindRelay(habits);
  const session = host.channel("session", uris.session);
  const ready = host.channel("chat", big).ready();
  await clock.advance(5000);
  expect(await ready).toMatchObject(failure("RuntimeHostUnavailable"));
  let liveSeconds = 0;
  for (let second = 0; second < 300; second++) {
    await clock.advance(1000);
    if (session.getSnapshot().status === "live") liveSeconds++;
  }
  expect(opened.length).toBeLessThan(25);
  expect(liveSeconds).toBeGreaterThan(270);
});
