import { type AutomationEntry, fail, ok, type Problem, problem, type Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { automationLockRemedy } from "../dialect.js";
import { waitFor } from "../sessions/wait-for.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { malformed, timedOut, withSent } from "../support/problems.js";
import { randomId } from "../support/random-id.js";
import { transfersOf } from "../support/transfers.js";
import { Waiters } from "../support/waiters.js";
import { type Catalogue, entryIn, entryReader, lacking, noSuchAutomation, openCatalogue } from "./catalogue.js";
import { BLANK_DEFINITION, faultIn, patchFor, sessionConfigProblem } from "./definition.js";
import { openAutomationRun } from "./run.js";
import type { AutomationHandle, AutomationSettings, CreateAutomationOptions } from "./types.js";
import { updateAutomation } from "./update.js";

const isLocked = ({ operations }: AutomationEntry): boolean => Array.isArray(operations) && !operations.includes("run");

const locked = (host: HostConnection, consequence: string): Problem =>
  problem("PolicyRejected", `The host has this automation locked, so ${consequence}.`, {
    remedy: automationLockRemedy(host) ?? "Ask whoever runs the host to allow it.",
    sent: false,
  });

function handleOn(host: HostConnection, catalogue: Catalogue, uri: string): AutomationHandle {
  const context = contextOf(host);
  const entry = { context, getSnapshot: entryReader(catalogue, uri), subscribe: catalogue.subscribe };
  const release = (): void => catalogue.release();
  let updating: Promise<unknown> = Promise.resolve();
  entry.getSnapshot();

  async function update(settings: AutomationSettings, wait: WaitOptions): Promise<Result<void>> {
    const sent = await updateAutomation(host, { catalogue, uri }, settings, wait);
    const now = entry.getSnapshot();
    return !sent.ok && now.status === "ended" && !sent.problem.sent ? fail(now.problem) : sent;
  }

  return {
    uri,
    ...entry,
    async update(settings, wait = {}) {
      const fault = faultIn(settings);
      if (fault) return fail(fault);
      // An update shows only once the host has made it, and the next must build on it or it would undo it.
      const earlier = new Waiters<void>(context.clock);
      const { signal, timeoutMs: ms = context.limits.requestTimeoutMs } = wait;
      const transfers = wait.timeoutMs === undefined ? transfersOf(context) : undefined;
      const updated = earlier
        .wait(signal, { ms, transfers, problem: () => withSent(timedOut("an earlier update", ms), false) })
        .then((waited) => (waited.ok ? update(settings, wait) : waited));
      updating = updating.then(() => {
        earlier.settle(ok());
        return updated;
      });
      return updated;
    },
    async run({ requestId = randomId(), ...wait } = {}) {
      let current = await waitFor(entry, undefined, wait);
      if (current.ok && isLocked(current.value)) {
        // The host may have been unlocked a moment ago.
        const refreshed = await catalogue.refresh(wait);
        current = refreshed.ok ? await waitFor(entry, undefined, wait) : refreshed;
      }
      if (!current.ok) return current;
      if (isLocked(current.value)) return fail(locked(host, "it cannot be run"));
      const started = await host.request("runAutomation", { automation: uri, requestId }, wait);
      if (!started.ok) return started;
      const run = started.value?.resource;
      if (typeof run !== "string") return fail(malformed("a run with no URI"));
      const opened = await openAutomationRun(host, run, wait);
      if (opened.ok) return opened;
      // An app that took this for a run that never began would start a second one.
      const detail = `The run has started, as ${context.quote(run)}, but cannot be followed. ${opened.problem.detail}`;
      return fail({ ...opened.problem, detail, sent: true });
    },
    async delete(wait) {
      const isGone = !entryIn(catalogue.confirmed.getSnapshot().state, uri);
      const removed = isGone ? ok() : await catalogue.dispatch({ type: "automation/removed", resource: uri }, wait);
      if (removed.ok) release();
      return removed;
    },
    release,
    [Symbol.dispose]: release,
  };
}

/** Opens an automation that the host already has, or gives `NotFound`. */
export async function openAutomation(
  host: HostConnection,
  uri: string,
  options?: WaitOptions,
): Promise<Result<AutomationHandle>> {
  const catalogue = await openCatalogue(host, options);
  if (!catalogue.ok) return catalogue;
  if (entryIn(catalogue.value.getSnapshot().state, uri)) return ok(handleOn(host, catalogue.value, uri));
  catalogue.value.release();
  return fail(noSuchAutomation(uri));
}

/**
 * Saves a prompt that the host runs on its triggers, or on request. What the host refuses, such as a bad schedule, gives
 * `PolicyRejected` with its reason. A locked host saves it but will not run it; if it has triggers, `onProblem` is told.
 *
 * @example
 * using tidy = unwrap(await createAutomation(host, { title: "Tidy", prompt: "Remove unused imports." }));
 * using run = unwrap(await tidy.run());
 * await run.wait();
 */
export async function createAutomation(
  host: HostConnection,
  { uri = `ahp-automation:/${randomId()}`, signal, timeoutMs, ...settings }: CreateAutomationOptions,
): Promise<Result<AutomationHandle>> {
  const fault = faultIn({ title: settings.title ?? "", prompt: settings.prompt ?? "" });
  if (fault) return fail(fault);
  const opened = await openCatalogue(host, { signal, timeoutMs });
  if (!opened.ok) return opened;
  const catalogue = opened.value;
  const created = await create(host, catalogue, uri, settings, { signal, timeoutMs });
  if (!created.ok) {
    catalogue.release();
    return created;
  }
  const { enabled = true, triggers } = settings;
  if (enabled && triggers?.length && isLocked(created.value)) {
    contextOf(host).report(locked(host, "its triggers will not fire"));
  }
  return ok(handleOn(host, catalogue, uri));
}

async function create(
  host: HostConnection,
  catalogue: Catalogue,
  uri: string,
  settings: AutomationSettings,
  wait: WaitOptions,
): Promise<Result<AutomationEntry>> {
  const lack = lacking(host, "create");
  if (lack) return fail(lack);
  const fault = await sessionConfigProblem(host, settings.session, wait);
  if (fault) return fail(fault);
  if (entryIn(catalogue.getSnapshot().state, uri)) {
    return fail(
      problem("Conflict", `The host already has an automation ${uri}.`, { remedy: "Open it, and update it." }),
    );
  }
  const definition = { ...BLANK_DEFINITION, ...patchFor(BLANK_DEFINITION, settings) };
  const sent = await catalogue.dispatch({ type: "automation/createRequested", resource: uri, definition }, wait);
  if (!sent.ok) return sent;
  // A host that echoes the request may list the automation only afterwards.
  const listed = await waitFor(
    { ...catalogue.confirmed, context: contextOf(host) },
    (state) => entryIn(state, uri),
    wait,
  );
  const entry = listed.ok ? entryIn(listed.value, uri) : undefined;
  return entry ? ok(entry) : fail(listed.ok ? noSuchAutomation(uri) : listed.problem);
}
