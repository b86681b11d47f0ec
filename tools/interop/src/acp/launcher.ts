// Runs an agent inside its private network, and ends as the agent does.
// Node 24 runs this file as it stands, so it may import nothing but Node's own modules.
import { execFileSync, fork, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [launchFile = "", ...args] = process.argv.slice(2);
const { program, env, pidFile, modelSocket, modelPort } = JSON.parse(readFileSync(launchFile, "utf8"));

function runAgent(): void {
  // Of our environment it gets only the variable by which the bridge finds what an agent has started.
  const marks = Object.entries(process.env).filter(([name]) => name.startsWith("AHP_AGENT_"));
  const agent = spawn(program, args, { env: { ...env, ...Object.fromEntries(marks) }, stdio: "inherit" });
  writeFileSync(pidFile, String(agent.pid));
  agent.on("exit", (code, signal) => (signal ? process.kill(process.pid, signal) : process.exit(code)));
}

/** The only way out of this network. It has a process of its own, since a real network doesn't end with the agent. */
function runTunnel(): void {
  const toModel = createServer((agentSide) => pipeline(agentSide, connect(modelSocket), agentSide, () => {}));
  toModel.listen(modelPort, "127.0.0.1", () => process.send?.("listening"));
}

if (args[0] === "--tunnel") runTunnel();
else {
  execFileSync("ip", ["link", "set", "lo", "up"], { env });
  fork(import.meta.filename, [launchFile, "--tunnel"], { stdio: "ignore" }).once("message", runAgent);
}
