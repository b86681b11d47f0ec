import type { ChannelKind, ChannelStateMap, HostConnection, Store, Synced } from "@ahp/client";
import { computed, type MaybeRefOrGetter, type Ref, shallowRef, toValue, watch } from "vue";

/** A store's snapshot as a read-only ref, for as long as the calling scope lives. Never write to the snapshot. */
export function useStore<T>(source: MaybeRefOrGetter<Store<T>>): Readonly<Ref<T>> {
  const snapshot = shallowRef(toValue(source).getSnapshot());
  watch(
    () => toValue(source),
    (store, _previous, onCleanup) => {
      const update = () => (snapshot.value = store.getSnapshot());
      onCleanup(store.subscribe(update));
      update();
    },
    { immediate: true },
  );
  return computed(() => snapshot.value);
}

/** A channel's state. The lease moves when `uri` changes, and ends with the calling scope. */
export function useChannel<K extends ChannelKind>(host: HostConnection, kind: K, uri: MaybeRefOrGetter<string>) {
  const snapshot = shallowRef<Synced<ChannelStateMap[K]>>({ status: "loading" });
  watch(
    () => toValue(uri),
    (current, _previous, onCleanup) => {
      const channel = host.channel(kind, current);
      const update = () => (snapshot.value = channel.getSnapshot());
      onCleanup(channel.subscribe(update));
      onCleanup(channel.release);
      update();
    },
    { immediate: true },
  );
  return computed(() => snapshot.value);
}
