import { execFileSync } from "node:child_process";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { serveFolder } from "@ahp/client/node";
import { expect, test } from "vitest";
import { at, BASE, served } from "./setup.js";

const LAYOUT = {
  files: { "../served-not/private": "private", inside: "inside", "tree/a": "a" },
  links: {
    "to-file": "../served-not/private",
    "to-folder": "../served-not",
    dangling: "../served-not/new",
    chain: "to-file",
    loop: "loop",
  },
};

test.each([
  at("../served-not/private"),
  at("%2e%2E/served-not/private"),
  at("..%2fserved-not%2Fprivate"),
  at("tree/../../served-not/private"),
  at("inside%00"),
  `${BASE}-not/private`,
  "virtual://other/served/inside",
  "other://me/served/inside",
  at("to-folder/private"),
  at("to-folder/new"),
  at("to-folder/../served/inside"),
  at("dangling/below"),
])("every request for %s is denied", async (uri) => {
  const { ask, read, list } = await served(LAYOUT);
  const params = { uri, data: "x", encoding: "utf-8", recursive: true };
  for (const verb of ["Read", "List", "Resolve", "Request", "Write", "Mkdir", "Delete"]) {
    expect(await ask(`resource${verb}`, params), verb).toBe(-32009);
  }
  for (const method of ["resourceCopy", "resourceMove"]) {
    expect(await ask(method, { source: uri, destination: at("taken") }), method).toBe(-32009);
    expect(await ask(method, { source: at("inside"), destination: uri }), method).toBe(-32009);
  }
  expect([list("../served-not"), read("../served-not/private")]).toEqual([["private"], "private"]);
});

test.each(["to-file", "to-folder", "dangling", "chain", "loop"])("the link %s is never followed", async (name) => {
  const { ask, read, list } = await served(LAYOUT);
  const params = { uri: at(name), source: at(name), destination: at("taken"), data: "x", encoding: "utf-8" };
  for (const verb of ["Read", "List", "Resolve", "Write", "Mkdir", "Copy"]) {
    expect(await ask(`resource${verb}`, params), verb).toBe(-32009);
  }
  expect(await ask("resourceCopy", { source: at("inside"), destination: at(name) })).toEqual({});
  expect([read(name), list("../served-not"), read("../served-not/private")]).toEqual([
    "inside",
    ["private"],
    "private",
  ]);
});

test("deleting removes links, not what they lead to", async () => {
  const { ask, read } = await served({ ...LAYOUT, links: { link: "../served-not", "tree/out": "../../served-not" } });
  for (const name of ["link", "tree"])
    expect(await ask("resourceDelete", { uri: at(name), recursive: true })).toEqual({});
  expect(read("../served-not/private")).toBe("private");
});

test("links that lead out or nowhere are not listed", async () => {
  const { ask } = await served(LAYOUT);
  expect((await ask("resourceList", { uri: BASE })).entries.map(({ name }) => name)).toEqual(["inside", "tree"]);
});

test.each([
  ["../../../served-not/private", -32009],
  ["../../../served-not", -32009],
  ["nowhere", -32009],
  ["..", -32602],
])("a tree with a link to %s is not copied, even in part", async (target, code) => {
  const { ask, list } = await served({ ...LAYOUT, links: { "tree/deep/link": target } });
  expect(await ask("resourceCopy", { source: at("tree"), destination: at("copy") })).toBe(code);
  expect(list()).toEqual(["inside", "tree"]);
});

test("a copy holds content in place of links, which could lead out from their new place", async () => {
  const { ask, read, root } = await served({ ...LAYOUT, links: { "tree/deep/link": "../../inside" } });
  expect(await ask("resourceCopy", { source: at("tree/deep"), destination: at("copy") })).toEqual({});
  expect([read("copy/link"), lstatSync(join(root, "copy/link")).isFile()]).toEqual(["inside", true]);
});

test("a link that a move has turned outward is denied, even to a request sent with the move", async () => {
  const { ask } = await served({
    files: { ...LAYOUT.files, "served-not/private": "harmless" },
    links: { "tree/link": "../served-not/private" },
  });
  const move = ask("resourceMove", { source: at("tree/link"), destination: at("link") });
  expect(await ask("resourceRead", { uri: at("link") })).toBe(-32009);
  expect(await move).toEqual({});
});

test("the served folder itself cannot be deleted, moved or replaced", async () => {
  const { ask, read } = await served(LAYOUT);
  expect(await ask("resourceDelete", { uri: `${BASE}/.`, recursive: true })).toBe(-32009);
  expect(await ask("resourceMove", { source: BASE, destination: at("x") })).toBe(-32009);
  expect(await ask("resourceCopy", { source: at("tree"), destination: BASE })).toBe(-32009);
  expect(read("inside")).toBe("inside");
});

test.skipIf(process.platform === "win32")("a named pipe is refused rather than waited on", async () => {
  const { ask, root } = await served();
  execFileSync("mkfifo", [join(root, "pipe")]);
  const params = { uri: at("pipe"), source: at("pipe"), destination: at("copy"), data: "", encoding: "utf-8" };
  for (const verb of ["Read", "Write", "Copy"]) expect(await ask(`resource${verb}`, params)).toBe(-32602);
});

test("a served folder whose parent has been swapped for a link is denied", async () => {
  const { ask, host, root } = await served({
    files: { "parent/inner/file": "inside", "../elsewhere/inner/file": "outside" },
    links: { link: "../elsewhere" },
  });
  const uri = "virtual://me/inner";
  expect((await serveFolder(host, join(root, "parent/inner"), { uri, writable: true })).ok).toBe(true);
  expect(await ask("resourceMove", { source: at("link"), destination: at("parent") })).toEqual({});
  expect(await ask("resourceRead", { uri: `${uri}/file` })).toBe(-32009);
});
