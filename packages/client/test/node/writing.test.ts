import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { at, BASE, served } from "./setup.js";

const text = (name, data, more = {}) => ({ uri: at(name), data, encoding: "utf-8", ...more });
const transfer = (from, to, more = {}) => ({ source: at(from), destination: at(to), ...more });

test.each([
  [undefined, undefined, "X"],
  ["truncate", 2, "éX"],
  ["truncate", 99, "éabX"],
  ["insert", undefined, "Xéab"],
  ["insert", 3, "éaXb"],
  ["append", undefined, "éabX"],
  ["append", 1, "éaXb"],
  ["append", 99, "Xéab"],
])(
  "a write in mode %s at byte %s of éab gives %s, and keeps the file's permissions",
  async (mode, position, result) => {
    const { ask, read, list, root } = await served({ files: { a: "éab" } });
    chmodSync(join(root, "a"), 0o760);
    expect(await ask("resourceWrite", text("a", "X", { mode, position }))).toEqual({});
    expect(read("a")).toBe(result);
    if (process.platform !== "win32") expect(statSync(join(root, "a")).mode & 0o777).toBe(0o760);
    expect(list()).toEqual(["a"]);
  },
);

test("appends that come at once all land, in order", async () => {
  const { ask, read } = await served();
  await Promise.all([..."abcdefgh"].map((data) => ask("resourceWrite", text("log", data, { mode: "append" }))));
  expect(read("log")).toBe("abcdefgh");
});

test("bytes make the round trip", async () => {
  const { ask } = await served();
  await ask("resourceWrite", text("bin", "AP/+gA==", { encoding: "base64" }));
  expect(await ask("resourceRead", { uri: at("bin") })).toEqual({ data: "AP/+gA==", encoding: "base64" });
});

test("of two writes with one etag, the second is stale", async () => {
  const { ask, read } = await served({ files: { a: "0" } });
  const { etag: ifMatch } = await ask("resourceResolve", { uri: at("a") });
  const outcomes = await Promise.all(["1", "2"].map((data) => ask("resourceWrite", text("a", data, { ifMatch }))));
  expect(outcomes).toEqual([{}, -32011]);
  expect(read("a")).toBe("1");
});

test.each([
  [{ createOnly: true }, -32010],
  [{ uri: at("none/a") }, -32008],
  [{ uri: at("gone"), ifMatch: "etag" }, -32011],
  [{ uri: BASE }, -32602],
  [{ mode: "prepend" }, -32602],
  [{ position: -1 }, -32602],
  [{ position: 0.5 }, -32602],
  [{ encoding: "hex" }, -32602],
  [{ encoding: "base64", data: "not base64!" }, -32602],
  [{ data: undefined }, -32602],
])("a write with %j gets %i and changes nothing", async (params, code) => {
  const { ask, read, list } = await served({ files: { a: "old" } });
  expect(await ask("resourceWrite", text("a", "new", params))).toBe(code);
  expect([read("a"), list()]).toEqual(["old", ["a"]]);
});

test("making a folder makes its parents, and accepts one that exists but not a file", async () => {
  const { ask, list } = await served({ files: { file: "" } });
  for (const _ of [1, 2]) expect(await ask("resourceMkdir", { uri: at("a/b") })).toEqual({});
  expect(list("a")).toEqual(["b"]);
  expect(await ask("resourceMkdir", { uri: at("file") })).toBe(-32010);
});

test("a folder with something in it is deleted only when that is asked for", async () => {
  const { ask, server, list } = await served({ files: { "dir/a": "" } });
  await expect(server.request("resourceDelete", { uri: at("dir") })).rejects.toThrow(/recursive/);
  expect(await ask("resourceDelete", { uri: at("dir"), recursive: true })).toEqual({});
  expect(list()).toEqual([]);
});

test.each(["resourceCopy", "resourceMove"])("%s replaces its destination unless told not to", async (method) => {
  const { ask, read, list } = await served({ files: { "dir/sub/a": "1", "old/b": "2", file: "3", other: "4" } });
  expect(await ask(method, transfer("dir", "old", { failIfExists: true }))).toBe(-32010);
  expect(await ask(method, transfer("dir", "old"))).toEqual({});
  expect(await ask(method, transfer("file", "other"))).toEqual({});
  expect([list("old"), read("old/sub/a"), read("other")]).toEqual([["sub"], "1", "3"]);
  expect(list()).toEqual(method === "resourceCopy" ? ["dir", "file", "old", "other"] : ["old", "other"]);
});

test.each(["resourceCopy", "resourceMove"])("a %s that cannot be done loses nothing", async (method) => {
  const { ask, read, list } = await served({ files: { "dir/a": "1" } });
  expect(await ask(method, transfer("none", "dir"))).toBe(-32008);
  expect(await ask(method, transfer("dir", "none/dir"))).toBe(-32008);
  expect(await ask(method, transfer("dir", "dir/inner"))).toBe(-32602);
  expect(await ask(method, transfer("dir/a", "dir"))).toBe(-32602);
  expect(await ask(method, transfer("dir", "dir"))).toEqual({});
  expect([list(), list("dir"), read("dir/a")]).toEqual([["dir"], ["a"], "1"]);
});
