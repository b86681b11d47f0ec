import {
  AUTOMATIONS_URI,
  type AutomationCapabilities,
  type AutomationEntry,
  type AutomationState,
  fail,
  ok,
  type Problem,
  problem,
  type Result,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { keepIfSame, LOADING } from "../support/store.js";
import type { Synced } from "../support/types.js";

export type Catalogue = Channel<"automation">;

export const noSuchAutomation = (uri: string): Problem => problem("NotFound", `The host has no automation ${uri}.`);

export const entryIn = (state: AutomationState | undefined, uri: string): AutomationEntry | undefined =>
  state?.entries.find((entry) => entry?.resource === uri);

/** The problem, if the host is connected and has not declared this. */
export function lacking(host: HostConnection, capability?: keyof AutomationCapabilities): Problem | undefined {
  const state = host.state.getSnapshot();
  if (state.status !== "connected") return undefined;
  const { automations } = state.handshake;
  if (automations && (!capability || automations[capability])) return undefined;
  const detail = automations
    ? `The host's automations lack the capability ${capability}.`
    : "The host has no automations.";
  return problem("OrchestrationUnavailable", detail, { sent: false });
}

export async function openCatalogue(host: HostConnection, options?: WaitOptions): Promise<Result<Catalogue>> {
  const catalogue = host.channel("automation", AUTOMATIONS_URI);
  const loaded = await catalogue.ready(options);
  if (loaded.ok) return ok(catalogue);
  catalogue.release();
  return fail((loaded.problem.rpc && lacking(host)) || loaded.problem);
}

/** Reads one entry as a store does: the same snapshot until it changes, and `ended` for good once it is gone. */
export function entryReader(catalogue: Catalogue, uri: string): () => Synced<AutomationEntry> {
  let last: Synced<AutomationEntry> = LOADING;
  return () => {
    const synced = catalogue.confirmed.getSnapshot();
    if (last.status === "ended" || synced.status === "loading") return last;
    const state = entryIn(synced.state, uri);
    last = state
      ? keepIfSame(last, { ...synced, state })
      : { status: "ended", state: last.state, problem: noSuchAutomation(uri) };
    return last;
  };
}

/**
 * The host's automations as they are now, or `OrchestrationUnavailable` if it has no such feature. To follow the list,
 * hold `host.channel("automation", AUTOMATIONS_URI)`.
 */
export async function listAutomations(host: HostConnection, options?: WaitOptions): Promise<Result<AutomationEntry[]>> {
  const catalogue = await openCatalogue(host, options);
  if (!catalogue.ok) return catalogue;
  const entries = objectsIn(catalogue.value.confirmed.getSnapshot().state?.entries);
  catalogue.value.release();
  return ok(entries);
}
