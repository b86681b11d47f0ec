import { readBytes, readText, unwrap, writeBytes, writeText } from "@ahp/client";
import { describe, expect, test, vi } from "vitest";
import { connected } from "../terminals/setup.js";

const FILE = "file:///workspace/file";

test.each([0, 1, 256, 8_192, 100_001])("%i bytes of every value make the round trip", async (length) => {
  const { host, server } = await connected();
  const bytes = Uint8Array.from({ length: length + 3 }, (_, index) => 255 - (index % 256)).subarray(3);
  unwrap(await writeBytes(host, FILE, bytes));
  expect(Buffer.compare(server.readFile(FILE), bytes)).toBe(0);
  expect(Buffer.compare(unwrap(await readBytes(host, FILE)), bytes)).toBe(0);
});

test("text keeps its byte order mark and line ends", async () => {
  const { host } = await connected();
  unwrap(await writeText(host, FILE, "\ufeffhéllo 🌍\r\n"));
  expect(unwrap(await readText(host, FILE))).toBe("\ufeffhéllo 🌍\r\n");
});

test("a file that is not UTF-8 is refused as text", async () => {
  const { host, server } = await connected();
  server.writeFile(FILE, Uint8Array.of(0x63, 0x61, 0x66, 0xe9));
  expect(await readText(host, FILE)).toMatchObject({
    problem: { code: "ValidationFailed", detail: expect.stringContaining("readBytes") },
  });
});

test("content is decoded by the encoding that came, not the one asked for", async () => {
  const { host, server } = await connected();
  server.handle("resourceRead", () => ({ data: "QUJD", encoding: "utf-8" }));
  expect(unwrap(await readText(host, FILE))).toBe("QUJD");
});

test.each([{ data: "%%%", encoding: "base64" }, { data: "4142", encoding: "hex" }, { encoding: "base64" }, null])(
  "the reply %j is a protocol violation",
  async (reply) => {
    const { host, server } = await connected();
    server.handle("resourceRead", () => reply);
    expect(await readBytes(host, FILE)).toMatchObject({ problem: { code: "ProtocolViolation" } });
  },
);

test("write options reach the host, and its refusals come back as problems", async () => {
  const { host } = await connected();
  expect(await readText(host, FILE)).toMatchObject({ problem: { code: "NotFound" } });
  unwrap(await writeText(host, FILE, "a", { createOnly: true }));
  unwrap(await writeText(host, FILE, "b", { mode: "append" }));
  expect(await writeText(host, FILE, "x", { createOnly: true })).toMatchObject({ problem: { code: "Conflict" } });
  expect(await writeText(host, FILE, "x", { ifMatch: "old" })).toMatchObject({ problem: { code: "Conflict" } });
  expect(unwrap(await readText(host, FILE))).toBe("ab");
});

describe.each([
  ["honours", true],
  ["ignores", false],
])("a host that %s ranges", (_, honours) => {
  async function hostWith(text) {
    const { host, server } = await connected();
    const file = Buffer.from(text);
    server.handle("resourceRead", ({ position = 0, length = Infinity }) => ({
      encoding: "base64",
      data: (honours ? file.subarray(position, position + length) : file).toString("base64"),
      size: honours ? file.length : undefined,
    }));
    return host;
  }

  test.each([
    [{ position: 2, length: 3 }, "234"],
    [{ position: 7 }, "789"],
    [{ length: 2 }, "01"],
    [{ position: 8, length: 100 }, "89"],
    [{ position: 3, length: 0 }, ""],
    [{ position: 50 }, ""],
  ])("gives the range %j", async (range, text) => {
    expect(await readText(await hostWith("0123456789"), FILE, range)).toEqual({ ok: true, value: text });
  });

  test("counts bytes, and gives no text for a range that cuts a character", async () => {
    const host = await hostWith("é🌍!");
    expect(unwrap(await readText(host, FILE, { position: 2, length: 4 }))).toBe("🌍");
    expect(unwrap(await readBytes(host, FILE, { length: 1 }))).toEqual(Uint8Array.of(0xc3));
    expect((await readText(host, FILE, { length: 1 })).problem.detail).toContain("cuts a character");
  });
});

test.each([
  { data: "0123456789", encoding: "utf-8", size: 10 },
  { data: "2", encoding: "utf-8", size: 10 },
  { data: "23", encoding: "utf-8", size: "10" },
])("the reply %j to a range of two bytes is a protocol violation", async (reply) => {
  const { host, server } = await connected();
  server.handle("resourceRead", () => reply);
  expect(await readBytes(host, FILE, { position: 2, length: 2 })).toMatchObject({
    problem: { code: "ProtocolViolation" },
  });
});

test.each([{ position: -1 }, { length: 0.5 }, { length: Number.NaN }])("the range %o is refused", async (range) => {
  const { host } = await connected();
  expect((await readBytes(host, FILE, range)).problem.errors).toHaveProperty(Object.keys(range));
});

test.each([
  ["TextDecoder", (host) => readText(host, FILE)],
  ["atob", (host) => readBytes(host, FILE)],
  ["btoa", (host) => writeBytes(host, FILE, Uint8Array.of(1))],
])("on a runtime with no %s, the problem names it", async (name, call) => {
  const { host } = await connected();
  vi.stubGlobal(name, undefined);
  const result = await call(host).finally(vi.unstubAllGlobals);
  expect(result.problem).toMatchObject({
    detail: expect.stringContaining(name),
    remedy: expect.stringContaining("polyfill"),
  });
});
