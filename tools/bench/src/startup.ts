import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { median, milliseconds, printLine, spread, verdict } from "./report.js";

/** A start is over so soon that it takes many to get a steady median. */
const STARTS_PER_ROUND = 6;
const TIMEOUT_MS = 900_000;

const benchFolder = fileURLToPath(new URL("..", import.meta.url));
const repository = join(benchFolder, "../..");
// With no address in its environment, the command uses its built-in host.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("AHP_")));

/** Runs something once, and gives the milliseconds on the clock. */
type Start = () => Promise<number>;

/** Throws unless the program succeeds, and prints what is expected. */
async function timeProgram(program: string, args: string[], cwd: string, expected = /^/): Promise<number> {
  const before = performance.now();
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, timeout: TIMEOUT_MS });
  const elapsedMs = performance.now() - before;
  if (!expected.test(stdout)) throw new Error(`${program} ${args.join(" ")} did not print ${expected}.`);
  return elapsedMs;
}

const node =
  (args: string[], expected?: RegExp): Start =>
  () =>
    timeProgram(process.execPath, args, benchFolder, expected);

const importing = (name: string): Start => node(["--input-type=module", "--eval", `import "${name}";`]);

const inFreshClone =
  (command: string, expected?: RegExp): Start =>
  async () => {
    const folder = await mkdtemp(join(tmpdir(), "ahp-bench-"));
    try {
      await timeProgram("git", ["clone", "--quiet", repository, "."], folder);
      return await timeProgram("sh", ["-c", command], folder, expected);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };

async function compare(title: string, target: number, ours: Start, base: Start, count: number): Promise<void> {
  // This fills the caches, which would otherwise be cold for whichever came first.
  await ours();
  await base();
  const pairs: { ours: number; base: number }[] = [];
  while (pairs.length < count) {
    pairs.push(
      pairs.length % 2 ? { ours: await ours(), base: await base() } : { base: await base(), ours: await ours() },
    );
  }
  const ratios = pairs.map((pair) => pair.ours / pair.base);
  printLine(
    title,
    `≤ ${target}×`,
    verdict(spread(ratios), median(ratios) > target),
    milliseconds(median(pairs.map((pair) => pair.ours))),
    milliseconds(median(pairs.map((pair) => pair.base))),
  );
}

export async function printStarts(rounds: number): Promise<void> {
  const count = rounds * STARTS_PER_ROUND;
  const help = node([join(repository, "packages/cli/dist/bin.js"), "--help"], /Usage/);
  await compare(
    "A process that imports `@ahp/client`, over one that imports `ws`",
    1,
    importing("@ahp/client"),
    importing("ws"),
    count,
  );
  await compare("`ahp --help`, over bare Node", 2, help, node(["--eval", ""]), count);
}

/** The clones are of the last commit. The install is the first command of the `start` script. */
export async function printFreshStart(rounds: number): Promise<void> {
  const { scripts } = JSON.parse(await readFile(join(repository, "package.json"), "utf8"));
  const install = /^(.+ install) && /.exec(scripts.start)?.[1];
  if (!install) throw new Error("The start script no longer begins with an install.");
  const start = inFreshClone("npm start --silent", /You said: Say hello/);
  await compare("`npm start` on a fresh clone, over its install alone", 1.5, start, inFreshClone(install), rounds);
}
