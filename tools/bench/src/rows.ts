import type { ContenderName } from "./contenders/main.js";
import type { Job } from "./jobs.js";

/** A line of the table: the cost of `ours` over that of `base`. */
export interface Comparison {
  readonly title: string;
  readonly ours: ContenderName;
  readonly base: ContenderName;
  readonly target?: number;
}

/** Comparisons on one job. They share a host, and the runs of any contender that they have in common. */
export interface Row {
  readonly name: string;
  readonly job: Job;
  /** The job at ten times the size, where that is not ten times its `size`; `false` if it is not measured. */
  readonly large?: Job | false;
  readonly comparisons: readonly Comparison[];
}

const stream = (title: string, target?: number, ours: ContenderName = "sdk.channelStream"): Comparison => ({
  title,
  ours,
  base: "floor.floorStream",
  target,
});

const requests = (title: string): Comparison[] => [
  { title: `${title}, \`AhpClient\``, ours: "sdk.clientRequests", base: "floor.floorRequests", target: 1.15 },
  { title: "The same, `HostConnection`", ours: "sdk.hostRequests", base: "floor.floorRequests", target: 1.15 },
  { title: "The same, over `vscode-jsonrpc`", ours: "sdk.hostRequests", base: "jsonrpc.jsonrpcRequests", target: 1 },
];

const deltas: Job = { work: "deltas", size: 200_000 };

export const rows: readonly Row[] = [
  {
    name: "deltas",
    job: deltas,
    comparisons: [
      stream("200,000 `chat/delta` frames into a `Channel`, 10 parts in the turn", 1.4),
      stream("The same through `MultiHostClient`", 1.5, "multihost.multiHostStream"),
      {
        title: "The same with `AjvSerializer`, over our unvalidated time",
        ours: "validated.validatedStream",
        base: "sdk.channelStream",
        target: 1.2,
      },
    ],
  },
  { name: "parts", job: { ...deltas, parts: 1_000 }, comparisons: [stream("The same with 1,000 parts", 1.5)] },
  {
    name: "channels",
    job: { ...deltas, channels: 1_000 },
    comparisons: [stream("The same over 1,000 channels, each frame to the next", 1.6)],
  },
  {
    name: "bursts",
    job: { ...deltas, channels: 1_000, burst: 10 },
    large: false,
    comparisons: [stream("The same over 1,000 channels, ten frames to each in turn", 1.6)],
  },
  {
    name: "requests",
    job: { work: "requests", size: 20_000 },
    comparisons: requests("20,000 requests, one at a time"),
  },
  {
    name: "pipelined",
    job: { work: "requests", size: 40_000, inFlight: 256 },
    comparisons: [
      ...requests("40,000 requests, 256 in flight"),
      {
        title: "The same, over a floor that batches its writes too",
        ours: "sdk.hostRequests",
        base: "floor.batchingRequests",
      },
    ],
  },
  {
    name: "sessions",
    job: { work: "sessions", size: 100, hosts: 1_000 },
    comparisons: [
      {
        title: "1,000 hosts of 100 sessions: one change and a read, over a full sort",
        ours: "multihost.mergedSessions",
        base: "floor.fullSort",
        target: 0.05,
      },
    ],
  },
  {
    name: "terminal",
    job: { work: "terminal", size: 100_000, chars: 80 },
    comparisons: [
      stream("8 MB of terminal output in 100,000 frames, into a `Channel`"),
      stream("The same through `terminal.output()`", undefined, "sdk.terminalOutput"),
    ],
  },
  {
    name: "changeset",
    job: { work: "changeset", size: 10_000 },
    comparisons: [stream("A changeset of 10,000 files, each added and then changed")],
  },
  {
    name: "history",
    job: { ...deltas, history: 10_000 },
    large: { ...deltas, history: 100_000 },
    comparisons: [stream("200,000 deltas into a chat of 10,000 turns (at 10×, of 100,000)")],
  },
  {
    name: "turns",
    job: { work: "turns", size: 10_000 },
    comparisons: [stream("A chat of 10,000 turns, streamed from its start")],
  },
  {
    name: "text",
    job: { ...deltas, size: 100_000, chars: 100 },
    comparisons: [stream("`turn.text()` over a 10 MB reply in 100,000 frames", undefined, "sdk.turnText")],
  },
  {
    name: "alternating",
    job: { ...deltas, size: 100_000, alternate: true },
    large: false,
    comparisons: [stream("100,000 deltas, each to the next of 10 parts")],
  },
  {
    name: "paced",
    job: { ...deltas, size: 10_000, parts: 1_000, pauseMicros: 100 },
    large: false,
    comparisons: [stream("10,000 deltas that arrive one by one, 1,000 parts")],
  },
];

export const heapJob: Job = { work: "usage", size: 1_000_000, unprepared: true };
export const HEAP_BUDGET_BYTES = 2_000_000;

export interface LimitRow {
  readonly title: string;
  readonly contender: ContenderName;
  readonly expected: string;
  readonly job?: Job;
  /** The timeout that it waits out. Such a row is idle, so it can run beside others. */
  readonly waitsMs?: number;
}

export const limitRows: readonly LimitRow[] = [
  { title: "A 101 MiB frame arrives", contender: "limits.frameIn", expected: "LimitExceeded" },
  { title: "A 101 MiB frame is sent", contender: "limits.frameOut", expected: "LimitExceeded" },
  { title: "A request gets no reply", contender: "limits.noReply", expected: "Timeout", waitsMs: 30_000 },
  { title: "A dispatch gets no echo", contender: "limits.noEcho", expected: "OutcomeUnknown", waitsMs: 30_000 },
  {
    title: "The socket never opens",
    contender: "limits.neverOpens",
    expected: "RuntimeHostUnavailable",
    waitsMs: 10_000,
  },
  { title: "The host ignores `close()`", contender: "limits.neverCloses", expected: "closed", waitsMs: 2_000 },
  {
    title: "30,000 calls of 1 KiB to a host that has stopped reading",
    contender: "limits.unsentFrames",
    expected: "LimitExceeded",
  },
  { title: "1,000 calls of 1 MiB to that host", contender: "limits.unsentBytes", expected: "LimitExceeded" },
  { title: "An iterator falls 200,000 behind", contender: "limits.slowReader", expected: "LimitExceeded", job: deltas },
  {
    title: "A replay of 200,000 actions to an iterator",
    contender: "limits.longReplay",
    expected: "whole",
    job: deltas,
  },
  {
    title: "A reply nests 1,000,000 deep, with `AjvSerializer`",
    contender: "limits.deepNesting",
    expected: "LimitExceeded",
  },
  {
    title: "400 MB through `terminal.output()`, while state keeps 1,000,000 characters",
    contender: "limits.scrollback",
    expected: "whole",
    job: { work: "terminal", size: 20_000, chars: 20_000, unprepared: true },
  },
];
