import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterAll, onTestFinished } from "vitest";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Bundles a program of this folder into one file, which plain Node starts far sooner than it would the source. */
export async function compile(name) {
  // Inside this package, so that the bundle finds libsql.
  const cache = here("../../node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "program-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const outfile = join(folder, "main.mjs");
  await build({
    entryPoints: [here(name)],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["libsql"],
    tsconfig: here("../../../../tsconfig.json"),
    banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
  });
  return outfile;
}

/** Starts a program that talks over Node's message channel. It is killed when the current test ends. */
export function start(command, ...args) {
  const child = spawn(command, args, { stdio: ["ignore", "inherit", "inherit", "ipc"] });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    const [code, signal] = await exited;
    return signal ?? code;
  };
  onTestFinished(kill);
  return {
    pid: child.pid,
    /** Gives what ended the program: the signal, or its exit code if it had already ended. */
    kill,
    /** Sends a message, and gives the answer. */
    async ask(message) {
      child.send(message);
      const ended = exited.then(([code, signal]) => Promise.reject(new Error(`The program ended: ${signal ?? code}`)));
      return (await Promise.race([once(child, "message"), ended]))[0];
    },
  };
}
