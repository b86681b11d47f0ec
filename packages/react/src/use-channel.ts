import type { ChannelKind, ChannelStateMap, HostConnection, Synced } from "@ahp/client";
import { useMemo } from "react";
import { leased } from "./leased.js";
import { useStore } from "./use-store.js";

/**
 * A channel's state, leased while the component is mounted. It is `loading` on the server, and while `host` or `uri`
 * is absent. A channel that cannot be loaded is `ended`, with the problem.
 *
 * @example
 * const title = useChannel(host, "terminal", uri, ({ state }) => state?.title);
 */
export function useChannel<K extends ChannelKind, Selected = Synced<ChannelStateMap[K]>>(
  host: HostConnection | undefined,
  kind: K,
  uri: string | undefined,
  select?: (synced: Synced<ChannelStateMap[K]>) => Selected,
): Selected {
  const store = useMemo(() => leased(host && uri ? () => host.channel(kind, uri) : undefined), [host, kind, uri]);
  return useStore(store, select);
}
