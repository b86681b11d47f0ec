import { SessionStatus, type SessionSummary } from "@ahp/client";
import type { Context } from "../context.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { printList } from "../output/table.js";
import { listSessions } from "../sessions/catalogue.js";

const ACTIVITIES: Record<number, string> = {
  [SessionStatus.Idle]: "idle",
  [SessionStatus.Error]: "error",
  [SessionStatus.InProgress]: "running",
  [SessionStatus.InputNeeded]: "waiting",
};

export function sessions(context: Context, options: HostOptions): Promise<void> {
  const { signal } = context;
  return withHost(context, options, async (host) => {
    const summaries = await listSessions(host, signal);
    const heading = ["SESSION", "AGENT", "STATUS", "MODIFIED", "TITLE"];
    printList(context, summaries, { json: options.json, heading, rowOf, ifEmpty: "The host has no sessions." });
  });
}

const rowOf = ({ resource, provider, status, modifiedAt, title }: SessionSummary) => [
  resource,
  provider,
  ACTIVITIES[status & SessionStatus.ActivityMask] ?? status,
  modifiedAt,
  title,
];
