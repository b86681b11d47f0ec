import { createTerminal, unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { connected } from "./setup.js";

const CHOSEN = "my-terminal:/1";

/** A host that, like VS Code's, takes a while to start a shell, and meanwhile answers a disposal as if it were done. */
async function slowHost() {
  const setup = await connected();
  const { server, clock } = setup;
  const shells = [];
  server.handle("createTerminal", async ({ channel, claim }) => {
    await new Promise((resolve) => clock.setTimer(1_000, resolve));
    shells.push(channel);
    server.addChannel("terminal", channel, { title: "sh", content: [], lifecycle: { status: "running" }, claim });
    return null;
  });
  server.handle("disposeTerminal", ({ channel }) => {
    if (!shells.includes(channel)) return null;
    shells.splice(shells.indexOf(channel), 1);
    server.removeChannel(channel);
    return null;
  });
  return { ...setup, shells };
}

function abortedAtOnce(host, options) {
  const abort = new AbortController();
  const created = createTerminal(host, { ...options, signal: abort.signal });
  abort.abort();
  return created;
}

describe.each([{}, { uri: CHOSEN }])("no shell is left of a creation with %j", (options) => {
  test("that is aborted at once, and the caller doesn't wait for that", async () => {
    const { host, clock, shells } = await slowHost();
    expect(await abortedAtOnce(host, options)).toMatchObject({ problem: { code: "Cancelled" } });
    await clock.advance(5_000);
    expect(shells).toEqual([]);
  });

  test("that times out", async () => {
    const { host, clock, shells } = await slowHost();
    const created = createTerminal(host, { ...options, timeoutMs: 50 });
    await clock.advance(5_000);
    expect({ code: (await created).problem.code, shells }).toEqual({ code: "Timeout", shells: [] });
  });

  test("whose reply is lost in an outage longer than any timeout", async () => {
    const { host, server, clock, shells } = await slowHost();
    const created = createTerminal(host, options);
    await clock.advance(10);
    server.goOffline();
    await clock.advance(600_000);
    expect({ ok: (await created).ok, count: shells.length }).toEqual({ ok: false, count: 1 });
    server.goOnline();
    await clock.advance(60_000);
    expect(shells).toEqual([]);
  });

  test("that is aborted while offline, and nothing is sent", async () => {
    const { host, server, clock, outage } = await slowHost();
    const methods = [];
    server.onFrame(({ message }) => methods.push(message.method));
    await outage(() => abortedAtOnce(host, options));
    await clock.advance(5_000);
    expect(methods.filter((method) => method?.endsWith("Terminal"))).toEqual([]);
  });
});

test("a terminal that is made at the URI of an aborted one is not disposed of in its place", async () => {
  const { host, clock, shells } = await slowHost();
  await abortedAtOnce(host, { uri: CHOSEN });
  const again = createTerminal(host, { uri: CHOSEN });
  await clock.advance(5_000);
  expect({ status: unwrap(await again).getSnapshot().status, shells }).toEqual({ status: "live", shells: [CHOSEN] });
});

test("a terminal that was there before is left alone", async () => {
  const { host, server, clock } = await connected();
  unwrap(await createTerminal(host, { uri: CHOSEN }));
  await abortedAtOnce(host, { uri: CHOSEN });
  await clock.advance(5_000);
  expect(server.stateOf(CHOSEN)).toBeDefined();
});
