import { deserialize, serialize } from "node:v8";
import { problem, ROOT_URI } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { startHost } from "./raw-client.js";

const ok = (value) => ({ ok: true, value });
const refusal = { ok: false, problem: problem("ValidationFailed", "Not today.") };
/** A binary format which, unlike JSON, keeps members that hold `undefined`. */
const binary = { encode: (message) => ok(serialize(message)), decode: (frame) => ok(deserialize(frame)) };

async function connectWith(serializer) {
  const { host, clock } = startHost({ serializer: { ...binary, ...serializer } });
  const transport = await host.transport();
  const received = [];
  transport.start({ frame: (frame) => received.push(deserialize(frame)), closed() {} });
  const send = async (message) => {
    transport.send(message instanceof Uint8Array ? message : serialize({ jsonrpc: "2.0", ...message }));
    await clock.settle();
    return received.at(-1);
  };
  const params = { channel: ROOT_URI, clientId: "one", protocolVersions: ["1.0.0"] };
  await send({ id: 1, method: "initialize", params });
  return { host, clock, send, received };
}

test("replies and actions go through the serializer, with no undefined member", async () => {
  const { host, clock, send, received } = await connectWith();
  const { session } = host.addSession();
  const observed = [];
  host.onFrame(({ message }) => observed.push(message.method ?? message.id));
  await send({ id: 2, method: "subscribe", params: { channel: session } });
  host.emit(session, { type: "session/titleChanged", title: "New" });
  await clock.settle();
  expect(received.at(-1).params.action).toEqual({ type: "session/titleChanged", title: "New" });
  expect(received).toStrictEqual(JSON.parse(JSON.stringify(received)));
  expect(observed).toEqual(["subscribe", 2, "action"]);
});

test("the serializer is told which request a response answers, though both peers use the same id", async () => {
  const answered = [];
  const note = (message, context) => "result" in message && answered.push(context.requestFor(message.id).method);
  const { host, send } = await connectWith({
    encode(message, context) {
      note(message, context);
      return binary.encode(message);
    },
    decode(frame, context) {
      note(deserialize(frame), context);
      return binary.decode(frame);
    },
  });
  const answer = host.request("resourceList");
  await send({ id: 1, method: "ping" });
  await send({ id: 1, result: { entries: [] } });
  expect({ answer: await answer, answered }).toEqual({
    answer: { entries: [] },
    answered: ["initialize", "ping", "resourceList"],
  });
});

test("a frame that the serializer refuses, or throws on, gets an error", async () => {
  const decode = (frame) => (deserialize(frame).id === 7 ? { ...refusal, id: 7, request: true } : binary.decode(frame));
  const { send } = await connectWith({ decode });
  expect(await send({ id: 7, method: "ping" })).toMatchObject({
    id: 7,
    error: { code: -32600, message: "Not today." },
  });
  expect(await send(Uint8Array.of(1, 2, 3))).toMatchObject({ id: null, error: { code: -32700 } });
});

test("a message that can't be encoded cuts the connection", async () => {
  const { host } = await connectWith({ encode: (message) => (message.method ? refusal : binary.encode(message)) });
  host.notify("x-app/news", {});
  expect(host.connectionCount).toBe(0);
});
