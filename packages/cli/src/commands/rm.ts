import { inPlaceConfig, openChanges, openSession, type SessionHandle, type SessionState, unwrap } from "@ahp/client";
import type { Context } from "../context.js";
import { ExitCode, Failure, usage } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { count } from "../output/table.js";
import { causeOf, failureOf } from "../problems.js";
import { keyboardFor } from "../requests/keyboard.js";
import { parseYesOrNo } from "../requests/questions.js";
import { isInWorktree, sessionNamed } from "../sessions/catalogue.js";
import { hasRunningTurn } from "../sessions/chats.js";
import { displayPath } from "../sessions/paths.js";

export interface RmOptions extends HostOptions {
  yes?: boolean;
}

/** Nothing is removed until every name has been found, and all that would go has been said. */
export function rm(context: Context, names: readonly string[], options: RmOptions): Promise<void> {
  const { print, signal } = context;
  return withHost(context, options, async (host) => {
    const uris = new Set<string>();
    for (const name of names) uris.add(await sessionNamed(context, host, name));
    for (const uri of uris) {
      const opened = await openSession(host, uri, { signal });
      if (opened.ok) await describe(context, opened.value);
      else if (signal.aborted || opened.problem.code === "NotFound") throw failureOf(opened.problem);
      // A broken session must stay removable.
      else print.warning(`Can't tell what would go with ${uri}. ${causeOf(opened.problem)}`);
    }
    if (!options.yes) await confirm(context, uris.size);
    for (const uri of uris) {
      unwrap(await host.request("disposeSession", { channel: uri }, { signal }));
      print.progress(`Removed ${uri}.`);
    }
  });
}

function hasOwnWorktree(state: SessionState): boolean {
  const { schema, values } = state.config ?? {};
  const inPlace = Object.entries(inPlaceConfig(schema));
  return isInWorktree(state) || inPlace.some(([key, value]) => (values?.[key] ?? value) !== value);
}

async function describe({ print, signal }: Context, session: SessionHandle): Promise<void> {
  const { state } = session.getSnapshot();
  print.progress(`${session.uri}  ${state?.title ?? ""}`);
  if (hasRunningTurn(session)) print.warning("Its running turn would be stopped.");
  if (!state || !hasOwnWorktree(state)) return;
  const worktree = `Its worktree ${displayPath(state.workingDirectories?.[0] ?? "")} goes with it`;
  const changes = await openChanges(session, { kind: "uncommitted", signal });
  const settled = changes.ok ? await changes.value.settled({ signal }) : changes;
  if (!settled.ok) print.warning(`${worktree}, and so does any uncommitted work. ${causeOf(settled.problem)}`);
  else if (!settled.value.files.length) print.progress(`${worktree}. The host lists nothing uncommitted there.`);
  else {
    const files = count(settled.value.files.length, "file");
    print.warning(`${worktree}, and so does uncommitted work in ${files}. \`ahp diff --uncommitted\` can save that.`);
  }
}

async function confirm(context: Context, amount: number): Promise<void> {
  const keyboard = keyboardFor(context);
  if (!keyboard) throw usage("Nothing was removed, as there is no terminal to ask on. Pass --yes.");
  try {
    await keyboard.discardTyped(context.signal);
    const line = await keyboard.ask(`Remove ${count(amount, "session")}? [y/N]`, context.signal);
    if (!parseYesOrNo(line ?? "")) throw new Failure(ExitCode.Failed, "Nothing was removed.");
  } finally {
    keyboard.close();
  }
}
