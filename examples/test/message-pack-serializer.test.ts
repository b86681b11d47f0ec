import { connect, createSession, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { TestHost } from "@ahp/testing";
import { decode, encode } from "@msgpack/msgpack";
import { expect, test } from "vitest";
import { messagePack } from "../message-pack-serializer.js";

const context = { requestFor() {}, kindOf() {}, report() {} };

test.each([
  { name: "alone", client: messagePack, host: messagePack },
  {
    name: "inside AjvSerializer, at both ends",
    client: new AjvSerializer({ inner: messagePack, unknown: "reject" }),
    host: new AjvSerializer({ inner: messagePack, unknown: "reject", role: "host" }),
  },
])("a turn runs over MessagePack $name", async (serializers) => {
  await using testHost = new TestHost({ serializer: serializers.host });
  const frames = [];
  const problems = [];
  const transport = async (signal) => {
    const inner = await testHost.transport(signal);
    const send = (frame) => {
      frames.push(frame);
      return inner.send(frame);
    };
    return { start: (receiver) => inner.start(receiver), send, close: () => inner.close() };
  };
  await using host = connect({ transport, serializer: serializers.client, onProblem: (each) => problems.push(each) });
  await using session = unwrap(await createSession(host));

  let reply = "";
  for await (const text of session.chat.send("Héllo 🙂").text()) reply += text;

  const sent = frames.map((frame) => decode(frame));
  expect(reply).toContain("Héllo 🙂");
  expect(sent.map(({ method }) => method)).toEqual(expect.arrayContaining(["initialize", "dispatchAction"]));
  // MessagePack would have turned a member that was undefined into null.
  expect(JSON.stringify(sent)).not.toContain(":null");
  expect(problems).toEqual([]);
});

test("AjvSerializer names the fault in a MessagePack frame", () => {
  const params = {
    channel: "chat",
    serverSeq: 1,
    action: { type: "chat/delta", turnId: "t", partId: "p", content: 7 },
  };
  const frame = encode({ jsonrpc: "2.0", method: "action", params });
  expect(new AjvSerializer({ inner: messagePack }).decode(frame, context)).toMatchObject({
    channel: "chat",
    problem: { errors: { "/params/action/content": ["must be a string"] } },
  });
});

test.each([
  ["JSON text", '{"jsonrpc":"2.0"}'],
  ["JSON bytes", new TextEncoder().encode('{"jsonrpc":"2.0"}')],
  ["half a message", encode({ jsonrpc: "2.0", id: 1 }).subarray(0, 5)],
  ["a list", encode([])],
  ["null", encode(null)],
])("%s is refused", (_, frame) => {
  expect(messagePack.decode(frame, context).problem.code).toBe("ProtocolViolation");
});

test("a deep message is carried, and one that MessagePack can't carry is refused", () => {
  const sending = (params) => messagePack.encode({ jsonrpc: "2.0", method: "x-app/note", params }, context);
  const deep = JSON.parse(`${"[".repeat(200)}${"]".repeat(200)}`);
  expect(messagePack.decode(unwrap(sending(deep)), context).value.params).toEqual(deep);
  expect(sending({ count: 1n }).problem.code).toBe("ValidationFailed");
});
