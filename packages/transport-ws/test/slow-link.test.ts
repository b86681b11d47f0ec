import { connect as connectTcp, createServer } from "node:net";
import { connect, unwrap, writeText } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { webSocket } from "@ahp/transport-ws";
import { expect, onTestFinished, test } from "vitest";
import * as browser from "../src/index.js";
import { listen, StandardSocket } from "./support.js";

const STEP_MS = 100;
const FOUR_MEGABYTES = "x".repeat(4_000_000);
const FILE = "file:///workspace/large";

/**
 * A client with default options, and a test host, joined by real sockets that carry 100 kB for each second of a fake
 * clock. The relay between them takes in all that it is given at once, as the deepest of buffers would.
 */
async function slowLink(open = webSocket) {
  const clock = new FakeClock();
  const server = new TestHost({ clock });
  const served = await serveWebSocket(server);
  const lanes = new Set();
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connectTcp({ port: Number(new URL(served.url).port), host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      const lane = { to, held: Buffer.alloc(0) };
      lanes.add(lane);
      from.on("data", (chunk) => {
        lane.held = Buffer.concat([lane.held, chunk]);
      });
      from.on("error", () => {}).on("close", () => lanes.delete(lane) && to.destroy());
    }
  });
  const host = connect({ transport: open(`ws://127.0.0.1:${await listen(relay)}`, { clock }), clock });
  onTestFinished(async () => {
    for (const { to } of lanes) to.destroy();
    await Promise.all([host.close(), served.close(), clock.advance(5_000)]);
  });

  const link = { bytesPerStep: 10_000 };
  /** Lets time and bytes pass until `isDone`, and gives the seconds that it took. */
  async function runUntil(isDone, mostSeconds) {
    const startMs = clock.now();
    while (!isDone() && clock.now() - startMs < mostSeconds * 1_000) {
      for (const lane of lanes) {
        const bytes = lane.held.subarray(0, link.bytesPerStep);
        lane.held = lane.held.subarray(bytes.length);
        if (bytes.length) await new Promise((resolve) => lane.to.write(bytes, resolve));
      }
      await clock.advance(STEP_MS);
    }
    return (clock.now() - startMs) / 1_000;
  }
  const connection = () => host.state.getSnapshot();
  await runUntil(() => connection().status === "connected", 60);
  return { server, host, link, runUntil, connection };
}

function largeChat(server) {
  const { chat } = server.addSession();
  server.emit(chat, { type: "chat/draftChanged", draft: { text: FOUR_MEGABYTES, origin: { kind: "user" } } });
  return chat;
}

/** An object that gets the promise's value as its `result`. */
function outcomeOf(promise) {
  const outcome = {};
  void promise.then((result) => Object.assign(outcome, { result }));
  return outcome;
}

test("a 4 MB chat loads in about 40 s, on the first connection", async () => {
  const { server, host, runUntil, connection } = await slowLink();
  const loading = outcomeOf(host.channel("chat", largeChat(server)).ready());
  expect(await runUntil(() => loading.result, 120)).toBeCloseTo(40, -1);
  expect(unwrap(loading.result).draft.text).toHaveLength(4_000_000);
  expect(connection()).toMatchObject({ status: "connected", generation: 1 });
});

test("a 4 MB file is written in about 40 s, on the first connection", async () => {
  const { server, host, runUntil, connection } = await slowLink();
  const writing = outcomeOf(writeText(host, FILE, FOUR_MEGABYTES));
  expect(await runUntil(() => writing.result, 120)).toBeCloseTo(40, -1);
  expect({ result: writing.result, bytes: server.readFile(FILE)?.length }).toEqual({
    result: { ok: true },
    bytes: 4_000_000,
  });
  expect(connection()).toMatchObject({ status: "connected", generation: 1 });
});

test("in a browser, which can't see a frame arrive, the chat loads on a later and more patient attempt", async () => {
  const inBrowser = (url, options) => browser.webSocket(url, { WebSocket: StandardSocket, ...options });
  const { server, host, runUntil } = await slowLink(inBrowser);
  const chat = host.channel("chat", largeChat(server));
  await runUntil(() => chat.getSnapshot().status === "live", 300);
  expect(chat.getSnapshot().state?.draft.text).toHaveLength(4_000_000);
});

test.each([
  ["download", ({ server, host }) => host.channel("chat", largeChat(server)).ready()],
  ["upload", ({ host }) => writeText(host, FILE, FOUR_MEGABYTES)],
])("a link that dies in the middle of a large %s is still found out", async (_, transfer) => {
  const setup = await slowLink();
  const { link, runUntil, connection } = setup;
  const call = outcomeOf(transfer(setup));
  await runUntil(() => false, 10);
  link.bytesPerStep = 0;
  await runUntil(() => call.result && connection().status !== "connected", 90);
  expect({ ok: call.result?.ok, status: connection().status }).toEqual({ ok: false, status: "reconnecting" });
});
