import type { SessionStore, StoreChange } from "@ahp/host";
import { explain, requirePositive, withDeadline } from "../checks.js";
import { rules, type StoreRule } from "./rules.js";
import { Trial } from "./trial.js";

/** A new, empty place for sessions, such as a file or a database. */
export interface StoreFixture {
  /** Opens a store on that place. It is called again, once the last store has closed, to see what was kept. */
  open(): SessionStore | Promise<SessionStore>;
  /** Removes the place. Called once, after the store was told to close. */
  dispose?(): unknown;
}

export interface StoreConformanceOptions {
  /** Real time allowed for each rule, and again for cleaning up after it. Default 4 s. */
  timeoutMs?: number;
  /** The length of text that the store must keep in one turn or value. Default 8 MiB. */
  largeTextBytes?: number;
  /** A change that this store is sure to refuse. Without one, the rule "failed write" is left out. */
  refusedChange?: StoreChange;
}

export interface StoreCheck {
  readonly rule: StoreRule;
  /** Rejects with an error that names the rule and how it was broken. Always settles. */
  readonly run: () => Promise<void>;
}

export type CreateFixture = () => StoreFixture | Promise<StoreFixture>;
type Settings = StoreConformanceOptions & { timeoutMs: number; largeTextBytes: number };

/**
 * The rules of `SessionStore` as checks for any test runner. Each makes a fixture of its own, and rejects with the rule's
 * name and how it was broken. They cannot crash the store's process, so whether a finished write survives that is for
 * the store's own tests.
 *
 * @example
 * import { test } from "node:test";
 *
 * function fixture() {
 *   const store = memoryStore();
 *   return { open: () => store };
 * }
 * for (const { rule, run } of storeConformance(fixture)) test(rule, run);
 */
export function storeConformance(
  create: CreateFixture,
  { timeoutMs = 4_000, largeTextBytes = 8 * 2 ** 20, refusedChange }: StoreConformanceOptions = {},
): StoreCheck[] {
  requirePositive({ timeoutMs, largeTextBytes });
  return (Object.keys(rules) as StoreRule[])
    .filter((rule) => rule !== "failed write" || refusedChange)
    .map((rule) => ({ rule, run: () => check(rule, create, { timeoutMs, largeTextBytes, refusedChange }) }));
}

async function check(rule: StoreRule, create: CreateFixture, settings: Settings): Promise<void> {
  const { timeoutMs } = settings;
  const creating = (async () => create())();
  const fixture = await withDeadline(creating, timeoutMs, () => "the fixture").catch((cause) => {
    creating.then((late) => late.dispose?.()).catch(() => {});
    throw explain(`Could not check the store rule "${rule}"`, cause);
  });
  const trial = new Trial(() => fixture.open());
  const cleanUp = async () => {
    // A faulty `close` is for the rules about closing to report, so only `dispose` can fail this.
    await withDeadline(trial.abandon(), timeoutMs / 2, () => "close()").catch(() => {});
    await withDeadline(Promise.resolve(fixture.dispose?.()), timeoutMs / 2, () => "dispose()");
  };
  try {
    await withDeadline(rules[rule](trial, settings), timeoutMs, () => trial.awaiting);
  } catch (cause) {
    await cleanUp().catch(() => {});
    throw explain(`The store breaks the rule "${rule}"`, cause);
  }
  await cleanUp().catch((cause) => {
    throw explain(`Could not clean up after the store rule "${rule}"`, cause);
  });
}
