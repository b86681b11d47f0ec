/** What the guard is sent first. Any later message tells it to stop the agent. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** What the guard sends back. `errorCode` means that the command never ran. */
export interface Ending {
  readonly code?: number | null;
  readonly signal?: string | null;
  readonly errorCode?: string;
}

/**
 * A program that stands between the host and an agent, because a host that is killed can't tidy up. Its channel to the
 * host closes however the host ends, and it then ends the agent and all that the agent started. It is kept as text so
 * that it survives bundling.
 *
 * Agents run shell commands in process groups of their own, so ending the guard's group is not enough. Descendants are
 * noted every second, since nothing leads to them once their parent has died.
 */
export const GUARD_SOURCE = `
const { execFileSync, spawn } = require("node:child_process");
const { readdirSync, readFileSync } = require("node:fs");
const { setTimeout: delay } = require("node:timers/promises");
const POLITE_MS = 2000;
const TERMINATE_MS = 1000;
const descendants = new Set();
let agent, exited, isStopping;

const attempt = (action) => { try { return action(); } catch {} };
const signal = (pid, name) => attempt(() => process.kill(pid, name));

function childLister() {
  if (process.platform === "linux") {
    const ofTask = (pid, task) => attempt(() => readFileSync("/proc/" + pid + "/task/" + task + "/children", "utf8").match(/\\d+/g));
    return (pid) => (attempt(() => readdirSync("/proc/" + pid + "/task")) ?? []).flatMap((task) => ofTask(pid, task) ?? []).map(Number);
  }
  const table = attempt(() => execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })) ?? "";
  const rows = table.split("\\n").map((row) => row.trim().split(/\\s+/).map(Number));
  return (pid) => rows.filter(([, parent]) => parent === pid).map(([child]) => child);
}

function noteDescendants() {
  const childrenOf = childLister();
  for (const pid of descendants) {
    if (signal(pid, 0)) for (const child of childrenOf(pid)) descendants.add(child);
    else descendants.delete(pid);
  }
}

async function stop() {
  if (isStopping) return;
  isStopping = true;
  noteDescendants();
  agent?.stdin?.destroy();
  await Promise.race([exited, delay(POLITE_MS)]);
  noteDescendants();
  for (const pid of descendants) signal(pid, "SIGTERM");
  for (let waited = 0; descendants.size > 0 && waited < TERMINATE_MS; waited += 50) await delay(50).then(noteDescendants);
  for (const pid of descendants) for (const target of [-pid, pid]) signal(target, "SIGKILL");
  signal(-process.pid, "SIGKILL");
  process.exit();
}

for (const event of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(event, stop);
process.once("message", ({ command, args, cwd, env }) => {
  process.on("message", stop);
  exited = new Promise((resolve) => {
    const report = (ending) => process.send(ending, resolve);
    try {
      agent = spawn(command, args, { cwd, env, stdio: ["pipe", "inherit", "inherit"] });
      agent.on("error", (error) => report({ errorCode: error.code })).on("exit", (code, signal) => report({ code, signal }));
      if (agent.pid) descendants.add(agent.pid);
      process.stdin.on("error", stop).pipe(agent.stdin.on("error", () => {}), { end: false });
    } catch (error) {
      report({ errorCode: error.code });
    }
  });
  exited.then(stop);
  setInterval(noteDescendants, 1000);
});
`;
