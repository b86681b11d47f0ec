import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { GREETING, MODEL_ID } from "../src/index.js";
import { ahpRun, runExample } from "./support/programs.js";
import { call, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

test("the quickstart signs in and prints the model's reply", async () => {
  const env = { AHP_URL: vscode.url, AHP_AUTH_TOKEN: "any-token", AHP_MODEL: MODEL_ID };
  const { stdout } = await runExample("quickstart.ts", env);
  expect(stdout.trim()).toBe(GREETING);
});

test("ahp run --yes lets the model make a file in the current folder", async () => {
  const prompt = call("bash", { command: "touch made.txt", description: "Create a file" });
  const { stdout } = await ahpRun(vscode, ["--yes", "--model", MODEL_ID, prompt], { AHP_AUTH_TOKEN: "any-token" });
  expect(stdout).toContain("Result:");
  expect(await readdir(vscode.folder)).toEqual(["made.txt"]);
});
