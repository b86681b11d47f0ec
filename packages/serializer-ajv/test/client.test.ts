import { connect, createSession, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { RpcError, TestHost } from "@ahp/testing";
import { expect, onTestFinished, test } from "vitest";

async function liveChat(options, hostOptions) {
  const testHost = new TestHost(hostOptions);
  const problems = [];
  const serializer = new AjvSerializer(options);
  const host = connect({ transport: testHost.transport, serializer, onProblem: (problem) => problems.push(problem) });
  onTestFinished(async () => {
    await host.close();
    await testHost.close();
  });
  const { chat: uri } = testHost.addSession();
  const chat = host.channel("chat", uri);
  unwrap(await chat.ready());
  /** Frames are handled in order, so all that the host sent earlier has been by the time this resolves. */
  const caughtUp = async () => unwrap(await host.request("ping", {}));
  return { testHost, host, chat, uri, problems, caughtUp };
}

test.each(["spec", "vscode"])("a whole turn with a %s host passes the strictest checks", async (habits) => {
  const script = () => [
    { kind: "tool", name: "build", confirm: true },
    { kind: "text", text: "It builds." },
  ];
  const { host, problems } = await liveChat({ unknown: "reject" }, { habits, script });
  await using session = unwrap(await createSession(host, {}));
  const result = await session.chat.send("Build it", { onConfirm: (call) => call.approve() }).wait();
  expect(unwrap(result)).toMatchObject({ status: "completed", text: "It builds." });
  expect(problems).toEqual([]);
});

test("what a newer host adds arrives intact, and the cursor moves past it", async () => {
  const { testHost, host, chat, uri, problems, caughtUp } = await liveChat();
  const message = { text: "Hi", origin: { kind: "oracle" }, mood: "curious" };
  const part = { kind: "hologram", frames: [1, 2] };
  const actions = [
    { type: "chat/turnStarted", turnId: "t", startedAt: "2030-01-01T00:00:00.000Z", message },
    { type: "chat/responsePart", turnId: "t", part, priority: 1 },
    { type: "chat/teleported", to: "Mars" },
  ];
  const seen = [];
  chat.onEvent((event) => seen.push(event.envelope?.action));
  for (const action of actions) testHost.emit(uri, action);
  await caughtUp();
  expect(seen).toEqual(actions);
  expect(host.serverSeq).toBe(testHost.serverSeq);
  expect(chat.getSnapshot()).toMatchObject({
    status: "live",
    state: { activeTurn: { message, responseParts: [part] } },
  });

  testHost.handle("listSessions", () => {
    throw new RpcError(-32099, "Busy.", { retryInMs: 5 });
  });
  const { problem } = await host.request("listSessions", {});
  expect(problem).toMatchObject({ code: "HostError", rpc: { code: -32099, data: { retryInMs: 5 } } });
  expect(problems).toEqual([]);
});

test("an invalid request or dispatch fails, and is never sent", async () => {
  const { testHost, host, chat, caughtUp } = await liveChat();
  const frames = [];
  testHost.onFrame((event) => frames.push(event));
  const outcomes = [
    await host.request("resourceRead", { uri: 7 }),
    await chat.dispatch({ type: "chat/draftChanged", draft: { text: "Hi" } }),
  ];
  await caughtUp();
  expect(outcomes).toMatchObject([
    { problem: { code: "ValidationFailed", sent: false, errors: { "/params/uri": ["must be a string"] } } },
    { problem: { code: "ValidationFailed", errors: { "/params/action/draft/origin": ["is required"] } } },
  ]);
  expect(JSON.stringify(frames)).toContain("ping");
  expect(JSON.stringify(frames)).not.toMatch(/resourceRead|draftChanged/);
  expect(chat.getSnapshot().state.draft).toBeUndefined();
});

test("an invalid result fails its request at once", async () => {
  const { testHost, host } = await liveChat();
  testHost.handle("resourceRead", () => ({ data: "", encoding: "rot13" }));
  const { problem } = await host.request("resourceRead", { uri: "file:///a" }, { timeoutMs: 0 });
  expect(problem.code).toBe("ProtocolViolation");
  expect(Object.keys(problem.errors)).toEqual(["/result/encoding"]);
});

test("an invalid action is not applied, and its channel takes a new snapshot", async () => {
  const { testHost, chat, uri, problems } = await liveChat();
  const next = new Promise((resolve) => chat.onEvent(resolve));
  const action = { type: "chat/activityChanged", activity: 7 };
  testHost.notify("action", { channel: uri, serverSeq: testHost.serverSeq + 1, action });
  expect(await next).toMatchObject({ type: "snapshot" });
  expect(unwrap(await chat.ready())).toEqual(testHost.stateOf(uri));
  expect(problems).toMatchObject([{ errors: { "/params/action/activity": ["must be a string"] } }]);
});

test("an invalid request from the host is answered with -32602, and reaches no handler", async () => {
  const { testHost, host } = await liveChat();
  host.onRequest("resourceRead", () => ({ data: "", encoding: "utf-8" }));
  await expect(testHost.request("resourceRead", { uri: 7 })).rejects.toMatchObject({ code: -32602 });
});
