import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parsePage } from "../src/markdown.js";
import { readFiles, repository } from "../src/repository.js";
import { fileNameOf } from "../src/samples.js";
import { scratchFolder } from "./support.js";

const [{ text }] = readFiles(/^docs\/tutorial\.md$/);
const blocksIn = (language) =>
  parsePage(text).blocks.flatMap((block) => (block.language === language ? block.code : []));

/** Saves the tutorial's files beside the built packages, as a reader would, and runs the bot. */
function runBot(args, input = "") {
  const files = Object.fromEntries(blocksIn("ts").map((code) => [fileNameOf(code), code]));
  const cwd = scratchFolder({ ...files, "package.json": { type: "module" } });
  symlinkSync(join(repository, "examples/node_modules"), join(cwd, "node_modules"), "junction");
  const tsx = join(repository, "node_modules/.bin/tsx");
  return execa(tsx, ["bot.ts", ...args], { cwd, input, env: { AHP_URL: "" }, reject: false });
}

const runs = blocksIn("console").map((shown) => {
  const [, prompt, question, answer, rest] = /^\$ npx tsx bot\.ts "(.+?)"\n(.+\[y\/N\] )(\w+\n)(.+)\n$/s.exec(shown);
  return { prompt, answer, printed: question + rest };
});

test("the tutorial shows an approval and a denial", () => {
  expect(runs.map(({ answer }) => answer)).toEqual(expect.arrayContaining(["y\n", "n\n"]));
});

test.each(runs)("the bot prints what the tutorial shows for $prompt", { timeout: 60_000 }, async (run) => {
  const { stdout, stderr, exitCode } = await runBot([run.prompt], run.answer);
  expect({ stdout, stderr, exitCode }).toEqual({ stdout: run.printed, stderr: "", exitCode: 0 });
});

test("with nobody to answer, the bot denies the call", { timeout: 60_000 }, async () => {
  const { stdout, exitCode } = await runBot(["Deploy to staging"]);
  expect({ stdout, exitCode }).toEqual({ stdout: expect.stringMatching(/Not deployed\.$/), exitCode: 0 });
});

test("with no prompt, the bot prints PromptRequired", { timeout: 60_000 }, async () => {
  const { stderr, exitCode } = await runBot([]);
  expect({ stderr, exitCode }).toEqual({ stderr: expect.stringMatching(/^PromptRequired: /), exitCode: 1 });
});
