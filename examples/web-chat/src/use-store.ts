import type { Store } from "@ahp/client";
import { useSyncExternalStore } from "react";

/** All the glue that React needs: connections, sessions and chats are stores. */
export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.getSnapshot);
}
