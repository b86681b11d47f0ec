import { ROOT_URI, unwrap, watchResource } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { expect, test } from "vitest";
import { connected, reading } from "../terminals/setup.js";

const FOLDER = "file:///workspace";
const added = (name) => ({ type: "changed", changes: [{ uri: `${FOLDER}/${name}`, type: "added" }] });

async function watching(options, watchOptions) {
  const setup = await connected(options);
  const stream = unwrap(await watchResource(setup.host, FOLDER, watchOptions));
  const write = (name) => setup.server.writeFile(`${FOLDER}/${name}`, "");
  return { ...setup, stream, write, events: reading(stream) };
}

test("changes that pass the filters arrive", async () => {
  const { write, clock, events } = await watching({}, { includes: ["*.ts"], excludes: ["skip.*"] });
  for (const name of ["a.ts", "b.md", "skip.ts"]) write(name);
  await clock.settle();
  expect(events.items).toEqual([added("a.ts")]);
});

test.each([
  ["a replay", {}, false],
  ["a snapshot", { replayBufferSize: 0 }, false],
  ["a restart", {}, true],
])("after %s the reader is told once that changes may have been missed", async (_, serverOptions, restarts) => {
  const { server, write, clock, outage, events } = await watching({ server: serverOptions });
  await outage(() => (restarts ? server.restart() : write("unseen")));
  write("after");
  await clock.settle();
  expect(events.items).toEqual([{ type: "missed" }, added("after")]);
});

test("two watches that the host gives one channel both carry on", async () => {
  const { host, server, clock, outage } = await connected();
  server.addChannel("resourceWatch", "watch:/same", { root: FOLDER, recursive: false });
  server.handle("createResourceWatch", () => ({ channel: "watch:/same" }));
  const both = [];
  for (const _ of [1, 2]) both.push(reading(unwrap(await watchResource(host, FOLDER))));
  await outage();
  server.emit("watch:/same", { type: "resourceWatch/changed", changes: { items: added("a").changes } });
  await clock.settle();
  for (const { items } of both) expect(items).toEqual([{ type: "missed" }, added("a")]);
});

test("a cut while the watch is being made again only delays it", async () => {
  const { server, write, clock, outage, events } = await watching();
  const stop = server.onFrame(({ message }) => {
    if (message.method !== "createResourceWatch") return;
    stop();
    server.dropConnections();
  });
  await outage();
  await clock.advance(5_000);
  write("after");
  await clock.settle();
  expect(events).toMatchObject({ items: [{ type: "missed" }, added("after")], error: undefined });
});

test("a path that does not exist cannot be watched", async () => {
  const { host } = await connected();
  expect(await watchResource(host, `${FOLDER}/none`)).toMatchObject({ problem: { code: "NotFound" } });
});

test("a watch that cannot be made again throws", async () => {
  const { server, outage, events } = await watching();
  server.handle("createResourceWatch", () => {
    throw new RpcError(-32009, "no longer allowed");
  });
  await outage();
  expect(events.error).toMatchObject({ code: "PolicyRejected" });
});

test("disposing frees the watch for good", async () => {
  const { host, stream, outage } = await watching();
  stream[Symbol.dispose]();
  await outage();
  expect(host.subscriptions).toEqual([ROOT_URI]);
});

test("closing the host finishes the watch", async () => {
  const { host, clock, events } = await watching();
  await host.close();
  await clock.settle();
  expect(events).toMatchObject({ finished: true, error: undefined });
});

test("a watch throws when the connection gives up", async () => {
  const { server, clock, events } = await watching({ reconnect: false });
  server.goOffline();
  await clock.settle();
  expect(events.error).toMatchObject({ code: "RuntimeHostUnavailable" });
});

test.each([null, 7, { items: null }, { items: [null] }, { items: [{ uri: 7 }] }])(
  "the unreadable changes %j count as missed",
  async (changes) => {
    const { host, server, clock, events } = await watching();
    const channel = host.subscriptions.find((uri) => uri !== ROOT_URI);
    server.notify("action", {
      channel,
      action: { type: "resourceWatch/changed", changes },
      serverSeq: server.serverSeq + 1,
    });
    await clock.settle();
    expect(events).toMatchObject({ items: [{ type: "missed" }], error: undefined });
  },
);

test("a watch that is aborted at once is freed on the host", async () => {
  const { host, server, clock } = await connected();
  const methods = [];
  server.onFrame(
    ({ message }) => /watch/i.test(JSON.stringify(message)) && message.method && methods.push(message.method),
  );
  const abort = new AbortController();
  const watch = watchResource(host, FOLDER, { signal: abort.signal });
  abort.abort();
  expect(await watch).toMatchObject({ problem: { code: "Cancelled" } });
  await clock.advance(1_000);
  expect(methods).toEqual(["createResourceWatch", "subscribe", "unsubscribe"]);
});
