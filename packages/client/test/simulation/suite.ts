import fc from "fast-check";
import { expect, test } from "vitest";
import { pathsFor } from "./paths.js";
import { plansFor } from "./plan.js";
import { simulate } from "./run.js";

const SEEDS = Number(process.env.SIMULATION_SEEDS ?? (import.meta.env.MODE === "exhaustive" ? 10_000 : 300));
const BATCH = 100;
const SHRINK_LIMIT_MS = 30_000;

const familyOf = (seed: number) => (seed % 2 ? "spec" : "vscode");

/** One seed is one plan, whether it is run alone or among others. */
const optionsFor = (seed: number) => ({ seed, numRuns: 1, unbiased: true });

async function faultsOf(plan, hostFor, trace?: string[]) {
  try {
    return await simulate(plan, trace, hostFor);
  } catch (error) {
    return { violations: [`Something threw: ${error.stack}`], reached: [] };
  }
}

/** Shrinks a seed's plan, and tells all that happened in the smallest run that still fails. */
async function explain(seed: number, family: string, hostFor): Promise<string | undefined> {
  const holds = fc.asyncProperty(
    plansFor(family),
    async (plan) => (await faultsOf(plan, hostFor)).violations.length === 0,
  );
  const { counterexample } = await fc.check(holds, { ...optionsFor(seed), interruptAfterTimeLimit: SHRINK_LIMIT_MS });
  if (!counterexample) return undefined;
  const trace: string[] = [];
  const { violations } = await faultsOf(counterexample[0], hostFor, trace);
  return [...trace, "", `Seed ${seed}, shrunk:`, ...violations].join("\n");
}

/**
 * Defines the tests for the half of the seeds that are of this family, or for the seed in `SIMULATION_SEED`. A host of
 * its own plays every seed, and must reach its own `paths`.
 */
export function testSeeds(family: string, { hostFor = undefined, paths = pathsFor(family) } = {}): void {
  const isOurs = (seed: number) => hostFor !== undefined || familyOf(seed) === family;
  const chosen = process.env.SIMULATION_SEED;
  if (chosen) {
    const seed = Number(chosen);
    test.runIf(isOurs(seed))(`seed ${chosen} keeps every invariant`, { timeout: 120_000 }, async () => {
      expect(chosen, "SIMULATION_SEED must be a whole number").toMatch(/^\d+$/);
      const failure = await explain(seed, family, hostFor);
      if (failure) expect.fail(failure);
    });
    return;
  }

  const plans = plansFor(family);
  const reached = new Set();
  for (let first = 1; first <= SEEDS; first += BATCH) {
    test(`seeds ${first} to ${first + BATCH - 1} keep every invariant`, { timeout: 120_000 }, async () => {
      for (let seed = first; seed < first + BATCH; seed++) {
        if (!isOurs(seed)) continue;
        const run = await faultsOf(fc.sample(plans, optionsFor(seed))[0], hostFor);
        for (const path of run.reached) reached.add(path);
        const [violation] = run.violations;
        if (violation) expect.fail(`Seed ${seed}: ${violation}\nReplay it with SIMULATION_SEED=${seed}`);
      }
    });
  }

  test("between them, the seeds have reached every path", () => {
    expect(paths.filter((path) => !reached.has(path))).toEqual([]);
  });
}
