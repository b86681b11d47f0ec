import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { attachBytes, attachText, unwrap } from "@ahp/client";
import { attachFile } from "@ahp/client/node";
import { expect, test } from "vitest";
import { failure } from "../changes/support.js";
import { folderWith } from "./support.js";

const latin1 = (text) => Buffer.from(text, "latin1");

async function attached(name, content, options = {}) {
  return attachFile(join(await folderWith({ [name]: content }), name), options);
}

test("text is given to the model as it is", () => {
  expect(attachText("ok")).toEqual({ type: "simple", label: "Text", modelRepresentation: "ok" });
  expect(attachText("ok", { label: "a.log" })).toMatchObject({ label: "a.log", modelRepresentation: "ok" });
});

test.each([
  ["\x89PNG\r\n\x1a\n", "image/png"],
  ["\xff\xd8\xff\xe0", "image/jpeg"],
  ["GIF89a", "image/gif"],
  ["RIFF\n\0\0\0WEBP", "image/webp"],
  ["%PDF-1.7", "application/pdf"],
  ["\0\x01", "application/octet-stream"],
])("bytes that begin %j are %s, whatever their file is called", async (start, contentType) => {
  const bytes = latin1(`${start}${"x".repeat(20_000)}`);
  const expected = { type: "embeddedResource", contentType, data: bytes.toString("base64") };
  expect(attachBytes(bytes)).toMatchObject(expected);
  expect(attachBytes(Uint8Array.from(bytes).buffer)).toMatchObject(expected);
  expect(unwrap(await attached("Mÿ photo.txt", bytes))).toMatchObject({ ...expected, label: "Mÿ photo.txt" });
});

test("a text file is the same with or without a byte order mark, by path or by URL", async () => {
  const expected = attachText("né 🌍\n", { label: "a.md" });
  expect(unwrap(await attached("a.md", "\ufeffné 🌍\n"))).toEqual(expected);
  const url = pathToFileURL(join(await folderWith({ "a.md": "né 🌍\n" }), "a.md"));
  expect(unwrap(await attachFile(url))).toEqual(expected);
});

test.each([
  ["long text", Buffer.alloc(131_073, "a"), {}, "text/plain"],
  ["text that is not UTF-8", latin1("caf\xe9"), {}, "application/octet-stream"],
  ["text with a content type", latin1("a,b"), { contentType: "text/csv" }, "text/csv"],
])("%s goes whole, as a file", async (_, bytes, options, contentType) => {
  expect(unwrap(await attached("a", bytes, options))).toMatchObject({ contentType, data: bytes.toString("base64") });
});

test("what cannot be attached gives a problem that names it", async () => {
  const folder = await folderWith({ big: "12345" });
  expect(await attachFile(join(folder, "nope"))).toMatchObject(failure("NotFound", /nope/));
  expect(await attachFile(folder)).toMatchObject(failure("ValidationFailed", /regular file/));
  expect(await attachFile("")).toMatchObject(failure("ValidationFailed"));
  expect(await attachFile(join(folder, "big"), { maxBytes: 4 })).toMatchObject(failure("LimitExceeded", /big/));
  expect(await attachFile(join(folder, "big"), { signal: AbortSignal.abort() })).toMatchObject(failure("Cancelled"));
});
