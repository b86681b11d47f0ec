import type { HostContext } from "../support/context.js";
import { keepLatest } from "../support/keep-latest.js";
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
  // Put in afresh, so that the one opened longest ago is the first to go.
  shells.delete(uri);
  shells.set(uri, shell);
  keepLatest(shells, MAX_REMEMBERED_SHELLS);
  return shell;
}
