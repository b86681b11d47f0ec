// Ignores the end of its input and SIGTERM, as does the command that it starts in a process group of its own.
// It writes the ids of its parent, itself and that command to the file that it is given.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";

process.on("SIGTERM", () => {});
const stubborn = "process.on('SIGTERM', () => {}); console.log('ready'); setTimeout(() => {}, 120_000)";
const command = spawn(process.execPath, ["-e", stubborn], { detached: true, stdio: ["ignore", "pipe", "ignore"] });
command.stdout.once("data", () => {
  writeFileSync(process.argv[2], JSON.stringify({ guard: process.ppid, agent: process.pid, command: command.pid }));
});
