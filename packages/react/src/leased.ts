import type { Store } from "@ahp/client";

export const LOADING = { status: "loading" } as const;

export interface Lease<T> extends Store<T> {
  release(): void;
}

/**
 * A store, for one subscriber, that holds a lease only while it is subscribed to. Making one does nothing, so a render
 * that React throws away, or one on the server, leaks nothing. With no `take`, it stays `loading`.
 */
export function leased<T>(take: (() => Lease<T>) | undefined): Store<T | typeof LOADING> {
  let current: Lease<T> | undefined;
  return {
    getSnapshot: () => current?.getSnapshot() ?? LOADING,
    subscribe(listener) {
      const lease = take?.();
      const unsubscribe = lease?.subscribe(listener);
      current = lease;
      return () => {
        current = undefined;
        unsubscribe?.();
        lease?.release();
      };
    },
  };
}
