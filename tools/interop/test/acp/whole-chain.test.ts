import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { openInbox, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { expect, onTestFinished, test } from "vitest";
import { REAL_AGENTS } from "../../src/acp/agents.js";
import { AFTER_TOOL, scripted, scriptedCall } from "../../src/acp/model.js";
import { offlineAgent } from "../../src/acp/offline-agent.js";
import { GREETING } from "../../src/index.js";
import { SYSTEM_FOLDERS } from "../../src/programs.js";
import { openWindow } from "../../src/window/window.js";
import { connectTo, PATIENCE_MS, until } from "../support/client.js";
import { isRunning } from "./served-agent.js";

const CLI = fileURLToPath(new URL("../../../../packages/cli/dist/bin.js", import.meta.url));
const token = "a-token-for-this-test";

/** Runs the built `ahp host` with no arguments, so that it has to find the agent on its `PATH`. */
async function ahpHost(agent) {
  const PATH = [agent.bin, ...SYSTEM_FOLDERS].join(delimiter);
  const env = { PATH, HOME: agent.root, AHP_DATA_DIR: join(agent.root, "data"), AHP_TOKEN: token };
  const host = spawn(process.execPath, [CLI, "host"], { cwd: agent.folder, env });
  const closed = once(host, "close");
  let log = "";
  host.stderr.on("data", (text) => (log += text));
  onTestFinished(async () => {
    host.kill();
    await closed;
  });
  for await (const url of createInterface(host.stdout)) return { host, url };
  await closed;
  throw new Error(`ahp host did not start.\n${log}`);
}

// The first run on a machine installs VS Code.
test("VS Code's window starts a turn through ahp host, and our client approves it", { timeout: 900_000 }, async () => {
  const agent = await offlineAgent("gemini");
  onTestFinished(agent.remove);
  const { host, url } = await ahpHost(agent);
  const window = await openWindow({ url, token, folder: agent.folder });
  onTestFinished(window.close);
  const { host: client } = await connectTo(url, { transport: webSocket(url, { token }) });
  using inbox = openInbox(client);
  const file = join(agent.folder, "approved");

  await window.pickAgent("Gemini CLI");
  await window.send(scriptedCall(REAL_AGENTS.gemini.shell(`touch ${file}`)));
  await window.approval.getByText(`touch ${file}`).first().waitFor();
  const [request] = (await until(inbox, ({ state }) => state?.length === 1)).state;
  expect(existsSync(file)).toBe(false);
  unwrap(await request.approve());
  await window.untilShown(AFTER_TOOL);
  expect(existsSync(file)).toBe(true);

  // By now the agent's own models have replaced the placeholder with which the window began.
  await window.untilIdle();
  await window.send(scripted("Hello"));
  await window.untilShown(GREETING);

  // The agent's `mode` is now listed too, and the window sends a setting of its own by that name.
  await window.untilIdle();
  await window.newSession();
  await window.send(scripted("Hello again"));
  await window.untilShown(GREETING);

  await client.close();
  expect(isRunning(agent.pid())).toBe(true);
  host.kill("SIGKILL");
  await expect.poll(() => isRunning(agent.pid()), { timeout: PATIENCE_MS }).toBe(false);
});
