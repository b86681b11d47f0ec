import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { failure, isRunning, stage, temporaryFolder, untilGone } from "./support/stage.js";

const nearby = (path) => fileURLToPath(new URL(path, import.meta.url));

function stubbornAgent() {
  const file = join(temporaryFolder(), "pids.json");
  const pids = () => vi.waitFor(() => JSON.parse(readFileSync(file, "utf8")), { timeout: 50_000 });
  return { args: [nearby("support/stubborn-agent.js"), file], pids };
}

test("closing the host ends an agent that won't stop, and what it started", async () => {
  const { args, pids } = stubbornAgent();
  const { chat, host, client } = await stage({ args });
  chat.send("Hello");
  const all = Object.values(await pids());
  expect(all.filter(isRunning)).toHaveLength(3);
  await client.close();
  await host.close();
  await untilGone(...all);
});

test("nothing outlives a host that is killed", async () => {
  const { args, pids } = stubbornAgent();
  const program = ["--import", "tsx", nearby("support/host-program.ts"), ...args];
  const env = { ...process.env, TSX_TSCONFIG_PATH: nearby("support/tsconfig.json") };
  const host = spawn(process.execPath, program, { env, stdio: ["ignore", "ignore", "inherit"] });
  onTestFinished(() => void host.kill("SIGKILL"));
  const all = Object.values(await pids());
  expect(all.filter(isRunning)).toHaveLength(3);
  host.kill("SIGKILL");
  await untilGone(...all);
});

test("an agent does not outlive its guard", async () => {
  const { args, pids } = stubbornAgent();
  const result = (await stage({ args })).attempt();
  const { guard, agent, command } = await pids();
  onTestFinished(() => void process.kill(command, "SIGKILL"));
  process.kill(guard, "SIGKILL");
  expect(await result).toMatchObject(failure(/killed by SIGKILL/));
  await untilGone(agent);
});
