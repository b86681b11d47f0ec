import { type AutomationEntry, fail, ok, type Problem, problem, type Result } from "@ahp/abstractions";
import { rejected } from "../channels/problems.js";
import type { HostConnection } from "../connection/types.js";
import { waitFor } from "../sessions/wait-for.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { isObject } from "../support/plain-data.js";
import { withSent } from "../support/problems.js";
import { type Catalogue, entryIn, noSuchAutomation } from "./catalogue.js";
import { patchFor, sessionConfigProblem } from "./definition.js";
import type { AutomationSettings } from "./types.js";

const TYPE = "automation/updateRequested";

/** JSON that is the same for equal data, whatever the order of its keys. */
const sortedJson = (value: unknown): string =>
  JSON.stringify(value, (_, member) =>
    isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member,
  );

/** Differs after an update, but not when one of the automation's runs moves on. */
const versionOf = ({ definition, modifiedAt }: AutomationEntry): string => sortedJson([definition, modifiedAt]);

const neverShown = (): Problem =>
  problem("OutcomeUnknown", "The host has neither shown the update nor refused it.", {
    remedy: "Check the automation's definition before trying again.",
    sent: true,
  });

/**
 * A dispatch of an update succeeds when the host next sends the entry, which it also does for each step of a run. So
 * this goes on until the definition has changed, or the host has refused the update.
 */
export async function updateAutomation(
  host: HostConnection,
  { catalogue, uri }: { catalogue: Catalogue; uri: string },
  settings: AutomationSettings,
  wait: WaitOptions,
): Promise<Result<void>> {
  const oldSession = entryIn(catalogue.confirmed.getSnapshot().state, uri)?.definition?.session;
  const fault = await sessionConfigProblem(host, { ...oldSession, config: undefined, ...settings.session }, wait);
  if (fault) return fail(fault);

  /** Set by the chooser, whose last call is the one that sends. */
  let asked: { readonly changes: string; readonly outdated?: string } | undefined;
  let refusal: Problem | undefined;
  /** No change of state comes with a refusal, so the wait below is told of it separately. */
  let onRefusal: (() => void) | undefined;
  const stopEvents = catalogue.onEvent((event) => {
    if (event.type !== "action") return;
    const { action, rejectionReason } = event.envelope;
    if (rejectionReason == null || action.type !== TYPE || action.resource !== uri) return;
    if (sortedJson(action.changes) !== asked?.changes) return;
    refusal = rejected(TYPE, contextOf(host).quote(rejectionReason));
    onRefusal?.();
  });
  const sent = await catalogue.dispatch((_, confirmed) => {
    const entry = entryIn(confirmed, uri);
    if (!entry?.definition) return undefined;
    const changes = patchFor(entry.definition, settings);
    const changesNothing = sortedJson({ ...entry.definition, ...changes }) === sortedJson(entry.definition);
    asked = { changes: sortedJson(changes), outdated: changesNothing ? undefined : versionOf(entry) };
    return { type: TYPE, resource: uri, changes };
  }, wait);
  const subscribe = (listener: () => void) => {
    onRefusal = listener;
    return catalogue.subscribe(listener);
  };
  const shown = sent.ok
    ? await waitFor(
        { ...catalogue.confirmed, subscribe },
        (state) => {
          const entry = entryIn(state, uri);
          return refusal || !entry || versionOf(entry) !== asked?.outdated;
        },
        wait,
      )
    : sent;
  stopEvents();
  if (!sent.ok) return sent;
  if (refusal) return fail(refusal);
  if (shown.ok) return entryIn(shown.value, uri) ? ok() : fail(noSuchAutomation(uri));
  return fail(shown.problem.code === "Timeout" ? neverShown() : withSent(shown.problem, true));
}
