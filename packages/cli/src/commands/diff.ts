import {
  AhpError,
  type FileChange,
  type FileEdit,
  type HostConnection,
  openChanges,
  readBytes,
  type SessionHandle,
  unwrap,
} from "@ahp/client";
import { gitPatch, type Side } from "../changes/git-patch.js";
import { styleOfDiffLine } from "../changes/hunks.js";
import type { Context } from "../context.js";
import { ExitCode, Failure } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { revealControls } from "../output/controls.js";
import { painter } from "../output/style.js";
import { count } from "../output/table.js";
import { causeOf, failureOf } from "../problems.js";
import { isInWorktree } from "../sessions/catalogue.js";
import { hasRunningTurn, mayHaveTurns } from "../sessions/chats.js";
import { openNamed } from "../sessions/open.js";
import { displayPath, pathWithin } from "../sessions/paths.js";

export interface DiffOptions extends HostOptions {
  uncommitted?: boolean;
}

export function diff(context: Context, name: string, options: DiffOptions): Promise<void> {
  const { print, signal } = context;
  return withHost(context, options, async (host) => {
    const session = await openNamed(context, host, name);
    const opened = await openChanges(session, { kind: options.uncommitted ? "uncommitted" : "session", signal });
    if (!opened.ok) {
      if (opened.problem.code !== "NotFound") throw failureOf(opened.problem);
      if (!options.uncommitted && !mayHaveTurns(session))
        return print.progress("The session has no turns, so no changes.");
      throw new Failure(
        ExitCode.Unsupported,
        "The host doesn't track changes, at least not these. Run `git diff` in the session's folder.",
      );
    }
    if (hasRunningTurn(session))
      print.progress("A turn is running, so the host may be slow, and the patch incomplete.");
    const read = await opened.value.read({ allowUnreadable: true, signal });
    if (!read.ok && read.problem.code === "Timeout" && hasRunningTurn(session)) {
      throw failureOf(read.problem, { remedy: "Try again when the turn has ended, or raise --timeout." });
    }
    const changes = unwrap(read);
    const edits = new Map(
      opened.value.getSnapshot().state?.files.map(({ edit }) => [(edit.after ?? edit.before)?.uri, edit]),
    );
    const root = rootOf(session);
    let leftOut = 0;
    for (const change of changes) {
      const outcome = await patchOf(context, host, { root, change, edit: edits.get(change.uri) });
      if ("patch" in outcome) printPatch(context, outcome.patch);
      else {
        leftOut++;
        print.warning(`Left out ${displayPath(change.uri)}. ${outcome.obstacle}`);
      }
      await print.drained(signal);
      signal.throwIfAborted();
    }
    if (!changes.length) {
      const caveat = options.uncommitted ? "" : " It can miss a shell command's, which --uncommitted has.";
      print.progress(`The host lists no changes.${caveat}`);
    }
    if (leftOut) throw new Failure(ExitCode.Failed, `The patch lacks ${count(leftOut, "file")}. See to those by hand.`);
  });
}

/** Git takes a patch's paths from the top of the repository, even when the session works further down. */
function rootOf(session: SessionHandle): string {
  const { project, workingDirectories } = session.getSnapshot().state ?? {};
  const folder = workingDirectories?.[0] ?? "file:///";
  return project && !isInWorktree({ project, workingDirectories }) ? project.uri : folder;
}

/** One file's exact patch, or why there can be none. */
async function patchOf(
  context: Context,
  host: HostConnection,
  { root, change, edit }: { root: string; change: FileChange; edit?: FileEdit },
): Promise<{ patch: string } | { obstacle: string }> {
  const [from, to] = [change.previousUri ?? change.uri, change.uri].map((uri) => pathWithin(root, uri));
  if (change.unreadable) return { obstacle: causeOf(change.unreadable) };
  if (!from || !to) return { obstacle: `It is outside ${displayPath(root)}.` };
  if (change.binary && !edit) return { obstacle: "It changed while it was being read." };
  try {
    const [before, after] = change.binary ? await bytesOf(context, host, edit) : [change.before, change.after];
    const patch = gitPatch(sideOf(from, before), sideOf(to, after));
    // With the token hidden, the patch would put *** into the file, or not apply.
    return context.secrets.hideKnown(patch) === patch ? { patch } : { obstacle: "Its patch holds one of your tokens." };
  } catch (error) {
    if (AhpError.is(error) && error.problem.rpc) return { obstacle: causeOf(error.problem) };
    throw error;
  }
}

const bytesOf = ({ signal }: Context, host: HostConnection, edit?: FileEdit) =>
  Promise.all(
    [edit?.before, edit?.after].map(
      async (side) => side && unwrap(await readBytes(host, side.content.uri, { signal })),
    ),
  );

const sideOf = (path: string, content?: Side["content"]): Side | undefined =>
  content === undefined ? undefined : { path, content };

/** A patch must be exact to apply, so its controls are spelt out only for a terminal. */
function printPatch({ io, print }: Context, patch: string): void {
  const paint = painter(io.stdout, io.env);
  const shown = (line: string): string => paint(styleOfDiffLine(line), line.replace(/[^\t]+/g, revealControls));
  print.verbatim("stdout", io.stdout.isTTY ? patch.split("\n").map(shown).join("\n") : patch);
}
