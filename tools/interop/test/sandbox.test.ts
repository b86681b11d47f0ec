import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { createTerminal, unwrap } from "@ahp/client";
import { expect, onTestFinished, test } from "vitest";
import { startVsCodeHost } from "../src/index.js";
import { connectTo } from "./support/client.js";

/** The ids of the processes whose command line mentions `text`. */
async function processesWith(text) {
  const ids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
  const lines = await Promise.all(ids.map((id) => readFile(`/proc/${id}/cmdline`, "utf8").catch(() => "")));
  return ids.filter((_, index) => lines[index].includes(text));
}

test("the host has no network but loopback, and leaves no process or file behind", async () => {
  const vscode = await startVsCodeHost();
  onTestFinished(vscode.stop);
  const { host } = await connectTo(vscode.url);
  const terminal = unwrap(await createTerminal(host));

  const { output } = unwrap(await terminal.run("ip -brief link show up | cut -d ' ' -f 1"));
  expect(output.trim()).toBe("lo");

  const marker = `${vscode.home}/daemon`;
  unwrap(await terminal.run(`setsid --fork bash -c 'exec -a ${marker} sleep 600'`));
  await expect.poll(() => processesWith(marker), { timeout: 30_000 }).not.toEqual([]);
  await vscode.stop();
  expect(await processesWith(vscode.home)).toEqual([]);
  expect(existsSync(vscode.home)).toBe(false);
});

test("a connection token that VS Code would refuse is named as the cause", async () => {
  await expect(startVsCodeHost({ token: "has spaces" })).rejects.toThrow("connection token");
});
