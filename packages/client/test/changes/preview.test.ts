import { previewToolCall, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { HABITS } from "../support/real.js";
import { failure, fileUri, working } from "./support.js";

const side = (name) => ({ uri: fileUri(name), content: { uri: fileUri(name) } });
const callWith = (fields) => ({ status: "pending-confirmation", toolCallId: "c", toolName: "edit", ...fields });
const editing = (...items) => callWith({ edits: { items } });

test.each(HABITS)("a preview has the input by reference and both sides of each edit (%s)", async (habits) => {
  const { host, testHost, start } = await working({ habits });
  testHost.writeFile(fileUri("old.txt"), "\ufeffone\r\n");
  testHost.writeFile(fileUri("gone.txt"), "bye");
  const edits = [
    { uri: fileUri("old.txt"), content: "twö\n" },
    { uri: fileUri("new.txt"), content: "" },
    { uri: fileUri("gone.txt"), content: null },
    { uri: fileUri("logo.png"), content: Uint8Array.of(0x89, 0x50) },
    { uri: fileUri("zeros"), content: Uint8Array.of(0, 0) },
  ];
  const turn = start({
    kind: "tool",
    name: "edit",
    input: { all: true },
    confirm: true,
    inputByReference: true,
    edits,
  });
  const [confirmation] = unwrap(await turn.wait()).pending;
  expect(confirmation.toolCall.toolInput).toHaveProperty("uri");
  const expected = {
    input: '{"all":true}',
    edits: [
      { uri: fileUri("old.txt"), before: "\ufeffone\r\n", after: "twö\n" },
      { uri: fileUri("new.txt"), after: "" },
      { uri: fileUri("gone.txt"), before: "bye" },
      { uri: fileUri("logo.png"), binary: true },
      { uri: fileUri("zeros"), binary: true },
    ],
  };
  expect(unwrap(await previewToolCall(host, confirmation.toolCall))).toStrictEqual(expected);

  unwrap(await confirmation.approve());
  const [completed] = unwrap(await turn.wait()).toolCalls;
  expect(unwrap(await previewToolCall(host, completed)).edits).toStrictEqual(expected.edits);
});

test("input that is not JSON is given as it is, and input that is still streaming is not given", async () => {
  const { host } = await working();
  expect(unwrap(await previewToolCall(host, callWith({ toolInput: "ls -l" })))).toEqual({ input: "ls -l", edits: [] });
  const streaming = callWith({ status: "streaming", partialInput: "rm -rf /tmp/x" });
  expect(unwrap(await previewToolCall(host, streaming))).toStrictEqual({ edits: [] });
});

test("a moved file says where it was", async () => {
  const { host, testHost } = await working();
  testHost.writeFile(fileUri("a"), "1");
  testHost.writeFile(fileUri("b"), "2");
  expect(unwrap(await previewToolCall(host, editing({ before: side("a"), after: side("b") }))).edits).toEqual([
    { uri: fileUri("b"), previousUri: fileUri("a"), before: "1", after: "2" },
  ]);
});

test("one side that cannot be read fails the preview, and names the file", async () => {
  const { host, testHost } = await working();
  testHost.writeFile(fileUri("a"), "1");
  const preview = await previewToolCall(host, editing({ after: side("a") }, { after: side("missing") }));
  expect(preview).toMatchObject(failure("NotFound", /^Cannot read file:\/\/\/workspace\/missing/));
});

test("reading stops soon after maxBytes, and at once where the host gives a size", async () => {
  const { host, testHost, count } = await working();
  testHost.writeFile(fileUri("a"), "0123456789");
  const many = editing(...Array(500).fill({ after: side("a") }));
  expect(await previewToolCall(host, many, { maxBytes: 25 })).toMatchObject(failure("LimitExceeded", /maxBytes/));
  const reads = count("resourceRead");
  expect(reads).toBeLessThan(10);
  const huge = callWith({ toolInput: { uri: fileUri("a"), sizeHint: 2 ** 40 } });
  expect(await previewToolCall(host, huge)).toMatchObject(failure("LimitExceeded"));
  expect(count("resourceRead")).toBe(reads);
  expect(unwrap(await previewToolCall(host, many, { maxBytes: 5000 })).edits).toHaveLength(500);
});

test.each([
  { edits: { items: 7 } },
  { edits: { items: [null] } },
  { edits: { items: [{}] } },
  { edits: { items: [{ after: { uri: "file:///a" } }] } },
  { content: "text" },
  { toolInput: 7 },
])("a call with %j gives a problem", async (fields) => {
  const { host } = await working();
  expect(await previewToolCall(host, callWith(fields))).toMatchObject(failure("ProtocolViolation"));
});
