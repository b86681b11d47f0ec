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
 * Agents run commands in process groups of their own, and nothing leads to a process once its parent has died. So the
 * guard ends every process that has any of three signs:
 * - a variable that the agent is given, and which its descendants inherit;
 * - the guard's session, which a process keeps even if it clears its environment;
 * - being a descendant at one of the looks that the guard takes every second.
 *
 * The guard can be killed too. A shell waits for that, and then runs this program again on what the guard last told it.
 */
export const GUARD_SOURCE = `
const { execFileSync, spawn } = require("node:child_process");
const { randomBytes } = require("node:crypto");
const { readdirSync, readFileSync } = require("node:fs");
const { setTimeout: delay } = require("node:timers/promises");
const POLITE_MS = 2000;
const TERMINATE_MS = 1000;
const STAND_IN = 'while read -r line; do left=$line; done; [ -z "$left" ] || AHP_GUARD_LEFT=$left exec "$@"';

const left = JSON.parse(process.env.AHP_GUARD_LEFT ?? "null");
const mark = left?.mark ?? "AHP_AGENT_" + randomBytes(8).toString("hex");
const session = left?.session ?? process.pid;
const descendants = new Set(left?.descendants);
let agent, standIn, exited, isStopping;

const attempt = (action) => { try { return action(); } catch {} };
const signal = (pid, name) => attempt(() => process.kill(pid, name));
const read = (path) => attempt(() => readFileSync("/proc/" + path, "latin1")) ?? "";

// Every process, less those that have ended. Outside Linux, the process group stands for the session.
function processes() {
  if (process.platform === "linux") {
    return (attempt(() => readdirSync("/proc")) ?? []).filter(Number).flatMap((pid) => {
      const [state, parent, , leader] = read(pid + "/stat").replace(/^.*\\) /s, "").split(" ");
      return state && state !== "Z" ? { pid: +pid, parent: +parent, leader: +leader, environment: read(pid + "/environ") } : [];
    });
  }
  const options = { encoding: "utf8", maxBuffer: Infinity, detached: true, env: { PATH: "/bin:/usr/bin" }, stdio: ["ignore", "pipe", "ignore"] };
  const table = attempt(() => execFileSync("ps", ["-AEww", "-o", "pid=,ppid=,pgid=,command="], options)) ?? "";
  return table.split("\\n").filter(Boolean).map((row) => {
    const [pid, parent, leader] = row.trim().split(/\\s+/, 3).map(Number);
    return { pid, parent, leader, environment: row };
  });
}

// Linux lists a process's children, which costs much less than reading every process.
function childLister() {
  if (process.platform === "linux") {
    const tasksOf = (pid) => attempt(() => readdirSync("/proc/" + pid + "/task")) ?? [];
    return (pid) => tasksOf(pid).flatMap((task) => read(pid + "/task/" + task + "/children").match(/\\d+/g) ?? []).map(Number);
  }
  const all = processes();
  return (pid) => all.filter(({ parent }) => parent === pid).map((child) => child.pid);
}

function noteDescendants() {
  const childrenOf = childLister();
  for (const pid of descendants) {
    if (signal(pid, 0)) for (const child of childrenOf(pid)) descendants.add(child);
    else descendants.delete(pid);
  }
  standIn?.stdin?.write(JSON.stringify({ mark, session, descendants: [...descendants] }) + "\\n");
}

function survivors() {
  noteDescendants();
  const all = processes();
  if (all.length === 0) return [...descendants];
  const isOurs = ({ pid, parent, leader, environment }) =>
    descendants.has(pid) || descendants.has(parent) || leader === session || environment.includes(mark + "=");
  const found = all.filter((one) => one.pid !== process.pid && isOurs(one)).map(({ pid }) => pid);
  for (const pid of found) descendants.add(pid);
  return found;
}

async function endAll() {
  for (const pid of survivors()) signal(pid, "SIGTERM");
  for (const until = Date.now() + TERMINATE_MS; survivors().length > 0 && Date.now() < until; ) await delay(50);
  // A process may start another just before it is killed, so this goes on until none is left.
  for (let tries = 0, found; tries < 20 && (found = survivors()).length > 0; tries++) {
    for (const pid of found) for (const target of [-pid, pid]) signal(target, "SIGKILL");
    await delay(10);
  }
  standIn?.kill("SIGKILL");
  process.exit();
}

async function stop() {
  if (isStopping) return;
  isStopping = true;
  noteDescendants();
  agent?.stdin?.destroy();
  await Promise.race([exited, delay(POLITE_MS)]);
  await endAll();
}

function start({ command, args, cwd, env }) {
  process.on("message", stop);
  if (process.platform !== "win32") {
    const line = ["-c", STAND_IN, "sh", process.execPath, ...process.execArgv];
    standIn = spawn("/bin/sh", line, { detached: true, stdio: ["pipe", "ignore", "ignore"] }).on("error", () => {});
    standIn.stdin?.on("error", () => {});
    noteDescendants();
  }
  exited = new Promise((resolve) => {
    const report = (ending) => process.send(ending, resolve);
    try {
      agent = spawn(command, args, { cwd, env: { ...env, [mark]: "1" }, stdio: ["pipe", "inherit", "inherit"] });
      agent.on("error", (error) => report({ errorCode: error.code })).on("exit", (code, signal) => report({ code, signal }));
      if (agent.pid) descendants.add(agent.pid);
      process.stdin.on("error", stop).pipe(agent.stdin.on("error", () => {}), { end: false });
    } catch (error) {
      report({ errorCode: error.code });
    }
  });
  exited.then(stop);
  setInterval(noteDescendants, 1000);
}

for (const event of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(event, stop);
if (left) stop();
else process.once("message", start);
`;
