import fc from "fast-check";
import { STEPS } from "./steps.js";

export const CLIENTS = 3;

/** The hosts that each half of the seeds plays. */
const HABITS = { spec: ["spec"], vscode: ["vscode", "vscode", "vscode-1.141", "vscode-next"] };

const oneOf = <T>(...weighted: [number, T][]) =>
  fc.constantFrom(...weighted.flatMap(([weight, value]) => Array<T>(weight).fill(value)));

const stepOf = (kind: fc.Arbitrary<string>) =>
  fc.record({
    kind,
    /** If the plan has a favourite at this index, that replaces `kind`. */
    favourite: fc.nat(9),
    client: fc.nat(CLIENTS - 1),
    /** Chooses among the channels, leases or turns that exist when the step is taken. */
    pick: fc.nat(719),
    /** Chooses among the ways of taking the step. */
    variant: fc.nat(719),
    /** All but `now` put the step off, until just before a frame passes or until the client calls a listener. */
    when: oneOf([12, "now"], [2, "toHost"], [3, "toClient"], [3, "nextLink"], [2, "listener"]),
    /** How many such moments to let pass first. */
    skip: fc.nat(7),
    /** What passes before the next step: nothing, a few microtasks, or milliseconds. */
    pause: oneOf<string | number>(
      [6, "nothing"],
      [3, "microtasks"],
      [10, 0],
      [6, 30],
      [5, 400],
      [2, 3_000],
      [1, 20_000],
    ),
  });

const kinds = Object.keys(STEPS);
const anyKind = oneOf(...kinds.map((kind): [number, string] => [STEPS[kind].weight, kind]));

/** All the chance in one run. */
export const plansFor = (family: string) =>
  fc.record({
    habits: fc.constantFrom(...HABITS[family]),
    replayBufferSize: fc.constantFrom(1_000, 1_000, 20, 3),
    pageSize: fc.constantFrom(50, 1, 2),
    chunkDelayMs: fc.constantFrom(0, 20, 300),
    needsToken: fc.boolean(),
    /** Whether frames arrive one to a microtask, rather than in bursts. */
    trickle: fc.boolean(),
    jitter: fc.nat(99),
    /** Runs that lack some kinds of step get further into the rest. */
    without: fc.uniqueArray(fc.constantFrom(...kinds), { maxLength: 10, size: "max" }),
    /** And runs that have much of a few kinds find how those collide. */
    favourites: fc.array(fc.constantFrom(...kinds), { maxLength: 4, size: "max" }),
    opening: fc.array(stepOf(fc.constantFrom("hold", "openSession")), { maxLength: 14, size: "max" }),
    steps: fc.array(stepOf(anyKind), { maxLength: 100, size: "max" }),
  });
