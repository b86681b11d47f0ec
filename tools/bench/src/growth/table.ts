import { runChild } from "../processes.js";
import { median, milliseconds, printHead, printLine, spread, verdict } from "../report.js";
import type { GrowthRun } from "./main.js";
import { GROWTH_TARGET, type GrowthRow } from "./rows.js";

const judged = (ratios: number[]): string => verdict(spread(ratios), median(ratios) > GROWTH_TARGET);

function copyCells(runs: GrowthRun[]): string[] {
  const copied = runs.flatMap(({ work, copies }) => (copies ? [{ work, copies }] : []));
  if (!copied.length) return ["", ""];
  return [
    milliseconds(median(copied.map(({ copies }) => copies.large))),
    spread(copied.map(({ work, copies }) => (work.large - copies.large) / (work.small - copies.small))),
  ];
}

/** Prints each row's CPU time at ten times its size, over that at its size. */
export async function printGrowth(rows: [string, GrowthRow][], rounds: number, profile?: string): Promise<void> {
  printHead("Growth", "Sizes", "Target", "Ratio", "CPU time at 10×", "Its copies alone", "Ratio without them");
  for (const [name, { title, size }] of rows) {
    const profiling = profile ? ["--cpu-prof", `--cpu-prof-dir=${profile}`, `--cpu-prof-name=${name}.cpuprofile`] : [];
    const runs = await runChild<GrowthRun[]>("growth", [name, `${rounds}`], profiling);
    printLine(
      title,
      [size, size * 10].map((count) => count.toLocaleString("en-US")).join(" → "),
      `≤ ${GROWTH_TARGET}×`,
      judged(runs.map(({ work }) => work.large / work.small)),
      milliseconds(median(runs.map(({ work }) => work.large))),
      ...copyCells(runs),
    );
  }
}
