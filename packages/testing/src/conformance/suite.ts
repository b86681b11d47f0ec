import { explain, requirePositive, withDeadline } from "../checks.js";
import { rules, type TransportRule } from "./rules.js";
import { End, type TransportFixture, Trial } from "./trial.js";

export interface TransportConformanceOptions {
  /** Real time allowed for each rule, and again for cleaning up after it. Default 4 s. */
  timeoutMs?: number;
  /** The size of frame that the transport must carry. Default 8 MiB. */
  largeFrameBytes?: number;
  /** Adds the rule "binary frames": any bytes arrive unchanged, as a binary serializer needs. Default false. */
  binaryFrames?: boolean;
}

export interface TransportCheck {
  readonly rule: TransportRule;
  /** Rejects with an error that names the rule and how it was broken. Always settles. */
  readonly run: () => Promise<void>;
}

export type OpenFixture = () => TransportFixture | Promise<TransportFixture>;

/**
 * The rules of `ITransport` as checks for any test runner. Each opens a fixture of its own, and rejects with the rule's
 * name and how it was broken.
 *
 * @example
 * import { test } from "node:test";
 *
 * function testTransport(open: () => TransportFixture) {
 *   for (const { rule, run } of transportConformance(open)) test(rule, run);
 * }
 */
export function transportConformance(
  open: OpenFixture,
  { timeoutMs = 4_000, largeFrameBytes = 8 * 2 ** 20, binaryFrames = false }: TransportConformanceOptions = {},
): TransportCheck[] {
  const options = { timeoutMs, largeFrameBytes };
  requirePositive(options);
  return (Object.keys(rules) as TransportRule[])
    .filter((rule) => binaryFrames || rule !== "binary frames")
    .map((rule) => ({ rule, run: () => check(rule, open, options) }));
}

async function check(
  rule: TransportRule,
  open: OpenFixture,
  { timeoutMs, largeFrameBytes }: { timeoutMs: number; largeFrameBytes: number },
): Promise<void> {
  const trial = new Trial();
  const bounded = <T>(work: Promise<T>) => withDeadline(work, timeoutMs, () => trial.awaiting);
  const opening = (async () => open())();
  const fixture = await bounded(opening).catch((cause) => {
    opening.then((late) => cleanUp(late, timeoutMs)).catch(() => {});
    throw explain(`Could not check the transport rule "${rule}"`, cause);
  });
  try {
    const subject = new End("the transport", fixture.transport, trial);
    const peer = new End("the peer", fixture.peer, trial);
    await bounded(rules[rule]({ subject, peer, trial, largeFrameBytes, sever: () => fixture.sever() }));
  } catch (cause) {
    await cleanUp(fixture, timeoutMs).catch(() => {});
    throw explain(`The transport breaks the rule "${rule}"`, cause);
  }
  await cleanUp(fixture, timeoutMs).catch((cause) => {
    throw explain(`Could not clean up after the transport rule "${rule}"`, cause);
  });
}

/** A faulty `close` is for the rules about closing to report, so only `dispose` can fail this. */
async function cleanUp(fixture: TransportFixture, timeoutMs: number): Promise<void> {
  const closing = Promise.allSettled([fixture.transport, fixture.peer].map(async (end) => end.close()));
  await withDeadline(closing, timeoutMs / 2, () => "close()").catch(() => {});
  await withDeadline(Promise.resolve(fixture.dispose?.()), timeoutMs / 2, () => "dispose()");
}
