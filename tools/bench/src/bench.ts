import { availableParallelism, cpus, type } from "node:os";
import { parseArgs } from "node:util";
import { bundles, kilobytes, weigh } from "./bundles.js";
import type { ContenderName } from "./contenders/main.js";
import { growthRows } from "./growth/rows.js";
import { printGrowth } from "./growth/table.js";
import type { Job, Run } from "./jobs.js";
import { compileChildren, type Host, withHost } from "./processes.js";
import { median, milliseconds, printHead, printLine, spread, verdict } from "./report.js";
import { type Comparison, HEAP_BUDGET_BYTES, heapJob, type LimitRow, limitRows, type Row, rows } from "./rows.js";
import { servingRows } from "./serving/rows.js";
import { printFreshStart, printStarts } from "./startup.js";

const TIMEOUT_SLACK_MS = 1_000;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "5" },
    "large-rounds": { type: "string", default: "1" },
    "growth-rounds": { type: "string", default: "3" },
    profile: { type: "string" },
  },
});
const names = [
  ...rows.map((row) => row.name),
  "heap",
  "size",
  "limits",
  "growth",
  ...Object.keys(growthRows),
  "startup",
  "fresh-clone",
  "host",
  ...Object.keys(servingRows),
];
const rounds = Number(flags.rounds);
const largeRounds = Number(flags["large-rounds"]);
const growthRounds = Number(flags["growth-rounds"]);
const isCount = (value: number, least: number): boolean => Number.isInteger(value) && value >= least;
if (
  positionals.some((name) => !names.includes(name)) ||
  !isCount(rounds, 1) ||
  !isCount(growthRounds, 1) ||
  !isCount(largeRounds, 0)
) {
  console.error("Usage: pnpm bench [row...] [--rounds 5] [--large-rounds 1] [--growth-rounds 3] [--profile FOLDER]");
  console.error(`Rows: ${names.join(", ")}`);
  process.exit(2);
}

const wanted = (name: string): boolean => !positionals.length || positionals.includes(name);
const tenfold = (job: Job): Job => ({ ...job, size: job.size * 10 });

async function runChecked(host: Host, name: ContenderName): Promise<Run> {
  const profiling = ["--cpu-prof", `--cpu-prof-dir=${flags.profile}`, `--cpu-prof-name=${name}.cpuprofile`];
  const run = await host.run(name, flags.profile ? profiling : []);
  if (run.outcome !== host.expected) throw new Error(`${name} ended in the wrong state.`);
  return run;
}

type Round = Map<ContenderName, Run>;

/** Each round runs every contender once, in the reverse order of the round before. */
async function race({ comparisons }: Row, job: Job, count: number): Promise<Round[]> {
  if (!count) return [];
  const order = [...new Set(comparisons.flatMap(({ base, ours }) => [base, ours]))];
  return withHost(job, async (host) => {
    const results: Round[] = [];
    for (; results.length < count; order.reverse()) {
      const round: Round = new Map();
      for (const name of order) round.set(name, await runChecked(host, name));
      results.push(round);
    }
    return results;
  });
}

function printComparison({ title, ours, base, target }: Comparison, small: Round[], large: Round[]): void {
  const cost = (round: Round, name: ContenderName): number => round.get(name)?.cost ?? Number.NaN;
  const ratios = (results: Round[]) => results.map((round) => cost(round, ours) / cost(round, base));
  const time = (results: Round[]) => milliseconds(median(results.map((round) => cost(round, ours))));
  const note = small[0]?.get(ours)?.note;
  printLine(
    note ? `${title}; ${note}` : title,
    target ? `≤ ${target}×` : "",
    verdict(spread(ratios(small)), median(ratios(small)) > (target ?? Infinity)),
    time(small),
    ...(large.length ? [spread(ratios(large)), time(large)] : ["", ""]),
  );
}

async function printHeap(job: Job): Promise<void> {
  const { cost } = await withHost(job, (host) => runChecked(host, "multihost.multiHostHeap"));
  printLine(
    `Heap growth over ${job.size.toLocaleString("en-US")} actions that add no state, through \`MultiHostClient\``,
    `< ${HEAP_BUDGET_BYTES / 1e6} MB`,
    verdict(`${(cost / 1e6).toFixed(2)} MB`, cost >= HEAP_BUDGET_BYTES),
  );
}

async function passLimit({ title, contender, expected, job, waitsMs }: LimitRow): Promise<string[]> {
  const { outcome, cost, note } = await withHost(job ?? { work: "deltas", size: 0 }, (host) =>
    host.run(contender, ["--max-old-space-size=512"]),
  );
  if (outcome !== expected) throw new Error(`${title}: expected ${expected}, got ${outcome}.`);
  // A connection that failed for another reason could give the same outcome, but not at the same time.
  const isMistimed = waitsMs !== undefined && Math.abs(cost - waitsMs) > TIMEOUT_SLACK_MS;
  const after = verdict(milliseconds(cost), isMistimed);
  return [title, /^[A-Z]/.test(outcome) ? `\`${outcome}\`` : outcome, after, note ?? ""];
}

async function passBusyLimits(): Promise<string[][]> {
  const lines = [];
  for (const row of limitRows) if (!row.waitsMs) lines.push(await passLimit(row));
  return lines;
}

await compileChildren();
console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, ${type()}, Node ${process.versions.node}.`,
  `${rounds} rounds, and ${largeRounds} at ten times the size.`,
);

const races = rows.filter((row) => wanted(row.name));
if (races.length) printHead("Work", "Target", "Ratio", "Our CPU time", "Ratio at 10×", "Our CPU time at 10×");
for (const row of races) {
  const small = await race(row, row.job, rounds);
  const large = row.large === false ? [] : await race(row, row.large ?? tenfold(row.job), largeRounds);
  for (const comparison of row.comparisons) printComparison(comparison, small, large);
}

const growing = Object.entries(growthRows).filter(([name]) => wanted(name) || wanted("growth"));
if (growing.length) await printGrowth(growing, growthRounds, flags.profile);

// This installs the whole workspace many times, so it runs only when it is named.
const wantsFreshClone = positionals.includes("fresh-clone");
if (wanted("startup") || wantsFreshClone) printHead("Start-up", "Target", "Ratio", "Our time", "The base's time");
if (wanted("startup")) await printStarts(rounds);
if (wantsFreshClone) await printFreshStart(rounds);

if (wanted("heap") || wanted("size")) printHead("Memory and size", "Target", "Measured");
if (wanted("heap")) for (const job of largeRounds ? [heapJob, tenfold(heapJob)] : [heapJob]) await printHeap(job);
for (const bundle of wanted("size") ? bundles : []) {
  const { bytes } = await weigh(bundle);
  const { name, targetBytes } = bundle;
  const target = targetBytes ? `≤ ${targetBytes / 1000} kB` : "";
  printLine(name, target, verdict(kilobytes(bytes), bytes > (targetBytes ?? Infinity)));
}

if (wanted("limits")) {
  const waiting = Promise.all(limitRows.filter((row) => row.waitsMs).map(passLimit));
  const lines = await Promise.all([passBusyLimits(), waiting]);
  printHead("Limit passed", "Outcome", "After", "Peak resident memory");
  for (const cells of lines.flat()) printLine(...cells);
}

const serving = Object.entries(servingRows).filter(([name]) => wanted(name) || wanted("host"));
if (serving.length) printHead("Work for `@ahp/host` on SQLite", "Target", "Measured", "The host's cost");
for (const [, measure] of serving) await measure({ rounds, profile: flags.profile });
