import { chownSync, linkSync, statSync } from "node:fs";
import { chown } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { at, served } from "./setup.js";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, chown: vi.fn(real.chown) };
});

const isRoot = process.geteuid?.() === 0;
/** Only root can give a file to another user. Anyone can give it to another group of their own. */
const OWNER = isRoot
  ? { uid: 1234, gid: 5678 }
  : { uid: process.geteuid?.(), gid: process.getgroups?.().find((group) => group !== process.getegid()) };

describe.skipIf(OWNER.gid === undefined).each([
  ["a write", "resourceWrite", { uri: at("file"), data: "new", encoding: "utf-8" }, "new"],
  ["an insertion", "resourceWrite", { uri: at("file"), data: "new", encoding: "utf-8", mode: "insert" }, "newolder"],
  ["a copy", "resourceCopy", { source: at("other"), destination: at("file") }, "new"],
])("%s over a file keeps its owner", (_, method, params, text) => {
  test.each([
    ["by giving it the new file", false],
    ["where the system doesn't allow that", true],
  ])("%s", async (_, isRefused) => {
    const { ask, read, list, root } = await served({ files: { file: "older", other: "new" } });
    chownSync(join(root, "file"), OWNER.uid, OWNER.gid);
    if (isRefused) vi.mocked(chown).mockRejectedValueOnce(Object.assign(new Error(), { code: "EPERM" }));
    expect(await ask(method, params)).toEqual({});
    const { uid, gid } = statSync(join(root, "file"));
    expect({ uid, gid, text: read("file"), names: list() }).toEqual({ ...OWNER, text, names: ["file", "other"] });
  });
});

test.each(["twin", "folder/file"])("moving a file onto its hard link %s removes the source", async (name) => {
  const { ask, read, list, root } = await served({ files: { file: "text", "folder/other": "" } });
  linkSync(join(root, "file"), join(root, name));
  expect(await ask("resourceMove", { source: at("file"), destination: at(name) })).toEqual({});
  expect({ text: read(name), names: list().filter((each) => each !== name) }).toEqual({
    text: "text",
    names: ["folder"],
  });
});
