import { ErrorCode, ok, ROOT_URI } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { call, delta, dispatch, errorsOf, fromHost, reply, wired } from "./support.js";

const asHost = (options) => wired({ role: "host", ...options });
const resume = { clientId: "c", lastSeenServerSeq: 3, subscriptions: [] };

test("a host takes what a client may send, and sends what a host may", () => {
  const { encode, decode } = asHost({ unknown: "reject" });
  const incoming = dispatch({ type: "chat/truncated" });
  expect(decode(incoming)).toEqual(ok(incoming));
  expect(encode(fromHost(delta))).toEqual(ok(JSON.stringify(fromHost(delta))));
  expect(errorsOf(decode(call("root/sessionRemoved", { channel: ROOT_URI, session: "s" })))).toEqual({
    "/method": ["is not a known method"],
  });
});

test("a bad request is the client's fault, and says how to answer it", () => {
  expect(asHost().decode(call("subscribe", { channel: 7 }, 4))).toMatchObject({
    problem: {
      code: "ProtocolViolation",
      detail: "The client's subscribe request is invalid: /params/channel must be a string.",
    },
    id: 4,
    request: true,
    errorCode: ErrorCode.InvalidParams,
  });
});

test.each([
  ["{", ErrorCode.ParseError],
  ["null", ErrorCode.InvalidRequest],
  ["[]", ErrorCode.InvalidRequest],
  ['{"id":1,"method":"subscribe"}', ErrorCode.InvalidRequest],
  ['{"jsonrpc":"2.0","id":1,"method":"subscribe"}', ErrorCode.InvalidParams],
  ['{"jsonrpc":"2.0","id":1,"method":"reconnect","params":[]}', ErrorCode.InvalidParams],
])("%s gets the error %i", (frame, errorCode) => {
  const refusal = asHost().decodeFrame(frame);
  expect(refusal).toMatchObject({ ok: false, errorCode });
  expect(refusal.problem.detail).toMatch(/^The client's /);
});

test("a command that can have only one channel is given it, but a wrong one is refused", () => {
  const { decode } = asHost({ unknown: "reject" });
  expect(decode(call("reconnect", resume, 1))).toEqual(ok(call("reconnect", { ...resume, channel: ROOT_URI }, 1)));
  expect(decode(call("ping", undefined, 1))).toEqual(ok(call("ping", { channel: ROOT_URI }, 1)));
  expect(decode(call("reconnect", { ...resume, channel: "chat" }, 1)).ok).toBe(false);
  expect(errorsOf(decode(call("subscribe", {}, 1)))).toEqual({ "/params/channel": ["is required"] });
  expect(wired().encode(call("reconnect", resume, 1)).ok).toBe(false);
});

test("a notification of the client's own passes without a channel", () => {
  const message = call("setClientManagedSettingsPermissions", { permissions: {} });
  expect(asHost().decode(message)).toEqual(ok(message));
});

test.each([delta, { type: "session/titleChanged", title: 7 }])("the dispatch of %j can be rejected", (action) => {
  expect(asHost().decode(dispatch(action))).toMatchObject({ ok: false, dispatch: dispatch(action).params });
});

test("a dispatch that is too deep is cut to its type, and one that names no dispatch has nothing to reject", () => {
  const { decode } = asHost({ maxDepth: 4 });
  const tooDeep = decode(dispatch({ type: "x-app/deep", value: [[[]]] }));
  expect(tooDeep.problem.detail).toMatch(/^A message from the client is nested more than 4 levels/);
  expect(tooDeep.dispatch).toEqual(dispatch({ type: "x-app/deep" }).params);
  for (const message of [dispatch(null), dispatch({}), call("dispatchAction", { channel: "chat", action: delta })]) {
    expect(Object.keys(decode(message))).toEqual(["ok", "problem", "channel", "errorCode"]);
  }
});

test("answers are checked against the request, either way", () => {
  expect(asHost({ answering: "resourceRead" }).decode(reply({}))).toMatchObject({ ok: false, id: 1 });
  expect(asHost({ answering: "listSessions" }).encode(reply({})).problem).toMatchObject({
    code: "ValidationFailed",
    detail: "The outgoing listSessions response is invalid: /result/items is required.",
  });
});

test("without checkOutgoing, only what arrives is checked", () => {
  const { encode, decode } = asHost({ checkOutgoing: false });
  expect(encode(fromHost({ type: "chat/delta" })).ok).toBe(true);
  expect(encode(call("x-app/count", { count: 1n })).problem.code).toBe("ValidationFailed");
  expect(decode(dispatch(delta)).ok).toBe(false);
});
