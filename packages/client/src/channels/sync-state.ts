import type { Problem } from "@ahp/abstractions";
import { LOADING } from "../support/store.js";
import type { Synced } from "../support/types.js";

/** How far a channel's state can be trusted. `outage` says why there is no connection, while there is none. */
export type SyncState =
  /** It has never been live, and has no state to build on. */
  | { readonly tag: "loading"; readonly outage?: Problem }
  /** Its first snapshot came while the connection was still recovering. */
  | { readonly tag: "loaded"; readonly outage: Problem }
  | { readonly tag: "live" }
  /** It is complete up to the drop, so a replay can carry it on. */
  | { readonly tag: "offline"; readonly outage: Problem }
  /**
   * It needs a snapshot. An `unconfirmed` one has missed no action, but the host may have removed or rebuilt it. An
   * `incomplete` one may have missed an action, so later ones must not be applied.
   */
  | {
      readonly tag: "unconfirmed" | "incomplete";
      readonly problem: Problem;
      readonly outage?: Problem;
      readonly stalled?: true;
    }
  | { readonly tag: "ended"; readonly problem: Problem };

export type SyncEvent =
  | { readonly type: "snapshot" | "connected" }
  | {
      readonly type: "disconnected" | "mayHaveMissed" | "mayBeReplaced" | "loadFailed" | "loadStalled" | "ended";
      readonly problem: Problem;
    };

const LIVE: SyncState = { tag: "live" };

/**
 * Live snapshots are copies of this. V8 would see that a literal's objects last while many channels load, and would put
 * all later ones in its old heap, where each would keep its state from being collected cheaply.
 */
const LIVE_SNAPSHOT = { status: "live", state: 0 } as const;

export const needsSnapshot = ({ tag }: SyncState): boolean =>
  tag === "loading" || tag === "unconfirmed" || tag === "incomplete";

export const appliesActions = ({ tag }: SyncState): boolean =>
  tag !== "loading" && tag !== "incomplete" && tag !== "ended";

/** Only a snapshot leads out of a state that needs one. */
export function transition(sync: SyncState, event: SyncEvent): SyncState {
  if (sync.tag === "ended") return sync;
  const outage = sync.tag === "live" ? undefined : sync.outage;
  const wasNeverLive = sync.tag === "loading" || sync.tag === "loaded";
  switch (event.type) {
    case "snapshot":
      return outage ? { tag: wasNeverLive ? "loaded" : "offline", outage } : LIVE;
    case "connected":
      return sync.tag === "loading" || "problem" in sync ? { ...sync, outage: undefined } : LIVE;
    case "disconnected":
      return sync.tag === "live" ? { tag: "offline", outage: event.problem } : { ...sync, outage: event.problem };
    case "mayHaveMissed":
    case "mayBeReplaced": {
      if (wasNeverLive) return { tag: "loading", outage };
      const tag = event.type === "mayHaveMissed" || sync.tag === "incomplete" ? "incomplete" : "unconfirmed";
      return "problem" in sync ? { ...sync, tag } : { tag, problem: event.problem, outage };
    }
    case "loadFailed":
      return "problem" in sync ? { ...sync, problem: event.problem } : sync;
    case "loadStalled":
      return "problem" in sync ? { ...sync, problem: event.problem, stalled: true } : sync;
    case "ended":
      return { tag: "ended", problem: event.problem };
  }
}

/** What the app is shown. */
export function toSynced<State>(sync: SyncState, state: State): Synced<State> {
  switch (sync.tag) {
    case "live":
      return { ...LIVE_SNAPSHOT, state };
    case "loading":
    case "loaded":
      return LOADING;
    case "offline":
      return { status: "stale", state, problem: sync.outage };
    case "ended":
      return { status: "ended", ...(state !== undefined && { state }), problem: sync.problem };
    default:
      if (sync.stalled) return { status: "stale", state, problem: sync.problem, stalled: true };
      return { status: "stale", state, problem: sync.outage ?? sync.problem };
  }
}
