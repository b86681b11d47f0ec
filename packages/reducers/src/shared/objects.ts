/** Applies changes, where `undefined` removes a key. Returns `base` itself if nothing differs. */
export function patch<T extends object>(base: T, changes: NoInfer<Partial<T>>): T {
  for (const key in changes) {
    if (changes[key] !== base[key]) return compact({ ...base, ...changes });
  }
  return base;
}

/** Deletes the keys that hold `undefined`, in place: pass only an object that you have just made. */
export function compact<T extends object>(fresh: T): T {
  for (const key in fresh) if (fresh[key] === undefined) delete fresh[key];
  return fresh;
}
