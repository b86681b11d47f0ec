// Runs an agent inside its private network, and ends as the agent does.
// Node 24 runs this file as it stands, so it may import nothing but Node's own modules.
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [launchFile = "", ...args] = process.argv.slice(2);
const { program, env, pidFile, modelSocket, modelPort } = JSON.parse(readFileSync(launchFile, "utf8"));

function runAgent(): void {
  const agent = spawn(program, args, { env, stdio: "inherit" });
  writeFileSync(pidFile, String(agent.pid));
  agent.on("exit", (code, signal) => (signal ? process.kill(process.pid, signal) : process.exit(code)));
}

execFileSync("ip", ["link", "set", "lo", "up"], { env });
// The only way out of this network.
const toModel = createServer((agentSide) => pipeline(agentSide, connect(modelSocket), agentSide, () => {}));
toModel.listen(modelPort, "127.0.0.1", runAgent);
