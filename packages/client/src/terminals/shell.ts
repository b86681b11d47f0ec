import type { HostContext } from "../support/context.js";
import { TypedLines } from "./typed-lines.js";

const MAX_REMEMBERED_SHELLS = 256;

/** What all of a connection's handles on one terminal share, so that their commands take turns and are told apart. */
export interface Shell {
  readonly lines: TypedLines;
  /** Resolves when every `run` so far has settled. */
  lastRun: Promise<unknown>;
  waitingRuns: number;
  waitingBytes: number;
}

/** It outlives the handles, since a line that was typed through one may start after another has been opened. */
export function shellOf(context: HostContext, uri: string): Shell {
  const shells = context.shared(shellOf, () => new Map<string, Shell>());
  const shell = shells.get(uri) ?? {
    lines: new TypedLines(context),
    lastRun: Promise.resolve(),
    waitingRuns: 0,
    waitingBytes: 0,
  };
  // A map keeps the order of insertion, so the first is the one that was opened longest ago.
  shells.delete(uri);
  shells.set(uri, shell);
  const [oldest = uri] = shells.keys();
  if (shells.size > MAX_REMEMBERED_SHELLS) shells.delete(oldest);
  return shell;
}
