// Ignores the end of its input and SIGTERM, as do the commands that it starts. It writes the ids of its parent, itself
// and those commands to the file that it is given.
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";

process.on("SIGTERM", () => {});
const stubborn = "process.on('SIGTERM', () => {}); console.log('ready'); setTimeout(() => {}, 120_000)";
const command = spawn(process.execPath, ["-e", stubborn], { detached: true, stdio: ["ignore", "pipe", "ignore"] });

/** The shell ends at once, so that the command has no parent that leads to it. */
const inBackground = (line, options) =>
  Number(execFileSync("bash", ["-c", `trap '' TERM; ${line} </dev/null >/dev/null 2>&1 & echo $!`], options));

command.stdout.once("data", () => {
  const daemon = inBackground("sleep 120", { detached: true });
  const bareJob = inBackground("set -m; env -i sleep 120");
  const pids = { guard: process.ppid, agent: process.pid, command: command.pid, daemon, bareJob };
  writeFileSync(process.argv[2], JSON.stringify(pids));
});
