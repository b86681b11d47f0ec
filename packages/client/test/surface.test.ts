import { connect, createSession, unwrap } from "@ahp/client";
import { TestHost } from "@ahp/testing";
import { expect, test } from "vitest";

test("a connection has no named member beyond those of its type", async () => {
  await using testHost = new TestHost();
  await using host = connect({ transport: testHost.transport });
  expect(Object.keys(host).sort()).toEqual([
    "channel",
    "clientId",
    "close",
    "context",
    "events",
    "isAuthenticated",
    "notify",
    "onEvent",
    "onNotification",
    "onOtherRequest",
    "onRequest",
    "ready",
    "reconnect",
    "request",
    "requestUntyped",
    "root",
    "serverSeq",
    "sessions",
    "state",
    "subscriptions",
  ]);
});

test.each([
  ["a proxy", (host) => new Proxy(host, {})],
  ["a spread", (host) => ({ ...host })],
])("a turn runs on %s of a connection", async (_, wrap) => {
  await using testHost = new TestHost({ script: () => [{ kind: "text", text: "Done." }] });
  await using host = connect({ transport: testHost.transport });
  await using session = unwrap(await createSession(wrap(host)));
  expect(unwrap(await session.chat.send("Go").wait()).text).toBe("Done.");
});
