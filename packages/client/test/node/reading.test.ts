import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AhpClient, unwrap } from "@ahp/client";
import { serveFolder } from "@ahp/client/node";
import { expect, test } from "vitest";
import { at, BASE, served } from "./setup.js";

test("text is sent as asked, and anything else as base64", async () => {
  const { ask } = await served({ files: { "a b.txt": "héllo", bin: Uint8Array.of(0, 255, 254) } });
  expect(await ask("resourceRead", { uri: at("a%20b.txt") })).toEqual({ data: "héllo", encoding: "utf-8" });
  expect(await ask("resourceRead", { uri: at("a b.txt"), encoding: "base64" })).toMatchObject({ data: "aMOpbGxv" });
  expect(await ask("resourceRead", { uri: at("bin"), encoding: "utf-8" })).toEqual({
    data: "AP/+",
    encoding: "base64",
  });
});

test("folders are listed and entries described", async () => {
  const { ask } = await served({ files: { "dir/a": "123", "..dots": "" }, links: { link: "dir" } });
  expect((await ask("resourceList", { uri: BASE })).entries).toEqual([
    { name: "..dots", type: "file" },
    { name: "dir", type: "directory" },
    { name: "link", type: "directory" },
  ]);
  const uri = at("link/a");
  expect(await ask("resourceResolve", { uri })).toMatchObject({ uri, type: "file", size: 3, etag: expect.any(String) });
  expect(await ask("resourceResolve", { uri: at("link") })).toMatchObject({ type: "directory" });
  expect(await ask("resourceResolve", { uri: at("link"), followSymlinks: false })).toMatchObject({ type: "symlink" });
});

test.each(["resourceRead", "resourceList", "resourceResolve", "resourceDelete"])(
  "%s of something missing is -32008, and names no local path",
  async (method) => {
    const { server, root } = await served({ files: { file: "" } });
    for (const path of ["none", "file/below"]) {
      const error = await server.request(method, { uri: at(path) }).catch((thrown) => thrown);
      expect(error.code).toBe(-32008);
      expect(error.message).not.toContain(root);
    }
  },
);

test("what cannot be read is refused with its cause", async () => {
  const { ask, server } = await served({ files: { big: "12345" }, maxFileBytes: 4 });
  await expect(server.request("resourceRead", { uri: at("big") })).rejects.toThrow(/maxFileBytes/);
  for (const uri of [BASE, 42, undefined, "no scheme", at("%zz"), at("big#part")]) {
    expect(await ask("resourceRead", { uri })).toBe(-32602);
  }
});

test("by default a folder is read-only, under its own file URL", async () => {
  const { host, root, ask, list } = await served({ files: { "sub/a": "1" } });
  const { uri } = unwrap(await serveFolder(host, join(root, "sub")));
  expect(uri).toBe(pathToFileURL(join(root, "sub")).href);
  const [source, destination] = [`${uri}/a`, `${uri}/b`];
  expect(await ask("resourceRequest", { uri: source, read: true })).toEqual({});
  expect(await ask("resourceRequest", { uri: source, write: true })).toBe(-32009);
  for (const method of ["resourceWrite", "resourceMkdir", "resourceDelete", "resourceCopy", "resourceMove"]) {
    expect(await ask(method, { uri: source, source, destination, data: "", encoding: "utf-8" })).toBe(-32009);
  }
  expect(await ask("resourceMove", { source, destination: at("moved") })).toBe(-32009);
  expect(await ask("resourceCopy", { source, destination: at("copied") })).toEqual({});
  expect(list("sub")).toEqual(["a"]);
});

test("each of several folders is served until it is closed", async () => {
  const { host, root, folder, ask } = await served({ files: { a: "1" } });
  const second = unwrap(await serveFolder(host, root, { uri: "other:/x" }));
  expect(await serveFolder(host, root, { uri: "OTHER:/%78/" })).toMatchObject({ problem: { code: "Conflict" } });
  folder.close();
  folder.close();
  expect(await ask("resourceRead", { uri: at("a") })).toBe(-32009);
  expect(await ask("resourceRead", { uri: "other:/x/a" })).toMatchObject({ data: "1" });
  second.close();
  expect(await ask("resourceRead", { uri: "other:/x/a" })).toBe(-32601);
});

test("a wire client can serve a folder too", async () => {
  const { server, root } = await served({ files: { a: "1" } });
  await using client = AhpClient.connect(await server.transport());
  await client.initialize({ clientId: "wire" });
  unwrap(await serveFolder(client, pathToFileURL(root), { uri: "wire:/" }));
  expect(await server.request("resourceRead", { uri: "wire:/a" }, "wire")).toMatchObject({ data: "1" });
});

test("only a folder that exists can be served", async () => {
  const { host, root } = await served({ files: { a: "1" } });
  const codeFor = async (...args) => (await serveFolder(host, ...args)).problem.code;
  expect(await codeFor(join(root, "none"))).toBe("NotFound");
  expect(await codeFor(join(root, "a"))).toBe("ValidationFailed");
  expect(await codeFor("")).toBe("ValidationFailed");
  expect(await codeFor(root, { uri: "no scheme" })).toBe("ValidationFailed");
});

test.each([
  [{ position: 2, length: 3 }, "234"],
  [{ position: 7 }, "789"],
  [{ length: 2 }, "01"],
  [{ position: 8, length: 100 }, "89"],
  [{ position: 3, length: 0 }, ""],
  [{ position: 50 }, ""],
])("the range %j is read from a file that is too large to read whole", async (range, data) => {
  const { ask } = await served({ files: { file: "0123456789" }, maxFileBytes: 4 });
  expect(await ask("resourceRead", { uri: at("file"), ...range })).toEqual({ data, encoding: "utf-8", size: 10 });
});

test("a range that cuts a character goes as base64, and one that is too large or makes no sense is refused", async () => {
  const { ask } = await served({ files: { file: "é3456789" }, maxFileBytes: 4 });
  const read = (range) => ask("resourceRead", { uri: at("file"), encoding: "utf-8", ...range });
  expect(await read({ length: 1 })).toEqual({ data: "ww==", encoding: "base64", size: 9 });
  expect(await read({ position: 1 })).toBe(-32603);
  for (const range of [{ position: -1 }, { length: 1.5 }, { length: "2" }]) expect(await read(range)).toBe(-32602);
});

test.each([
  ["count", 10_001, ""],
  ["bytes", 9, "x".repeat(2 ** 24)],
])("requests that wait their turn are limited in %s", async (_, count, padding) => {
  const { root } = await served();
  const handlers = new Map();
  const onRequest = (method, handler) => {
    handlers.set(method, handler);
    return () => {};
  };
  await serveFolder({ onRequest }, root, { uri: BASE });
  const ask = async () => handlers.get("resourceRead")({ uri: "virtual://nowhere/", padding });
  const codeOf = () => ask().catch((error) => error.code);
  const codes = await Promise.all(Array.from({ length: count }, codeOf));
  expect({ first: codes[0], last: codes.at(-1), later: await codeOf() }).toEqual({
    first: "PolicyRejected",
    last: "LimitExceeded",
    later: "PolicyRejected",
  });
});
