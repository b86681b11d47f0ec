import { expect, test } from "vitest";
import { startHost } from "./raw-client.js";

const at = (path) => `file:///workspace/${path}`;

async function startFiles(options) {
  const world = startHost(options);
  const client = await world.join();
  const write = (path, data, more) =>
    client.errorCode("resourceWrite", { uri: at(path), data, encoding: "utf-8", ...more });
  const read = async (path) => (await client.result("resourceRead", { uri: at(path) })).data;
  return { ...world, client, write, read };
}

test.each([
  [{}, "X"],
  [{ position: 2 }, "abX"],
  [{ mode: "insert", position: 1 }, "aXbcd"],
  [{ mode: "append" }, "abcdX"],
  [{ mode: "append", position: 1 }, "abcXd"],
])("writing X over abcd with %j gives %s", async (params, expected) => {
  const { write, read } = await startFiles();
  await write("a", "abcd");
  await write("a", "X", params);
  expect(await read("a")).toBe(expected);
});

test("a write that breaks a condition gets that condition's code, and changes nothing", async () => {
  const { client, write, read } = await startFiles();
  await write("a", "1");
  const { etag } = await client.result("resourceResolve", { uri: at("a") });
  expect(await write("a", "2", { ifMatch: etag })).toBeUndefined();
  expect(await write("a", "3", { ifMatch: etag })).toBe(-32011);
  expect(await write("a", "3", { createOnly: true })).toBe(-32010);
  expect(await write("a", "%", { encoding: "base64" })).toBe(-32602);
  expect(await write("none/a", "3")).toBe(-32008);
  expect(await read("a")).toBe("2");
});

test.each([
  ["spec", "base64"],
  ["vscode", "utf-8"],
])("with %s habits binary data is read as %s, unless base64 is asked for", async (habits, encoding) => {
  const { host, client, write } = await startFiles({ habits });
  await write("b", "AP+A", { encoding: "base64" });
  expect(host.readFile(at("b"))).toEqual(Uint8Array.of(0, 255, 128));
  expect((await client.result("resourceRead", { uri: at("b") })).encoding).toBe(encoding);
  expect((await client.result("resourceRead", { uri: at("b"), encoding: "base64" })).data).toBe("AP+A");
});

test("directories are made, copied, moved, listed and deleted", async () => {
  const { host, client, read } = await startFiles();
  const transfer = (method, from, to, more) =>
    client.errorCode(method, { source: at(from), destination: at(to), ...more });
  host.writeFile(at("src/a b.txt"), "text");
  await client.result("resourceMkdir", { uri: at("src/deep/er/") });
  await transfer("resourceCopy", "src", "copy");
  expect(await transfer("resourceMove", "src", "copy", { failIfExists: true })).toBe(-32010);
  expect(await transfer("resourceMove", "src", "src/deep/in")).toBe(-32602);
  await transfer("resourceMove", "src", "moved");
  expect((await client.result("resourceList", { uri: at("moved") })).entries).toEqual([
    { name: "a b.txt", type: "file" },
    { name: "deep", type: "directory" },
  ]);
  expect(await read("copy/a%20b.txt")).toBe("text");
  expect(await client.errorCode("resourceDelete", { uri: at("copy") })).toBe(-32602);
  await client.result("resourceDelete", { uri: at("copy"), recursive: true });
  expect((await client.result("resourceList", { uri: at("") })).entries).toEqual([
    { name: "moved", type: "directory" },
  ]);
});

test.each([
  [{}, ["a.ts", "b.md"]],
  [{ recursive: true, includes: { items: ["**/*.ts"] } }, ["a.ts", "sub/c.ts"]],
  [{ recursive: true, excludes: { items: ["*.ts"] } }, ["b.md", "sub/c.ts"]],
])("a watch with %j reports %j, and dies with its connection", async (params, expected) => {
  const { host, client, write, rejoin } = await startFiles();
  await client.result("resourceMkdir", { uri: at("sub") });
  const { channel } = await client.result("createResourceWatch", { uri: at(""), ...params });
  await client.subscribe(channel);
  for (const path of ["a.ts", "b.md", "sub/c.ts", "../outside.ts"]) await write(path, "x");
  const changes = client.actions(channel).flatMap((action) => action.changes.items);
  expect(changes).toEqual(expected.map((path) => ({ uri: at(path), type: "added" })));
  host.dropConnections();
  expect((await rejoin(host.serverSeq, [channel])).result.missing).toEqual([channel]);
});
