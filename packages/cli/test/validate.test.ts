import { describe, expect, test } from "vitest";
import { conformanceFiles, hasConformance } from "../../../tools/test-support/conformance.js";
import { linesOf } from "../src/transcript/lines.js";
import { ahp, jsonLines } from "./support/cli.js";

const line = (from, message, connection) =>
  JSON.stringify({ connection, from, message: { jsonrpc: "2.0", ...message } });
const root = { channel: "ahp-root://" };
const list = (id, connection) => line("client", { id, method: "listSessions", params: root }, connection);
const listed = (id, connection, items = []) => line("host", { id, result: { items } }, connection);

async function faultsIn(input, ...options) {
  const text = Array.isArray(input) ? `${input.join("\n")}\n` : input;
  const { code, stdout } = await ahp(["validate", "-", "--json", ...options], { input: text });
  const faults = jsonLines(stdout).map((fault) => `${fault.line} ${fault.pointer} ${fault.message}`);
  expect(code).toBe(faults.length ? 1 : 0);
  return faults;
}

describe("faults", () => {
  test("each is named by file, line and pointer, and then counted", async () => {
    const input = [list(1), listed(1, undefined, "none"), line("client", { id: 2, method: "subscribe", params: {} })];
    expect(await ahp(["validate", "-"], { input: input.join("\n") })).toEqual({
      code: 1,
      stdout: "<stdin>:2: /message/result/items must be an array\n<stdin>:3: /message/params/channel is required\n",
      stderr: "ahp: <stdin> is invalid: 3 messages, 2 faults.\n",
    });
  });

  test("a response is matched with the other side's request on its own connection, once", async () => {
    const hostsRequest = line("host", { id: 1, method: "resourceList", params: { uri: "file:///" } }, "a");
    const ping = line("client", { id: 1, method: "ping", params: root }, "b");
    const input = [list(1, "a"), ping, hostsRequest, listed(1, "a"), line("host", { id: 1, result: null }, "b")];
    expect(await faultsIn([...input, line("client", { id: 1, result: {} }, "a"), listed(1, "a")])).toEqual([
      "6 /message/result/entries is required",
      "7 /message/id answers no open request on this connection",
    ]);
  });

  test("a snapshot must be of the kind that its channel was created as", async () => {
    const params = { channel: "test:/1" };
    const snapshot = { resource: "test:/1", fromSeq: 0, state: { agents: [] } };
    const subscription = [
      line("client", { id: 2, method: "subscribe", params }),
      line("host", { id: 2, result: { snapshot } }),
    ];
    expect(await faultsIn(subscription)).toEqual([]);
    expect(await faultsIn([line("client", { id: 1, method: "createSession", params }), ...subscription])).toEqual([
      expect.stringMatching(/^3 \/message\/result\/snapshot\/state\/\w+ is required/),
    ]);
  });

  test("what the protocol doesn't define is a fault only under --strict, and MCP's methods never are", async () => {
    const input = [
      line("client", { id: 1, method: "ping", params: { ...root, extra: 1 } }),
      line("client", { id: 2, method: "tools/list", params: { channel: "mcp://server" } }),
    ];
    expect(await faultsIn(input)).toEqual([]);
    expect(await faultsIn(input, "--strict")).toEqual(["1 /message/params/extra is not a known field"]);
  });

  test("a bad line is reported without being quoted, and checking goes on", async () => {
    const deep = `{"from":"host","message":${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
    expect(await faultsIn(['{"token":secret}', "[1]", '{"from":"server","connection":{}}', deep, list(1)])).toEqual([
      "1  The line is not JSON. Each line must be one whole object.",
      '2  The line must be one object, with "from" and "message".',
      "3 /connection must be a number or a string",
      '3 /from must be "client" or "host"',
      "3 /message is required",
      "4 /message is nested more than 256 levels deep",
    ]);
  });

  test("responses to requests too old to remember are counted, not blamed", async () => {
    const input = [...Array.from({ length: 40_001 }, (_, id) => list(id)), listed(0)].join("\n");
    expect(await ahp(["validate", "-"], { input })).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("to match 1 response"),
    });
  });
});

describe("files as people save them", () => {
  const lines = [list("é😀"), "", " \t", listed("é😀", undefined, "none")];
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const forms = [
    ["LF", Buffer.from(`${lines.join("\n")}\n\n`)],
    ["CRLF and a BOM", Buffer.from(`\ufeff${lines.join("\r\n")}\r\n`)],
    ["CR", Buffer.from(lines.join("\r"))],
    ["UTF-16", utf16(`\ufeff${lines.join("\r\n")}\r\n`)],
    ["UTF-16 with no BOM", utf16(lines.join("\n"))],
    ["big-endian UTF-16", utf16(`\ufeff${lines.join("\n")}`).swap16()],
  ];

  async function split(chunks, limit = 1000) {
    const found = [];
    for await (const { bytes } of linesOf(chunks, limit)) found.push(bytes?.toString());
    return found;
  }

  test.each(forms)("%s gives the same fault on the same line", async (_name, bytes) => {
    expect(await faultsIn(bytes)).toEqual(["4 /message/result/items must be an array"]);
  });

  test.each(forms)("%s reads the same a byte at a time", async (_name, bytes) => {
    expect(await split([...bytes].map((byte) => Buffer.of(byte)))).toEqual(await split([bytes]));
  });

  test("a last line is named as cut off, wherever the cut is", async () => {
    const last = Buffer.from(list('é}"\\'));
    for (let length = 1; length < last.length; length++) {
      const input = Buffer.concat([Buffer.from(`${list(1)}\n`), last.subarray(0, length)]);
      expect(await faultsIn(input)).toEqual([expect.stringMatching(/^2 {2}The last line is cut off/)]);
    }
  });

  test("a last line is still named as cut off if an editor has ended it, but not one in the middle", async () => {
    const cut = list(1).slice(0, 30);
    expect(await faultsIn([cut, list(2), cut, ""])).toEqual([
      expect.stringMatching(/^1 {2}The line is not JSON/),
      expect.stringMatching(/^3 {2}The last line is cut off/),
    ]);
  });

  test("a line that is too long is skipped, not held", async () => {
    const chunks = ["ab", "cdef", "gh\nok"].map((text) => Buffer.from(text));
    expect(await split(chunks, 4)).toEqual([undefined, "ok"]);
  });

  test.each([
    ["Latin-1", Buffer.from(list("é"), "latin1"), 1, "Save the file as UTF-8"],
    ["indented JSON", JSON.stringify([JSON.parse(list(1))], undefined, 2), 2, "jq -c '.[]'"],
    ["an empty file", "\n", 1, "has no messages"],
  ])("%s is refused with its cause", async (_name, input, code, cause) => {
    const result = await ahp(["validate", "-"], { input });
    expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringContaining(cause)]);
  });
});

test.skipIf(!hasConformance)("conversations recorded with VS Code are valid", async () => {
  const files = conformanceFiles("transcripts");
  expect(files.length).toBeGreaterThan(0);
  for (const { path } of files) expect(await ahp(["validate", path])).toMatchObject({ code: 0, stdout: "" });
});
