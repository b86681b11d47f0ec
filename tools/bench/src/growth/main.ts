import { strictEqual } from "node:assert";
import { unwrap } from "@ahp/client";
import { cpuMs } from "../contenders/measure.js";
import { times } from "../scripts.js";
import { type GrowthRow, growthRows } from "./rows.js";
import { ScriptedHost } from "./scripted-host.js";

/** Milliseconds of CPU time for one job of the row's size, and for one of ten times that. */
export interface Pair {
  readonly small: number;
  readonly large: number;
}

export interface GrowthRun {
  readonly work: Pair;
  readonly copies?: Pair;
}

/** A job that is quicker than this is repeated, since a single collection could double its time. */
const LEAST_MS = 150;

async function prepare({ workload }: GrowthRow, size: number) {
  const host = new ScriptedHost();
  unwrap(await host.client.ready());
  return { host, job: workload(host, size) };
}

async function audit(row: GrowthRow, size: number): Promise<void> {
  const { host, job } = await prepare(row, size);
  const compare = await host.audit();
  await job();
  await host.drained();
  compare();
  await host.client.close();
}

/** The mean cost of `count` jobs, each on a connection of its own. */
async function timeJobs(row: GrowthRow, size: number, count: number): Promise<number> {
  const prepared = await Promise.all(times(count, () => prepare(row, size)));
  const cost = await cpuMs(async () => {
    for (const { job } of prepared) await job();
  });
  for (const { host } of prepared) await host.client.close();
  return cost / count;
}

/** The mean cost of the copies alone, of plain arrays as long as the job's lists. */
async function timeCopies({ copies }: GrowthRow, size: number, count: number): Promise<number> {
  const { changing = 0, whole = 0 } = copies ?? {};
  const list = times(size, (index) => ({ index }));
  let copied = 0;
  const cost = await cpuMs(() => {
    for (let job = 0; job < count; job++) {
      for (let length = 1; length <= size; length++) {
        for (let copy = 0; copy < changing + whole; copy++)
          copied += list.slice(0, copy < whole ? size : length).length;
      }
    }
  });
  strictEqual(copied, count * size * (whole * size + (changing * (size + 1)) / 2));
  return cost / count;
}

/** Both sizes take in the same number of items, so both leave the collector as much to do. */
async function atBothSizes(time: typeof timeJobs, row: GrowthRow, count: number): Promise<Pair> {
  return { small: await time(row, row.size, count * 10), large: await time(row, row.size * 10, count) };
}

async function measure(row: GrowthRow, rounds: number): Promise<GrowthRun[]> {
  // The audits also warm the code up. Cold code would make the small job dear, and so hide growth.
  for (const size of [row.size, row.size * 10]) await audit(row, size);
  let jobMs = 0;
  for (let warmUpMs = 0; warmUpMs < LEAST_MS * 2; warmUpMs += jobMs * 3) jobMs = await timeJobs(row, row.size, 3);
  const count = Math.ceil(LEAST_MS / (jobMs * 10));
  const runs: GrowthRun[] = [];
  while (runs.length < rounds) {
    const work = await atBothSizes(timeJobs, row, count);
    runs.push({ work, copies: row.copies && (await atBothSizes(timeCopies, row, count)) });
  }
  return runs;
}

const [name = "", rounds] = process.argv.slice(2);
const row = growthRows[name];
if (!row) throw new Error(`There is no row named ${name}.`);
process.on("disconnect", () => process.exit(1));
process.send?.(await measure(row, Number(rounds)), () => process.exit());
