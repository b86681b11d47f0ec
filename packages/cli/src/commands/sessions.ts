import { AhpError, type HostConnection, problem, SessionStatus, type SessionSummary, unwrap } from "@ahp/client";
import type { Context } from "../context.js";
import { type HostOptions, withHost } from "../host/with-host.js";

const ACTIVITIES: Record<number, string> = {
  [SessionStatus.Idle]: "idle",
  [SessionStatus.Error]: "error",
  [SessionStatus.InProgress]: "running",
  [SessionStatus.InputNeeded]: "waiting",
};

export function sessions(context: Context, options: HostOptions): Promise<void> {
  const { print, signal } = context;
  return withHost(context, options, async (host) => {
    const summaries = await listAll(host, signal);
    if (options.json) for (const summary of summaries) print.json(summary);
    else if (summaries.length) for (const line of table(summaries)) print.line(line);
    else print.progress("The host has no sessions.");
  });
}

/** `host.sessions` would retry a failed listing for ever, where a command has to report it. */
async function listAll(host: HostConnection, signal: AbortSignal): Promise<SessionSummary[]> {
  const summaries = new Map<string, SessionSummary>();
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    cursors.add(cursor);
    const page = unwrap(await host.request("listSessions", { cursor }, { signal }));
    for (const summary of page.items) summaries.set(summary.resource, summary);
    cursor = page.nextCursor;
    if (cursor && cursors.has(cursor)) {
      throw new AhpError(problem("ProtocolViolation", "The host sent the same listSessions cursor twice."));
    }
  } while (cursor);
  const timeOf = ({ modifiedAt }: SessionSummary): number => Date.parse(modifiedAt) || 0;
  return [...summaries.values()].sort((a, b) => timeOf(b) - timeOf(a));
}

/** The title comes last, since its width on a screen can't be told from its length. */
function table(summaries: readonly SessionSummary[]): string[] {
  const heading = ["SESSION", "AGENT", "STATUS", "MODIFIED", "TITLE"];
  const rows = [
    heading,
    ...summaries.map(({ resource, provider, status, modifiedAt, title }) =>
      [resource, provider, ACTIVITIES[status & SessionStatus.ActivityMask] ?? status, modifiedAt, title].map(String),
    ),
  ];
  const widths = heading.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
