// The first process of the host's namespaces: when it exits, the kernel ends all the others.
// Node 24 runs this file as it stands, so it may import nothing but Node's own modules.
import { execFileSync, spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [modelSocket = "", modelPort, ...serverArguments] = process.argv.slice(2);

// Standard input closes however the parent ends, SIGKILL included.
process.stdin.on("close", () => process.exit()).resume();

execFileSync("ip", ["link", "set", "lo", "up"]);

// The only way out of this network: a port that leads to the mock model.
createServer((inside) => {
  const outside = connect(modelSocket);
  pipeline(inside, outside, inside, () => outside.destroy());
}).listen(Number(modelPort), "127.0.0.1", () => {
  spawn(process.execPath, serverArguments, { stdio: ["ignore", "inherit", "inherit"] }).on("exit", (code) =>
    process.exit(code ?? 1),
  );
});
