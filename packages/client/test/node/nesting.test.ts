import { linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unwrap } from "@ahp/client";
import { serveFolder } from "@ahp/client/node";
import { describe, expect, test } from "vitest";
import { at, served } from "./setup.js";

const TEXT = { data: "changed", encoding: "utf-8" };

describe.each([
  ["inside its URI", at("parent/locked")],
  ["under a URI of its own", "virtual://me/locked"],
])("a read-only folder inside a writable one, served %s", (_, uri) => {
  async function nested() {
    const setup = await served({
      files: { "parent/locked/file": "kept", "parent/locked/open/file": "", "parent/free": "", "tree/a": "" },
      links: { "to-locked": "parent/locked", "to-file": "parent/locked/file", "to-parent": "parent" },
    });
    const inner = unwrap(await serveFolder(setup.host, join(setup.root, "parent/locked"), { uri }));
    return { ...setup, inner };
  }

  test.each([
    ["resourceDelete", { uri: at("parent"), recursive: true }],
    ["resourceMove", { source: at("parent"), destination: at("moved") }],
    ["resourceMove", { source: at("tree"), destination: at("parent") }],
    ["resourceCopy", { source: at("tree"), destination: at("parent") }],
    ["resourceDelete", { uri: at("to-parent/locked"), recursive: true }],
    ["resourceDelete", { uri: at("to-locked/file") }],
    ["resourceWrite", { uri: at("parent/locked/file"), ...TEXT }],
    ["resourceWrite", { uri: at("to-file"), ...TEXT }],
    ["resourceWrite", { uri: at("to-file"), mode: "append", ...TEXT }],
    ["resourceWrite", { uri: at("to-locked/new"), ...TEXT }],
    ["resourceMkdir", { uri: at("to-parent/locked/a/b") }],
    ["resourceRequest", { uri: at("to-file"), write: true }],
    ["resourceMove", { source: at("to-locked/file"), destination: at("taken") }],
    ["resourceCopy", { source: at("tree/a"), destination: at("to-locked/file") }],
  ])("denies %s %j", async (method, params) => {
    const { ask, read, list } = await nested();
    expect(await ask(method, params)).toBe(-32009);
    expect([list("parent/locked"), read("parent/locked/file")]).toEqual([["file", "open"], "kept"]);
  });

  test("leaves the rest writable: its neighbours, links to it, copies of it and a writable folder in it", async () => {
    const { ask, host, root } = await nested();
    unwrap(await serveFolder(host, join(root, "parent/locked/open"), { uri: `${uri}/open`, writable: true }));
    for (const [method, params] of [
      ["resourceWrite", { uri: at("parent/free"), ...TEXT }],
      ["resourceWrite", { uri: `${uri}/open/file`, ...TEXT }],
      ["resourceCopy", { source: at("parent"), destination: at("copy") }],
      ["resourceDelete", { uri: at("to-locked"), recursive: true }],
    ]) {
      expect(await ask(method, params), method).toEqual({});
    }
  });

  test.each(["append", "truncate", "insert"])("is not changed by a write in %s mode to a hard link", async (mode) => {
    const { ask, read, root } = await nested();
    linkSync(join(root, "parent/locked/file"), join(root, "twin"));
    expect(await ask("resourceWrite", { uri: at("twin"), mode, ...TEXT })).toEqual({});
    expect([read("twin"), read("parent/locked/file")]).toEqual([expect.stringContaining("changed"), "kept"]);
  });

  test("is protected only while it is served", async () => {
    const { ask, inner } = await nested();
    inner.close();
    expect(await ask("resourceDelete", { uri: at("parent"), recursive: true })).toEqual({});
  });
});

test("the link by which a read-only folder is served can't be taken away with its parent", async () => {
  const { ask, host, root } = await served({ files: { "../elsewhere/file": "", "parent/a": "" } });
  symlinkSync("../../elsewhere", join(root, "parent/link"));
  unwrap(await serveFolder(host, join(root, "parent/link"), { uri: at("parent/link") }));
  expect(await ask("resourceDelete", { uri: at("parent"), recursive: true })).toBe(-32009);
});

test("file://localhost/ is this machine, in a request and in the served URI", async () => {
  const { ask, host, root } = await served({ files: { file: "text" } });
  const plain = pathToFileURL(root).href;
  const named = plain.replace("file://", "file://LocalHost");
  unwrap(await serveFolder(host, root, { uri: named }));
  for (const base of [plain, named])
    expect(await ask("resourceRead", { uri: `${base}/file` })).toMatchObject({ data: "text" });
  expect(await serveFolder(host, root)).toMatchObject({ problem: { code: "Conflict" } });
  expect(await ask("resourceRead", { uri: `${plain.replace("file://", "file://other")}/file` })).toBe(-32009);
});

test.each([
  ["a proxy", (host) => new Proxy(host, {})],
  ["a spread", (host) => ({ ...host })],
])("folders that are served on a connection and on %s of it both serve", async (_, wrap) => {
  const { ask, host, root, folder } = await served({ files: { file: "first", "../second/file": "second" } });
  unwrap(await serveFolder(wrap(host), join(root, "../second"), { uri: "virtual://me/second" }));
  expect(await serveFolder(wrap(host), root, { uri: folder.uri })).toMatchObject({ problem: { code: "Conflict" } });
  expect(await ask("resourceRead", { uri: at("file") })).toMatchObject({ data: "first" });
  folder.close();
  expect(await ask("resourceRead", { uri: "virtual://me/second/file" })).toMatchObject({ data: "second" });
});
