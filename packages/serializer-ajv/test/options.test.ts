import { fail, ok, problem } from "@ahp/abstractions";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { describe, expect, test } from "vitest";
import { call, delta, dispatch, fromHost, wired } from "./support.js";

test("report mode lets an invalid message through, either way, and says so", () => {
  const { encode, decode, reported } = wired({ mode: "report" });
  const incoming = fromHost({ ...delta, content: 7 });
  expect(decode(incoming)).toEqual({ ok: true, value: incoming });
  expect(encode(dispatch(delta))).toEqual({ ok: true, value: JSON.stringify(dispatch(delta)) });
  expect(decode(fromHost(delta)).ok).toBe(true);
  expect(reported.map(({ code }) => code)).toEqual(["ProtocolViolation", "ValidationFailed"]);
});

describe("around another serializer", () => {
  const unreadable = { ...fail(problem("ProtocolViolation", "Not base64.")), channel: "chat" };
  const inner = {
    encode: (message) => ok(btoa(JSON.stringify(message))),
    decode: (frame) => (frame === "?" ? unreadable : ok(JSON.parse(atob(frame)))),
  };
  const { encode, decodeFrame } = wired({ inner });

  test("frames are that serializer's, and still validated", () => {
    const message = call("unsubscribe", { channel: "chat" });
    expect(encode(message)).toEqual(inner.encode(message));
    expect(decodeFrame(inner.encode(fromHost(delta)).value)).toEqual(ok(fromHost(delta)));
    expect(decodeFrame(inner.encode(fromHost({ type: "chat/delta" })).value).ok).toBe(false);
  });

  test("its refusals pass unchanged", () => {
    expect(decodeFrame("?")).toBe(unreadable);
  });

  test("a short frame is not taken to be shallow", () => {
    const inflating = { ...inner, decode: () => ok(call("x-app/deep", [[[]]])) };
    expect(wired({ inner: inflating, maxDepth: 3 }).decodeFrame("!").problem.code).toBe("LimitExceeded");
  });
});

describe("nesting", () => {
  const frame = (depth) => `{"jsonrpc":"2.0","id":1,"result":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

  test("passes up to the limit, and no further", () => {
    expect(wired().decodeFrame(frame(256)).ok).toBe(true);
    expect(wired().decodeFrame(frame(257)).problem).toMatchObject({
      code: "LimitExceeded",
      errors: { "": ["is nested more than 256 levels deep"] },
    });
    expect(wired({ maxDepth: 300 }).decodeFrame(frame(257)).ok).toBe(true);
  });

  test("far past the limit fails its request without overflowing the stack, even in report mode", () => {
    expect(wired({ answering: "ping", mode: "report" }).decodeFrame(frame(200_000))).toMatchObject({
      ok: false,
      id: 1,
    });
  });

  test("of a recursive type is validated right down to the highest limit", () => {
    let setting = { type: "string" };
    for (let level = 0; level < 1015; level++) setting = { type: "array", title: "", items: setting };
    const result = { schema: { type: "object", properties: { setting } }, values: {} };
    const { problem } = wired({ answering: "resolveSessionConfig", maxDepth: 1024 }).decode({
      jsonrpc: "2.0",
      id: 1,
      result,
    });
    expect(Object.keys(problem.errors)).toEqual([`/result/schema/properties/setting${"/items".repeat(1015)}/title`]);
  });

  test("without end, in a cycle, is not sent", () => {
    const _meta = {};
    _meta.self = _meta;
    expect(wired().encode(call("ping", { channel: "ahp-root://", _meta }, 1)).problem.code).toBe("LimitExceeded");
  });
});

test("options are copied and frozen", () => {
  const options = { mode: "report", wires: [] };
  const serializer = new AjvSerializer(options);
  options.mode = "refuse";
  options.wires.push({ name: "late" });
  expect(serializer.options).toMatchObject({ mode: "report", unknown: "allow", wires: [], maxDepth: 256 });
  expect([serializer.options, serializer.options.wires].every(Object.isFrozen)).toBe(true);
});

test.each([
  { role: "server" },
  { checkOutgoing: "no" },
  { mode: "warn" },
  { unknown: true },
  { maxDepth: 0 },
  { maxDepth: Infinity },
  { inner: {} },
  { wires: {} },
  { wires: [null] },
  { unkown: "reject" },
])("the option %j is refused by name", (options) => {
  expect(() => new AjvSerializer(options)).toThrow(`Invalid ${Object.keys(options)[0]}: `);
});

test("a serializer works through a Proxy that wraps all that it reaches, as Vue's ref() does", () => {
  const deep = (target) =>
    typeof target === "object" && target !== null && !Object.isFrozen(target)
      ? new Proxy(target, { get: (...access) => deep(Reflect.get(...access)) })
      : target;
  const serializer = deep(new AjvSerializer());
  const context = { requestFor() {}, kindOf() {}, report() {} };
  const message = call("unsubscribe", { channel: "chat" });
  expect(serializer.encode(deep(message), context)).toEqual(ok(JSON.stringify(message)));
  expect(serializer.decode(JSON.stringify(fromHost(delta)), context)).toEqual(ok(fromHost(delta)));
  expect(serializer.encode(dispatch(delta), context).ok).toBe(false);
});

test("a subclass can override a method and call the original", () => {
  class Shouting extends AjvSerializer {
    encode(message, context) {
      return ok(super.encode(message, context).value.toUpperCase());
    }
  }
  expect(new Shouting().encode(call("unsubscribe", { channel: "chat" }), {}).value).toContain("UNSUBSCRIBE");
});
