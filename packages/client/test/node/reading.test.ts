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
