import { readBytes, readText, unwrap, writeBytes, writeText } from "@ahp/client";
import { expect, test } from "vitest";
import { connected } from "../terminal/setup.js";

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
