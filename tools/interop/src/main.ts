import { once } from "node:events";
import { parseArgs } from "node:util";
import { MODEL_ID } from "./mock-model.js";
import { SCRIPT_HELP } from "./model-script.js";
import { startVsCodeHost } from "./vscode-host.js";

const USAGE = `Usage: pnpm vscode-host [--token TOKEN]

Runs VS Code's agent host with a mock model and no network, until Ctrl-C.
  --token TOKEN   the connection token that clients must present`;

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { token: { type: "string" }, help: { type: "boolean", short: "h" } } });
  if (values.help) return console.log(USAGE);

  const host = await startVsCodeHost({ token: values.token });
  const interrupted = ["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal));
  console.log(`VS Code's agent host is listening. Ctrl-C stops it and removes its data.

  URL      ${host.url}
  Folder   ${host.folder}
  Home     ${host.home}
  Model    ${MODEL_ID} (name it in each message, after authenticating with any token)

A prompt such as "!echo hello" runs a shell command, and needs no model.
${SCRIPT_HELP}`);

  const outcome = await Promise.race([host.ended(), ...interrupted]);
  await host.stop();
  if (typeof outcome === "string") throw new Error(`VS Code's agent host ended by itself.\n${outcome}`);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
