import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { unwrap } from "@ahp/client";
import { pluginFolder } from "@ahp/client/node";
import { expect, test } from "vitest";
import { failure } from "../changes/support.js";
import { onTestHost } from "../support/real.js";
import { folderWith } from "./support.js";

const SKILL = "skills/haiku/SKILL.md";

test("a plugin takes its name from its manifest, even with a byte order mark, or else from its folder", async () => {
  const named = await folderWith({ ".plugin/plugin.json": '\ufeff{"name":"poet",\r\n"version":"1.0.0"}' });
  expect(unwrap(await pluginFolder(named)).customization).toMatchObject({ name: "poet", version: "1.0.0" });
  const bare = await folderWith({ "plugin.json": "{}", [SKILL]: "" });
  expect(unwrap(await pluginFolder(bare)).customization.name).toBe(basename(bare));
});

test("an edit changes the nonce and nothing else", async () => {
  const folder = await folderWith({ "plugin.json": "{}", [SKILL]: "one" });
  const describe = async () => unwrap(await pluginFolder(folder)).customization;
  const first = await describe();
  expect(await describe()).toEqual(first);
  await writeFile(join(folder, SKILL), "three");
  const edited = await describe();
  expect(edited.nonce).not.toBe(first.nonce);
  expect({ ...edited, nonce: first.nonce }).toEqual(first);
});

test("the host can read it until its last user lets go", async () => {
  const { host, testHost } = await onTestHost();
  const folder = await folderWith({ "plugin.json": "{}", [SKILL]: "Write a haiku." });
  const [plugin, same] = [unwrap(await pluginFolder(folder)), unwrap(await pluginFolder(folder))];
  const read = () => testHost.request("resourceRead", { uri: `${plugin.customization.uri}/${SKILL}` });
  const [first, second] = (await Promise.all([plugin.serve(host), same.serve(host)])).map(unwrap);
  first[Symbol.dispose]();
  first[Symbol.dispose]();
  expect(await read()).toMatchObject({ data: "Write a haiku." });
  second[Symbol.dispose]();
  await expect(read()).rejects.toThrow();
  using _again = unwrap(await plugin.serve(host));
  expect(await read()).toMatchObject({ data: "Write a haiku." });
});

test("what is no plugin is refused, with the cause", async () => {
  const folder = await folderWith({
    [SKILL]: "",
    "notes.txt": "",
    "broken/plugin.json": "{name}",
    "list/plugin.json": "[]",
  });
  expect(await pluginFolder(folder)).toMatchObject(failure("ValidationFailed", /no plugin manifest/));
  expect(await pluginFolder(join(folder, "broken"))).toMatchObject(failure("ValidationFailed", /plugin\.json/));
  expect(await pluginFolder(join(folder, "list"))).toMatchObject(failure("ValidationFailed", /not an object/));
  expect(await pluginFolder(join(folder, "notes.txt"))).toMatchObject(failure("ValidationFailed", /a folder/));
  expect(await pluginFolder(join(folder, "nope"))).toMatchObject(failure("NotFound", /nope/));
  expect(await pluginFolder("")).toMatchObject(failure("ValidationFailed"));
});
