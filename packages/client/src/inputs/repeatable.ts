import { fail, type Result } from "@ahp/abstractions";
import { outcomeUnknown } from "../channels/problems.js";
import type { ActionChooser, Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { ownWait } from "./own-wait.js";

/**
 * Dispatches an action whose caller tries again if it is lost. If a new connection brings the chat up to date without
 * the echo, the outcome is unknown at once: waiting out the timeout would stall the turn. `stop` gives up likewise.
 */
export async function dispatchRepeatable(
  host: HostConnection,
  chat: Channel<"chat">,
  choose: ActionChooser<"chat">,
  stop = new AbortController(),
): Promise<Result<void>> {
  let sentOn: number | undefined;
  const check = (): void => {
    const link = host.state.getSnapshot();
    if (link.status !== "connected" || chat.confirmed.getSnapshot().status !== "live") return;
    sentOn ??= link.generation;
    if (sentOn !== link.generation) stop.abort();
  };
  const cleanups = [host.state.subscribe(check), chat.subscribe(check)];
  check();
  const result = await chat.dispatch(choose, { ...ownWait(host), signal: stop.signal });
  for (const cleanup of cleanups) cleanup();
  return result.ok || !stop.signal.aborted ? result : fail(outcomeUnknown("The action"));
}
