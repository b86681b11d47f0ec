import type { Store } from "@ahp/client";
import { useCallback, useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import { shallowEqual } from "./shallow-equal.js";

/**
 * A store's snapshot, or the part of it that `select` picks. The component renders again only when that changes.
 * A selector may build a new array or object each time, since those are compared member by member. If it throws, the
 * error goes to the nearest error boundary. On the server, the hook reads the store once and does not subscribe.
 *
 * @example
 * const status = useStore(host.state, (state) => state.status);
 */
export function useStore<T, Selected = T>(store: Store<T>, select?: (snapshot: T) => Selected): Selected {
  const rendered = useRef<{ value: Selected }>(undefined);
  const subscribe = useCallback((listener: () => void) => store.subscribe(listener), [store]);
  const read = useMemo(() => {
    // With no selector, `Selected` is `T`.
    if (!select) return () => store.getSnapshot() as unknown as Selected;
    let last: { snapshot: T; value: Selected } | undefined;
    return () => {
      const snapshot = store.getSnapshot();
      if (last && Object.is(last.snapshot, snapshot)) return last.value;
      const value = select(snapshot);
      // An inline selector is a new function in each render, and its result should keep its identity all the same.
      const previous = last ?? rendered.current;
      last = { snapshot, value: previous && shallowEqual(previous.value, value) ? previous.value : value };
      return last.value;
    };
  }, [store, select]);

  const value = useSyncExternalStore(subscribe, read, read);
  useEffect(() => {
    rendered.current = { value };
  }, [value]);
  return value;
}
