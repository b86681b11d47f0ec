import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { attachBytes, attachText, unwrap } from "@ahp/client";
import { attachFile, pluginFolder } from "@ahp/client/node";
import { expect, test } from "vitest";
import { PIXEL_PNG } from "./support/pixel.js";
import { call, newFolder, newSession, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

async function folderWith(files) {
  const { path } = await newFolder(vscode);
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), content);
  }
  return path;
}

test("the model is given an image, the content of text, and the path of any other file", async () => {
  const { send } = await newSession(vscode);
  const folder = await folderWith({ "pixel.jpg": PIXEL_PNG, "notes.md": "\ufeffThe crates number 4711." });
  const attachments = [
    unwrap(await attachFile(join(folder, "pixel.jpg"))),
    unwrap(await attachFile(join(folder, "notes.md"))),
    attachText("Exit code 42", { label: "build.log" }),
    attachBytes(Uint8Array.of(0, 1, 2), { label: "data.bin" }),
  ];
  unwrap(await send("Look", { attachments }).wait());
  const given = JSON.stringify(vscode.model.lastConversation.at(-1));
  for (const part of ["data:image/png;base64,", "notes.md", "The crates number 4711.", "Exit code 42", "data.bin"]) {
    expect(given).toContain(part);
  }
});

const skill = (text) => `---\nname: haiku\ndescription: Writes a haiku.\n---\n${text}\n`;

test.each([
  ["a manifest", { ".plugin/plugin.json": '{"name":"poet"}' }, (text) => text],
  ["a Claude manifest", { ".claude-plugin/plugin.json": '{"name":"poet"}' }, (text) => text],
  ["a root manifest", { "plugin.json": '{"name":"poet"}' }, (text) => text],
  [
    "files saved on Windows",
    { ".plugin/plugin.json": '\ufeff{"name":"poet"}' },
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ],
])("the agent uses the skill of a plugin folder with %s, and then its edited version", async (_, manifest, saved) => {
  const folder = await folderWith({ ...manifest, "skills/haiku/SKILL.md": "" });
  for (const rule of ["Mention a frog.", "Mention a heron."]) {
    await writeFile(join(folder, "skills/haiku/SKILL.md"), saved(skill(rule)));
    const { send } = await newSession(vscode, { plugins: [unwrap(await pluginFolder(folder))] });
    unwrap(await send(call("skill", { skill: "haiku" })).wait());
    expect(JSON.stringify(vscode.model.lastConversation).includes(rule)).toBe(true);
  }
});
