import type { ChannelKind, ChannelStateMap, HostConnection, Store, Synced } from "@ahp/client";
import { type Readable, readable } from "svelte/store";

/** A store in the form that Svelte's `$` prefix reads. Never write to its value. */
export const fromAhp = <T>(store: Store<T>): Readable<T> =>
  readable(store.getSnapshot(), (set) => {
    set(store.getSnapshot());
    return store.subscribe(() => set(store.getSnapshot()));
  });

/** A channel's state, leased from the first subscriber until the last one leaves. */
export const channelStore = <K extends ChannelKind>(host: HostConnection, kind: K, uri: string) =>
  readable<Synced<ChannelStateMap[K]>>({ status: "loading" }, (set) => {
    const channel = host.channel(kind, uri);
    const unsubscribe = fromAhp(channel).subscribe(set);
    return () => {
      unsubscribe();
      channel.release();
    };
  });
