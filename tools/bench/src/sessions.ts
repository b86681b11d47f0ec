import type { SessionSummary } from "@ahp/abstractions";
import type { Job } from "./jobs.js";
import { NOON, times } from "./scripts.js";

/** How many sessions change, one at a time. */
export const CHANGES = 100;

const timestamp = (offsetMs: number): string => new Date(Date.parse(NOON) + offsetMs).toISOString();
const sessionUri = (host: number, index: number): string => `ahp-session:/${host}-${index}`;

/** Multiplying by an odd number scatters the times, and keeps them distinct. */
export const sessionsOf = (host: number, { size }: Job): SessionSummary[] =>
  times(size, (index) => ({
    resource: sessionUri(host, index),
    provider: "bench",
    title: "Session",
    status: 1,
    createdAt: NOON,
    modifiedAt: timestamp(-(Math.imul(host * size + index, 0x9e3779b1) >>> 0)),
  }));

/** Makes a host's first session the newest of all. */
export const changeOn = (host: number) => ({
  session: sessionUri(host, 0),
  changes: { modifiedAt: timestamp(host + 1) },
});

/** Every session after the changes, unsorted, with its time parsed already. */
export function finalSessions(job: Job): { resource: string; time: number }[] {
  return times(job.hosts ?? 1, (host) =>
    sessionsOf(host, job).map(({ resource, modifiedAt }, index) => ({
      resource,
      time: Date.parse(index === 0 && host < CHANGES ? changeOn(host).changes.modifiedAt : modifiedAt),
    })),
  ).flat();
}

export const newestFirst = <T extends { time: number }>(rows: T[]): T[] => rows.toSorted((a, b) => b.time - a.time);
export const orderOf = (rows: readonly { resource: string }[]): string => rows.map((row) => row.resource).join();
