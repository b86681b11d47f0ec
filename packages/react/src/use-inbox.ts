import { type HostConnection, type InboxOptions, openInbox, type PendingInput, type Synced } from "@ahp/client";
import { useMemo } from "react";
import { leased } from "./leased.js";
import { useLatest } from "./use-latest.js";
import { useStore } from "./use-store.js";

export type UseInboxOptions = Omit<InboxOptions, "signal">;

/**
 * Every approval, question and sign-in that waits for a person, on the whole host or in one session. It is `stale`
 * while the list may be incomplete. A request goes to the handler of the latest render, so handlers may be inline.
 *
 * @example
 * const waiting = useInbox(host).state?.length ?? 0;
 */
export function useInbox<Selected = Synced<readonly PendingInput[]>>(
  host: HostConnection | undefined,
  options: UseInboxOptions = {},
  select?: (synced: Synced<readonly PendingInput[]>) => Selected,
): Selected {
  const latest = useLatest(options);
  const session = typeof options.session === "string" ? options.session : options.session?.uri;
  const store = useMemo(() => {
    const settings: InboxOptions = {
      session,
      onConfirm: (input) => latest.current.onConfirm?.(input),
      onQuestion: (input) => latest.current.onQuestion?.(input),
      onAuthenticate: (input) => latest.current.onAuthenticate?.(input),
    };
    return leased(host && (() => openInbox(host, settings)));
  }, [host, session, latest]);
  return useStore(store, select);
}
