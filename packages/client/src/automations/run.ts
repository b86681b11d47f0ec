import { type AutomationRunState, fail, ok, problem, type Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { waitFor } from "../sessions/wait-for.js";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import type { WaitOptions } from "../support/options.js";
import { lacking } from "./catalogue.js";
import type { AutomationRunHandle } from "./types.js";

const FINAL = ["completed", "failed", "cancelled", "skipped"];

/** A status that we do not know is final if it says when the run ended. */
const hasEnded = ({ lifecycle }: AutomationRunState): boolean =>
  FINAL.includes(lifecycle?.status) || !!(lifecycle as { completedAt?: unknown } | undefined)?.completedAt;

/** Follows a run that the host already has, such as one that a trigger started. `NotFound` if there is none. */
export async function openAutomationRun(
  host: HostConnection,
  uri: string,
  options?: WaitOptions,
): Promise<Result<AutomationRunHandle>> {
  const channel = host.channel("automationRun", uri);
  const release = (): void => channel.release();
  const loaded = await channel.ready(options);
  if (!loaded.ok) {
    release();
    return loaded;
  }
  const context = contextOf(host);
  const confirmed = { ...channel.confirmed, context };
  const isOver = (): boolean => hasEnded(confirmed.getSnapshot().state ?? loaded.value);

  return ok({
    uri,
    channel,
    context,
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    async wait({ signal, timeoutMs = 0 } = {}) {
      const ended = await waitFor(confirmed, hasEnded, { signal, timeoutMs });
      if (!ended.ok) return ended;
      const { lifecycle, primarySession, sessions } = ended.value;
      if (lifecycle.status === "failed") {
        const reason = context.quote(lifecycle.error?.message ?? "no reason was given");
        return fail(problem("TurnFailed", `The automation's run failed: ${reason}`));
      }
      const usage = lifecycle.status === "completed" ? lifecycle.usage : undefined;
      return ok({ status: lifecycle.status, session: primarySession ?? sessions[0], ...(usage && { usage }) });
    },
    async cancel(wait = {}) {
      if (isOver()) return ok();
      const lack = lacking(host, "runCancellation");
      if (lack) return fail(lack);
      // The run may end by itself first, and then a host need neither echo nor accept the request.
      const giveUp = new AbortController();
      const stopWatching = channel.subscribe(() => isOver() && giveUp.abort());
      const stopListening = wait.signal && onAbort(wait.signal, () => giveUp.abort());
      if (wait.signal?.aborted) giveUp.abort();
      const asked = await channel.dispatch(
        { type: "automationRun/cancelRequested" },
        { ...wait, signal: giveUp.signal },
      );
      stopWatching();
      stopListening?.();
      if (isOver()) return ok();
      const ended = asked.ok ? await waitFor(confirmed, hasEnded, wait) : asked;
      return ended.ok ? ok() : ended;
    },
    release,
    [Symbol.dispose]: release,
  });
}
