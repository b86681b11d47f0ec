import { type HostConnection, type SessionSummary, unwrap } from "@ahp/client";
import type { Context } from "../context.js";
import { ExitCode, Failure, usage } from "../failure.js";
import { table } from "../output/table.js";
import { pagingGuard } from "./paging.js";
import { pathWithin } from "./paths.js";

const SCHEME = /^[a-z][a-z\d+.-]*:\/*/i;

/** What follows the scheme in a session's URI. */
const idOf = (uri: string): string => `${uri}`.replace(SCHEME, "");

/** Enough of a session's id to name it by. Only a UUID is cut, since other ids often begin alike. */
export const shortIdOfSession = (uri: string): string => idOf(uri).replace(/^([\da-f]{8})-[\da-f-]{27}$/i, "$1");

/** Latest first. `host.sessions` would retry a failed listing for ever, where a command has to report it. */
export async function listSessions(host: HostConnection, signal: AbortSignal): Promise<SessionSummary[]> {
  const summaries = new Map<string, SessionSummary>();
  const check = pagingGuard("listSessions");
  let cursor: string | undefined;
  do {
    const page = unwrap(await host.request("listSessions", { cursor }, { signal }));
    for (const summary of page.items) summaries.set(summary.resource, summary);
    cursor = page.nextCursor;
    if (cursor) check(cursor, summaries.size);
  } while (cursor);
  const timeOf = ({ modifiedAt }: SessionSummary): number => Date.parse(modifiedAt) || 0;
  return [...summaries.values()].sort((a, b) => timeOf(b) - timeOf(a));
}

/** The URI of the session that a URI, an id or the start of just one id names. */
export async function sessionNamed({ print, signal }: Context, host: HostConnection, name: string): Promise<string> {
  if (SCHEME.test(name)) return name;
  // An unset shell variable must not name a host's only session.
  if (!name.trim()) throw usage("The session's name is empty. Give its URI, or the start of its id.");
  const begun = (await listSessions(host, signal)).filter(({ resource }) => idOf(resource).startsWith(name));
  const exact = begun.filter(({ resource }) => idOf(resource) === name);
  const matches = exact.length ? exact : begun;
  const [first] = matches;
  if (!first) throw new Failure(ExitCode.NotFound, `No session's id starts with ${name}. \`ahp sessions\` lists them.`);
  if (matches.length === 1) return first.resource;
  for (const line of table(matches.map(({ resource, title }) => [resource, title]))) print.progress(line);
  throw usage(`${name} matches the ${matches.length} sessions above. Give more of the id.`);
}

/** A session that works outside its project is in a worktree of it. */
export function isInWorktree({ project, workingDirectories }: Pick<SessionSummary, "project" | "workingDirectories">) {
  const folder = workingDirectories?.[0];
  return !!project && !!folder && pathWithin(project.uri, folder) === undefined;
}

/** The URI of the session that last changed, of those that were started in a folder. */
export async function latestSessionIn(
  { signal }: Context,
  host: HostConnection,
  folder: string | undefined,
  provider: string | undefined,
): Promise<string> {
  if (folder === undefined) throw usage("The host is on another machine, so --continue needs its folder in --cwd.");
  const latest = (await listSessions(host, signal)).find((summary) => {
    const folders = [...(summary.workingDirectories ?? []), isInWorktree(summary) && summary.project?.uri];
    return (
      (provider ?? summary.provider) === summary.provider &&
      folders.some((uri) => uri && pathWithin(folder, uri) === "")
    );
  });
  if (latest) return latest.resource;
  throw new Failure(ExitCode.NotFound, `No session works in ${folder}. Leave out --continue to start one.`);
}
