import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { failure, isRunning, stage, temporaryFolder, untilGone } from "./support/stage.js";

const nearby = (path) => fileURLToPath(new URL(path, import.meta.url));

function stubbornAgent() {
  const file = join(temporaryFolder(), "pids.json");
  async function pids() {
    const found = await vi.waitFor(() => JSON.parse(readFileSync(file, "utf8")), { timeout: 50_000 });
    onTestFinished(() => {
      for (const pid of Object.values(found).filter(isRunning)) process.kill(pid, "SIGKILL");
    });
    return found;
  }
  return { args: [nearby("support/stubborn-agent.js"), file], pids };
}

test("closing the host ends an agent that won't stop, and what it started", async () => {
  const { args, pids } = stubbornAgent();
  const { chat, host, client } = await stage({ args });
  chat.send("Hello");
  const all = Object.values(await pids());
  expect(all.filter(isRunning)).toHaveLength(5);
  await client.close();
  await host.close();
  await untilGone(...all);
});

test.each(["alone", "with its guard"])("nothing outlives a host that is killed %s", async (how) => {
  const { args, pids } = stubbornAgent();
  const program = ["--import", "tsx", nearby("support/host-program.ts"), ...args];
  const env = { ...process.env, TSX_TSCONFIG_PATH: nearby("support/tsconfig.json") };
  const host = spawn(process.execPath, program, { env, stdio: ["ignore", "ignore", "inherit"] });
  onTestFinished(() => void host.kill("SIGKILL"));
  const started = await pids();
  const all = Object.values(started);
  expect(all.filter(isRunning)).toHaveLength(5);
  if (how === "with its guard") process.kill(started.guard, "SIGSTOP");
  host.kill("SIGKILL");
  if (how === "with its guard") process.kill(started.guard, "SIGKILL");
  await untilGone(...all);
});

test.each(["guard", "agent"])("nothing that an agent started outlives its %s", async (killed) => {
  const { args, pids } = stubbornAgent();
  const result = (await stage({ args })).attempt();
  const started = await pids();
  process.kill(started[killed], "SIGKILL");
  expect(await result).toMatchObject(failure(/killed by SIGKILL/));
  await untilGone(...Object.values(started));
});
