import { waitingCalls, waitingChats, waitingSessions } from "./inbox.js";
import type { Workload } from "./samples.js";
import { listeners, pendingDispatches, sessionChanges } from "./stores.js";
import * as turns from "./turns.js";

export const GROWTH_TARGET = 15;

export interface GrowthRow {
  readonly title: string;
  readonly size: number;
  readonly workload: Workload;
  /**
   * For each item of the job, how many times an immutable list of the items is made anew and read. Where the items
   * come or go during the job, the list is `changing`: its length runs between none and all of them.
   */
  readonly copies?: { readonly changing?: number; readonly whole?: number };
}

export const growthRows: Record<string, GrowthRow> = {
  "growth-dispatches": { title: "Pending dispatches, with a listener", size: 400, workload: pendingDispatches },
  "growth-list": {
    title: "One change to each session of the list, with a listener",
    size: 300,
    workload: sessionChanges,
    copies: { whole: 1 },
  },
  "growth-listeners": { title: "Listeners on one store", size: 2_000, workload: listeners },
  "growth-parts": { title: "Parts in a turn", size: 2_000, workload: turns.parts },
  "growth-watched-parts": {
    title: "The same, with a listener",
    size: 2_000,
    workload: turns.watchedParts,
    copies: { changing: 2 },
  },
  "growth-calls": { title: "Tool calls in a turn", size: 200, workload: turns.toolCalls, copies: { changing: 3 } },
  "growth-approvals": {
    title: "The same, each approved by a handler",
    size: 200,
    workload: turns.approvals,
    copies: { changing: 4 },
  },
  "growth-parallel": {
    title: "The same, all asked for at once",
    size: 100,
    workload: turns.parallelApprovals,
    copies: { changing: 2, whole: 2 },
  },
  "growth-tools": {
    title: "Calls of a client tool in a turn",
    size: 200,
    workload: turns.clientTools,
    copies: { changing: 3 },
  },
  "growth-questions": { title: "Questions in a turn", size: 100, workload: turns.questions, copies: { changing: 6 } },
  "growth-turns": {
    title: "Turns sent one after another",
    size: 1_000,
    workload: turns.sentTurns,
    copies: { changing: 1 },
  },
  "growth-followed": {
    title: "Another client's turns, through `chat.turns()`",
    size: 1_000,
    workload: turns.followedTurns,
    copies: { changing: 1 },
  },
  "growth-queue": { title: "Queued prompts", size: 100, workload: turns.queuedPrompts, copies: { changing: 4 } },
  "growth-inbox-calls": {
    title: "Approvals that wait in one turn, in an inbox with a listener",
    size: 100,
    workload: waitingCalls,
    copies: { whole: 3, changing: 1 },
  },
  "growth-inbox-chats": {
    title: "Chats that wait in one session, in an inbox with a listener",
    size: 30,
    workload: waitingChats,
    copies: { whole: 1, changing: 2 },
  },
  "growth-inbox-sessions": {
    title: "Sessions that wait, in an inbox with a listener",
    size: 200,
    workload: waitingSessions,
    copies: { whole: 1, changing: 2 },
  },
};
