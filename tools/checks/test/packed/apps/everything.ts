import assert from "node:assert/strict";
import { ROOT_URI, type Store, unwrap } from "@ahp/abstractions";
import { MultiHostClient } from "@ahp/multihost";
import { sessionReducer } from "@ahp/reducers";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { webSocket } from "@ahp/transport-ws";

declare module "@ahp/abstractions" {
  interface CommandMap {
    "x-test/double": { params: { channel: string; value: number }; result: { value: number } };
  }
  interface ClientNotificationMap {
    "x-test/hello": { channel: string };
  }
}

function until<T>(store: Store<T>, holds: (value: T) => boolean): Promise<void> {
  return new Promise((resolve) => store.subscribe(() => holds(store.getSnapshot()) && resolve()));
}

assert.throws(() => new Function(""), EvalError);

await using testHost = new TestHost();
await using server = await serveWebSocket(testHost);
await using hosts = new MultiHostClient({ serializer: new AjvSerializer() });

const host = unwrap(await hosts.addHost({ id: "test", label: "Test", transport: webSocket(server.url) }));
console.log("handshake:", unwrap(await host.ready()).protocolVersion);

const uris = testHost.addSession({ title: "Before" });
using session = host.channel("session", uris.session);
const before = unwrap(await session.ready());
const action = { type: "session/titleChanged", title: "After" } as const;
session.onEvent((event) => event.type === "action" && console.log("replayed:", event.replayed));
const renamed = until(session, ({ status, state }) => status === "live" && state.title === "After");
testHost.dropConnections();
testHost.emit(uris.session, action);
await renamed;
assert.deepEqual(session.getSnapshot().state, sessionReducer(before, action));
console.log("reduced:", session.getSnapshot().state?.title);

testHost.handle("x-test/double", ({ value }) => ({ value: Number(value) * 2 }));
console.log("request:", unwrap(await host.request("x-test/double", { channel: ROOT_URI, value: 21 })).value);

const greeted = new Promise((resolve) =>
  host.onEvent((event) => event.type === "notification" && resolve(event.method)),
);
testHost.handle("x-test/hello", () => testHost.notify("x-test/helloBack", { channel: ROOT_URI }));
unwrap(await host.notify("x-test/hello", { channel: ROOT_URI }));
console.log("notification:", await greeted);

host.onRequest("resourceRead", ({ uri }) => ({ data: uri, encoding: "utf-8" }));
console.log("host's request:", JSON.stringify(await testHost.request("resourceRead", { uri: "file:///a" })));

testHost.handle("resourceRead", () => ({ encoding: "utf-8" }));
const malformed = await host.request("resourceRead", { uri: "file:///a" });
console.log("validation:", malformed.ok || malformed.problem.code);
