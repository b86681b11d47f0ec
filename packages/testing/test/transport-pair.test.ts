import { createTransportPair, FakeClock } from "@ahp/testing";
import { expect, test } from "vitest";

const settle = () => new FakeClock().settle();

function listen(transport) {
  const heard = [];
  transport.start({ frame: (frame) => heard.push(frame), closed: (error) => heard.push({ closed: error }) });
  return heard;
}

test("frames sent in one tick arrive together, in a later microtask", async () => {
  const [a, b] = createTransportPair();
  const heard = listen(b);
  a.send("1");
  a.send("");
  a.send("3");
  expect(heard).toEqual([]);
  await undefined;
  expect(heard).toEqual(["1", "", "3"]);
});

test("a clean close comes after the frames sent before it, even to an end that starts late", async () => {
  const [a, b] = createTransportPair();
  a.send("last");
  await a.close();
  const heard = listen(b);
  await settle();
  expect(heard).toEqual(["last", { closed: undefined }]);
  expect(() => b.send("late")).toThrow("closed");
});

test("an abort loses the frames in flight, and closes each end once with the error", async () => {
  const [a, b] = createTransportPair();
  const heard = [listen(a), listen(b)];
  const error = new Error("cut");
  a.send("lost");
  b.send("lost");
  a.abort(error);
  await b.close();
  await settle();
  expect(heard).toEqual([[{ closed: error }], [{ closed: error }]]);
});

test("bytes are copied, so the sender may reuse its buffer", async () => {
  const [a, b] = createTransportPair();
  const heard = listen(b);
  const bytes = Uint8Array.of(1, 2);
  a.send(bytes);
  bytes.fill(0);
  await settle();
  expect(heard).toEqual([Uint8Array.of(1, 2)]);
});
