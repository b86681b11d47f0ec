import type { Inbox, PendingInput } from "@ahp/client";
import { type Context, untilAborted } from "../context.js";
import { causeOf, failureOf } from "../problems.js";

/** Settles at the inbox's next change, or when `signal` aborts. */
export async function nextChange(inbox: Inbox, signal: AbortSignal): Promise<void> {
  let unsubscribe = (): void => {};
  const changed = new Promise<void>((resolve) => {
    unsubscribe = inbox.subscribe(resolve);
  });
  await untilAborted(changed, signal);
  unsubscribe();
}

/** Each open request once, as it arrives, until the command is stopped or the inbox ends. */
export async function* arrivals({ print, signal }: Context, inbox: Inbox): AsyncGenerator<PendingInput> {
  let seen = new Set<string>();
  let wasStalled = false;
  while (!signal.aborted) {
    const synced = inbox.getSnapshot();
    if (synced.status === "ended") throw failureOf(synced.problem);
    const isStalled = synced.status === "stale" && !!synced.stalled;
    if (isStalled && !wasStalled) print.warning(`Some requests may be missing. ${causeOf(synced.problem)}`);
    wasStalled = isStalled;
    const open = synced.state ?? [];
    const fresh = open.filter(({ id }) => !seen.has(id));
    seen = new Set(open.map(({ id }) => id));
    for (const input of fresh) if (!input.signal.aborted && !signal.aborted) yield input;
    if (!fresh.length) await nextChange(inbox, signal);
  }
}
