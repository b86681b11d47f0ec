import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { MemoryClientIdStore, WebStorageClientIdStore } from "@ahp/multihost";
import { FileClientIdStore } from "@ahp/multihost/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { fleet } from "./setup.js";

/** The permissions of each file that is opened, before anything else can be done to it. */
const modesAtOpen = vi.hoisted(() => []);

vi.mock("node:fs/promises", async (original) => {
  const fs = await original<typeof import("node:fs/promises")>();
  const open: typeof fs.open = async (...args) => {
    const file = await fs.open(...args);
    modesAtOpen.push((await file.stat()).mode & 0o777);
    return file;
  };
  return { ...fs, open };
});

const FILE = '{\n  "version": 1,\n  "hostId": "büro",\n  "clientId": "saved"\n}\n';

function fileStore() {
  const scratch = mkdtempSync(join(tmpdir(), "ahp-ids-"));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  return new FileClientIdStore(join(scratch, "ids"));
}

function storeHolding(content) {
  const store = fileStore();
  mkdirSync(dirname(store.pathFor("büro")));
  writeFileSync(store.pathFor("büro"), content);
  return store;
}

function webStorage(items = new Map()) {
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}

/** Starts a client, and gives the id that it connected with or the problem that stopped it. */
async function start(clientIdStore, config = {}) {
  const { hosts, newServer, problems } = fleet({ clientIdStore });
  const added = await hosts.addHost({ id: "büro", transport: newServer().transport, ...config });
  await hosts.close();
  return { clientId: added.value?.clientId, problem: added.problem, problems };
}

test.each([
  ["memory", () => new MemoryClientIdStore()],
  ["Web Storage", () => new WebStorageClientIdStore(webStorage())],
  ["files", fileStore],
])("with ids in %s a second start has the same id, and a supplied id wins and is kept", async (_, makeStore) => {
  const store = makeStore();
  const { clientId } = await start(store);
  expect(clientId).toMatch(/^[\da-f]{32}$/);
  expect((await start(store)).clientId).toBe(clientId);
  expect((await start(store, { id: "other" })).clientId).not.toBe(clientId);
  expect((await start(store, { clientId: "mine" })).clientId).toBe("mine");
  expect((await start(store)).clientId).toBe("mine");
});

test("the file's name and content are as documented", async () => {
  const store = fileStore();
  await store.save("büro", "saved");
  expect(readdirSync(dirname(store.pathFor("büro")))).toEqual(["b_ro-2616f09c1c82892ca0f91690acfc2bee.clientid"]);
  expect(readFileSync(store.pathFor("büro"), "utf8")).toBe(FILE);
});

test.skipIf(process.platform === "win32")(
  "the file is for its owner alone from its creation, and is replaced, not rewritten",
  async () => {
    const store = fileStore();
    const path = store.pathFor("a");
    modesAtOpen.length = 0;
    await store.save("a", "first");
    const first = statSync(path);
    await store.save("a", "second");
    const modes = [first, statSync(path), statSync(dirname(path))].map(({ mode }) => mode & 0o777);
    expect(modes).toEqual([0o600, 0o600, 0o700]);
    expect(modesAtOpen).toEqual([0o600, 0o600]);
    expect(statSync(path).ino).not.toBe(first.ino);
  },
);

test("any host id is safe as a name, on any file system", async () => {
  const store = fileStore();
  const long = "x".repeat(5_000);
  const ids = [
    "a",
    "A",
    "é",
    "e\u0301",
    "..",
    "../up",
    "a/b",
    "a\\b",
    "a:b",
    "CON",
    "nul.txt",
    "a.",
    "\0",
    long,
    `${long}y`,
  ];
  await Promise.all(ids.map((id, index) => store.save(id, `id${index}`)));
  expect(await Promise.all(ids.map((id) => store.load(id)))).toEqual(ids.map((_, index) => `id${index}`));
  const names = readdirSync(dirname(store.pathFor("a")));
  expect(names).toHaveLength(ids.length);
  for (const name of names) expect(name).toMatch(/^[a-z\d_]{1,32}-[\da-f]{32}\.clientid$/);
});

test.each([
  ["a byte order mark", `\ufeff${FILE}`],
  ["CRLF", FILE.replaceAll("\n", "\r\n")],
  ["no last newline", FILE.trim()],
  ["blank lines", `\n${FILE}\n\n`],
  ["UTF-16", Buffer.from(`\ufeff${FILE}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${FILE}`, "utf16le").swap16()],
  ["decomposed accents", FILE.normalize("NFD")],
  ["an unknown field", FILE.replace("{", '{"note": "mine",')],
])("a file saved with %s is read", async (_, content) => {
  expect((await start(storeHolding(content))).clientId).toBe("saved");
});

test.each([
  ["is empty", ""],
  ["not JSON", FILE.slice(0, 30)],
  ["neither UTF-8", Buffer.from(FILE, "latin1")],
  ['"version"', "null"],
  ["format version 2", FILE.replace("1", "2")],
  ['"hostId"', FILE.replace("büro", "other")],
  ['"clientId"', FILE.replace('"saved"', "7")],
])("a file that cannot be used (%s) is reported and left as it is", async (cause, content) => {
  const store = storeHolding(content);
  const { problem } = await start(store);
  expect(problem.detail).toContain(cause);
  expect(problem.detail).toContain(basename(store.pathFor("büro")));
  expect(readFileSync(store.pathFor("büro"))).toEqual(Buffer.from(content));
});

test("a supplied id replaces a corrupt file, but not silently", async () => {
  const store = storeHolding("garbage");
  expect(await start(store, { clientId: "mine" })).toMatchObject({ clientId: "mine", problems: [{ hostId: "büro" }] });
  expect(await store.load("büro")).toBe("mine");
});

test("a failed write is reported, and leaves no draft behind", async () => {
  const store = fileStore();
  const path = store.pathFor("büro");
  mkdirSync(path, { recursive: true });
  expect((await start(store, { clientId: "mine" })).problem.detail).toContain(`Saving ${path} failed`);
  expect(readdirSync(dirname(path))).toEqual([basename(path)]);
});

test("Web Storage that is full, or holds an empty id, is reported", async () => {
  const setItem = () => {
    throw new Error("quota exceeded");
  };
  const full = new WebStorageClientIdStore({ ...webStorage(), setItem });
  expect((await start(full)).problem.detail).toContain("quota exceeded");
  const blank = new WebStorageClientIdStore(webStorage(new Map([["my.büro", ""]])), { prefix: "my." });
  expect((await start(blank)).problem.detail).toContain("my.büro");
});

test("a store that never answers times out", async () => {
  const { hosts, newServer, clock } = fleet({ clientIdStore: { load: () => new Promise(() => {}) } });
  const added = hosts.addHost({ id: "a", transport: newServer().transport });
  await clock.advance(30_000);
  expect(await added).toMatchObject({ problem: { code: "Timeout" } });
});
