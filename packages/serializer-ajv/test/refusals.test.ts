import { describe, expect, test } from "vitest";
import { call, delta, dispatch, envelope, errorsOf, failure, fromHost, reply, wired } from "./support.js";

describe("a refusal", () => {
  test("names the method and the field, once, however many unions lead to it", () => {
    const toolCall = { status: "streaming", toolCallId: "c", toolName: "n", displayName: "N", invocationMessage: 7 };
    const { problem } = wired().decode(
      fromHost({ type: "chat/responsePart", turnId: "t", part: { kind: "toolCall", toolCall } }),
    );
    expect(problem.errors).toEqual({
      "/params/action/part/toolCall/invocationMessage": ["must be a string or an object"],
    });
    expect(problem.detail).toBe(
      "The host's action notification is invalid: /params/action/part/toolCall/invocationMessage must be a string or an object.",
    );
  });

  test("lists the values of a closed enum, and the limit of a number", () => {
    const { encode } = wired();
    expect(errorsOf(encode(dispatch({ type: "chat/pendingMessageRemoved", id: "1", kind: "later" })))).toEqual({
      "/params/action/kind": ['must be one of "steering", "queued"'],
    });
    const params = { channel: "ahp-root://", resource: "r", token: "t", expiresIn: 0 };
    expect(errorsOf(encode(call("authenticate", params, 1)))).toEqual({ "/params/expiresIn": ["must be >= 1"] });
  });

  test("never quotes a value", () => {
    const { encode, decodeFrame } = wired();
    const refusals = [
      encode(call("authenticate", { channel: "s3cret", resource: "r", token: "s3cret" }, 1)),
      encode(call("authenticate", { channel: "ahp-root://", resource: "r", token: ["s3cret"] }, 1)),
      decodeFrame('{"token": s3cret}'),
    ];
    expect(refusals.map(({ ok }) => ok)).toEqual([false, false, false]);
    expect(JSON.stringify(refusals)).not.toContain("s3cret");
  });

  test("of an action carries its channel, and no id", () => {
    expect(wired().decode(fromHost({ type: "chat/delta" }))).toEqual({
      ok: false,
      problem: expect.anything(),
      channel: "chat",
    });
  });

  test("of a response carries its id only if that request is waiting", () => {
    const broken = failure(null);
    expect(wired({ answering: "ping" }).decode(broken)).toEqual({ ok: false, problem: expect.anything(), id: 1 });
    expect(wired().decode(broken)).toEqual({ ok: false, problem: expect.anything() });
  });

  test("of the host's request says that the id is the host's", () => {
    expect(wired({ answering: "ping" }).decode(call("resourceRead", {}, 1))).toMatchObject({ id: 1, request: true });
  });

  test("of a request that isn't JSON-RPC asks for -32600, and leaves our request with that id alone", () => {
    const { decode } = wired({ answering: "ping" });
    expect(decode(call(5, undefined, 1))).toMatchObject({ id: 1, request: true, problem: { rpc: { code: -32600 } } });
    expect(decode(call("resourceRead", {}, 1)).problem.rpc).toBeUndefined();
  });

  test("of a replay names each bad action, up to twenty", () => {
    const { decode } = wired({ answering: "reconnect" });
    const replay = (actions) =>
      decode(reply({ type: "replay", missing: [], actions: actions.map((action) => envelope(action)) }));
    const bad = { ...delta, content: 7 };
    expect(Object.keys(errorsOf(replay([bad, delta, bad])))).toEqual([
      "/result/actions/0/action/content",
      "/result/actions/2/action/content",
    ]);
    expect(Object.keys(errorsOf(replay(Array(1000).fill(bad))))).toHaveLength(20);
  });
});

test.each([
  [null, ""],
  [[], ""],
  [{ id: 1, result: null }, "/jsonrpc"],
  [{ jsonrpc: "2.0", method: 7 }, "/method"],
  [{ jsonrpc: "2.0", id: 1 }, "/result"],
  [{ ...reply(null), id: null }, "/id"],
  [{ ...reply(null), error: null }, "/error"],
  [failure({ code: 1.5, message: "" }), "/error/code"],
  [failure({ code: 1 }), "/error/message"],
  [call("x-app/ask", {}, {}), "/id"],
  [call("resourceRead", { uri: "file:///a" }), "/id"],
  [{ ...fromHost(delta), id: 1 }, "/id"],
])("%j is not JSON-RPC as the protocol uses it", (message, pointer) => {
  expect(Object.keys(errorsOf(wired().decode(message)))).toEqual([pointer]);
});

test("bytes are read as UTF-8, and refused if they aren't", () => {
  const { decodeFrame } = wired();
  const message = fromHost({ ...delta, content: "é" });
  expect(decodeFrame(new TextEncoder().encode(JSON.stringify(message)))).toEqual({ ok: true, value: message });
  expect(errorsOf(decodeFrame(Uint8Array.of(0x22, 0xff, 0x22)))).toEqual({ "": ["is not JSON in UTF-8"] });
});

test("a client may not send an action that is the host's alone", () => {
  expect(errorsOf(wired().encode(dispatch(delta)))).toEqual({
    "/params/action/type": ["is an action that only a host may send"],
  });
});

test("what JSON would lose or can't carry is not sent", () => {
  const { encode } = wired();
  expect(errorsOf(encode(dispatch({ type: "terminal/resized", cols: Number.NaN, rows: 1 })))).toHaveProperty([
    "/params/action/cols",
  ]);
  expect(encode(call("x-app/count", { count: 1n })).problem.code).toBe("ValidationFailed");
});

test("the echo of a rejected action passes even if it is malformed", () => {
  expect(wired().decode(fromHost({ type: "chat/turnStarted" }, { rejectionReason: "No turnId." })).ok).toBe(true);
});

test("a host that couldn't read a request may answer with an id of null", () => {
  expect(wired().decode({ ...failure({ code: -32700, message: "Bad JSON." }), id: null }).ok).toBe(true);
});

describe("a snapshot", () => {
  const subscribed = (resource, state, kindOf) =>
    errorsOf(wired({ answering: "subscribe", kindOf }).decode(reply({ snapshot: { resource, state, fromSeq: 0 } })));
  const untold = () => undefined;

  test("must be of the kind under which its channel is held", () => {
    expect(subscribed("annotations", { agents: [] })).toEqual({
      "/result/snapshot/state/annotations": ["is required"],
    });
    expect(subscribed("ahp-root://", { annotations: [] }, untold)).toEqual({
      "/result/snapshot/state/agents": ["is required"],
    });
  });

  test("may be of any kind where none is known", () => {
    expect(subscribed("x:/1", { annotations: [] }, untold)).toBeUndefined();
    expect(subscribed("x:/1", { annotations: [], title: "New", status: 1 }, untold)).toBeUndefined();
    expect(subscribed("x:/1", { annotations: [7] }, untold)).toEqual({
      "/result/snapshot/state/annotations/0": ["must be an object"],
    });
  });

  test("of a session is not taken for annotations because it has their summary", () => {
    const annotations = { resource: "x:/1/annotations", annotationCount: 0, entryCount: 0 };
    const session = { provider: "p", title: "", status: 1, lifecycle: "ready", activeClients: [], chats: [] };
    const faultsWith = (changes) => subscribed("x:/1", { ...session, annotations, ...changes }, untold);
    expect(faultsWith({})).toBeUndefined();
    expect(faultsWith({ title: 7 })).toEqual({ "/result/snapshot/state/title": ["must be a string"] });
    expect(faultsWith({ title: undefined })).toEqual({ "/result/snapshot/state/title": ["is required"] });
  });

  test("of the automations may call its list by the earlier name", () => {
    expect(subscribed("automation", { automations: [] })).toBeUndefined();
    expect(subscribed("automation", { automations: [7] })).toHaveProperty(["/result/snapshot/state/automations/0"]);
  });
});
