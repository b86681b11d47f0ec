import {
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
import { openNamed } from "../sessions/open.js";
import { displayPath, pathWithin } from "../sessions/paths.js";

export interface DiffOptions extends HostOptions {
  uncommitted?: boolean;
}

const NO_CHANGES = "There are no changes.";

export function diff(context: Context, name: string, options: DiffOptions): Promise<void> {
  const { print, signal } = context;
  return withHost(context, options, async (host) => {
    const session = await openNamed(context, host, name);
    const opened = await openChanges(session, { kind: options.uncommitted ? "uncommitted" : "session", signal });
    if (!opened.ok) {
      if (opened.problem.code !== "NotFound") throw failureOf(opened.problem);
      if (!options.uncommitted && !session.chat.getSnapshot().state?.turns.length) return print.progress(NO_CHANGES);
      throw new Failure(
        ExitCode.Unsupported,
        "The host doesn't track those changes. Run `git diff` in the session's folder.",
      );
    }
    const changes = unwrap(await opened.value.read({ allowUnreadable: true, signal }));
    const edits = new Map(
      opened.value.getSnapshot().state?.files.map(({ edit }) => [(edit.after ?? edit.before)?.uri, edit]),
    );
    const root = rootOf(session);
    let leftOut = 0;
    for (const change of changes) {
      const [from, to] = [change.previousUri ?? change.uri, change.uri].map((uri) => pathWithin(root, uri));
      if (from && to && !change.unreadable) {
        const [before, after] = change.binary ? await bytesOf(context, host, edits.get(change.uri)) : textsOf(change);
        printPatch(context, gitPatch(sideOf(from, before), sideOf(to, after)), to);
        await print.drained(signal);
      } else {
        leftOut++;
        const why = change.unreadable ? causeOf(change.unreadable) : `It is outside ${displayPath(root)}.`;
        print.warning(`Left out ${displayPath(change.uri)}. ${why}`);
      }
    }
    if (!changes.length) print.progress(NO_CHANGES);
    if (leftOut) throw new Failure(ExitCode.Failed, `The patch lacks ${count(leftOut, "file")}. See to those by hand.`);
  });
}

/** Git takes a patch's paths from the top of the repository, even when the session works further down. */
function rootOf(session: SessionHandle): string {
  const { project, workingDirectories } = session.getSnapshot().state ?? {};
  const folder = workingDirectories?.[0] ?? "file:///";
  return project && !isInWorktree({ project, workingDirectories }) ? project.uri : folder;
}

const textsOf = ({ before, after }: FileChange) => [before, after];

const bytesOf = ({ signal }: Context, host: HostConnection, edit?: FileEdit) =>
  Promise.all(
    [edit?.before, edit?.after].map(
      async (side) => side && unwrap(await readBytes(host, side.content.uri, { signal })),
    ),
  );

const sideOf = (path: string, content?: Side["content"]): Side | undefined =>
  content === undefined ? undefined : { path, content };

/** A patch must be exact to apply, so its controls are spelt out only for a terminal. */
function printPatch({ io, print, secrets }: Context, exact: string, path: string): void {
  const patch = secrets.hideKnown(exact);
  if (patch !== exact) print.warning(`${path} holds one of your tokens, which the patch has as ***.`);
  const paint = painter(io.stdout, io.env);
  const shown = (line: string): string => paint(styleOfDiffLine(line), line.replace(/[^\t]+/g, revealControls));
  print.verbatim("stdout", io.stdout.isTTY ? patch.split("\n").map(shown).join("\n") : patch);
}
