import { spawn } from "node:child_process";
import { basename, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { type Ending, GUARD_SOURCE, type Launch } from "./guard.js";

/** A process that escaped the guard may hold the agent's output open, so the end of that is not waited for longer. */
const DRAIN_MS = 1000;

export interface AgentProcess {
  readonly input: Writable;
  readonly output: Readable;
  /** Set as soon as the agent has ended. A child of it may still hold its output open, and even answer. */
  readonly ending: Ending | undefined;
  /** Resolves once the agent and all that it started are gone. It never rejects. */
  readonly ended: Promise<Ending>;
  /** Closes the agent's input, and a little later ends whatever is left. */
  stop(): void;
}

/** Runs an agent under its guard. `onErrorOutput` gets what either prints to standard error. */
export function startProcess(launch: Launch, onErrorOutput: (text: string) => void): AgentProcess {
  const guard = spawn(process.execPath, ["-e", GUARD_SOURCE], {
    // In a group of its own, so that Ctrl-C reaches only the host, which then stops its agents in good order.
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "pipe", "pipe", "ipc"],
    env: { ...launch.env, NODE_OPTIONS: undefined, PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: "1" },
  });
  const { stdin: input, stdout: output, stderr } = guard;
  // A guard that is gone is noticed through its exit, so a failure to reach it needs no handling of its own.
  const ignore = () => {};
  guard.on("error", ignore);
  if (!input || !output || !stderr) throw new Error("The host has too many open files to start an agent.");
  input.on("error", ignore);
  stderr.setEncoding("utf8").on("data", onErrorOutput);

  let reported: Ending | undefined;
  const ended = new Promise<Ending>((finish) => {
    guard.on("message", (ending: Ending) => {
      reported ??= ending;
    });
    guard.on("exit", () => {
      if (!reported) killGroup(guard.pid);
      const timer = setTimeout(() => [output, stderr].map((stream) => stream.destroy()), DRAIN_MS);
      guard.on("close", () => clearTimeout(timer));
    });
    guard.on("close", (code, signal) => finish(reported ?? { code, signal }));
  });

  // A relative path must not be looked up in the session's folder, which a client chooses.
  const command = basename(launch.command) === launch.command ? launch.command : resolve(launch.command);
  const send = (message: Launch | "stop") => void (guard.connected && guard.send(message, ignore));
  send({ ...launch, command });
  return {
    input,
    output,
    ended,
    get ending() {
      return reported;
    },
    stop: () => send("stop"),
  };
}

/** For when the guard itself was killed: the agent must be gone before its session is opened again. */
function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, "SIGKILL");
  } catch {
    // The group is empty already.
  }
}
