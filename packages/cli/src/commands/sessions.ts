import { SessionStatus, type SessionSummary } from "@ahp/client";
import type { Context } from "../context.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { clipped, printList, table } from "../output/table.js";
import { listSessions, shortIdOfSession } from "../sessions/catalogue.js";

const ACTIVITIES: Record<number, string> = {
  [SessionStatus.Idle]: "idle",
  [SessionStatus.Error]: "error",
  [SessionStatus.InProgress]: "running",
  [SessionStatus.InputNeeded]: "waiting",
};

const HEADING = ["SESSION", "AGENT", "STATUS", "MODIFIED", "TITLE"];

export function sessions(context: Context, options: HostOptions): Promise<void> {
  const { io, print, signal } = context;
  return withHost(context, options, async (host) => {
    const summaries = await listSessions(host, signal);
    const columns = (io.stdout.isTTY && !options.json && io.stdout.columns) || Infinity;
    if (table(summaries.map(rowOf)).some((line) => line.length > columns)) {
      for (const line of table([HEADING, ...summaries.map(shortRowOf)])) print.line(clipped(context, line, columns));
    } else
      printList(context, summaries, {
        json: options.json,
        heading: HEADING,
        rowOf,
        ifEmpty: "The host has no sessions.",
      });
  });
}

const rowOf = ({ resource, provider, status, modifiedAt, title }: SessionSummary) => [
  resource,
  provider,
  ACTIVITIES[status & SessionStatus.ActivityMask] ?? status,
  modifiedAt,
  title,
];

/** For a narrow terminal. Swedish writes a time as 2026-01-31 14:05. */
function shortRowOf(summary: SessionSummary) {
  const time = new Date(summary.modifiedAt).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  return rowOf({ ...summary, resource: shortIdOfSession(summary.resource), modifiedAt: time });
}
