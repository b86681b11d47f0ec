// What outlives a reload. Each tab has its own, so two tabs never overwrite each other's drafts. No token goes here.
import { useStore } from "@ahp/react";

const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function load<T>(key: string): T | undefined {
  if (!values.has(key)) {
    try {
      values.set(key, JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined);
    } catch {
      values.set(key, undefined);
    }
  }
  return values.get(key) as T | undefined;
}

/** Saving `undefined` forgets the key. */
export function save(key: string, value: unknown): void {
  values.set(key, value);
  try {
    sessionStorage.removeItem(key);
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or turned off, so the value lasts only until the page is reloaded.
  }
  for (const listener of listeners) listener();
}

export function useSaved<T, Selected = T | undefined>(key: string, select?: (value: T | undefined) => Selected) {
  return useStore({ subscribe, getSnapshot: () => load<T>(key) }, select);
}
