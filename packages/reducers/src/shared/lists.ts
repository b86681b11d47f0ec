// Each of these returns the very list it was given when it changes nothing, so that `patch` can
// hand a no-op all the way up.

type Match<T> = (item: T) => boolean;

export const hasId =
  (id: string) =>
  (item: { id: string }): boolean =>
    item.id === id;

export const hasResource =
  (resource: string) =>
  (item: { resource: string }): boolean =>
    item.resource === resource;

export const equals =
  (value: string) =>
  (item: string): boolean =>
    item === value;

export function replaceAt<T>(list: T[], index: number, item: T): T[] {
  if (list[index] === item) return list;
  const next = list.slice();
  next[index] = item;
  return next;
}

/** Replaces the first match in place, or appends. */
export function upsert<T>(list: T[] = [], item: T, matches: Match<T>): T[] {
  const index = list.findIndex(matches);
  return replaceAt(list, index < 0 ? list.length : index, item);
}

/** Edits the first match, or removes it if `edit` returns nothing. */
export function editFirst<T>(
  list: T[] | undefined,
  matches: Match<T>,
  edit: (item: T) => NoInfer<T> | undefined,
): T[] | undefined {
  const item = list?.find(matches);
  if (!list || item === undefined) return list;
  const index = list.indexOf(item);
  const edited = edit(item);
  return edited ? replaceAt(list, index, edited) : list.filter((_, at) => at !== index);
}

export const removeFirst = <T>(list: T[] | undefined, matches: Match<T>): T[] | undefined =>
  editFirst(list, matches, () => undefined);

export function editEach<T>(list: T[], edit: (item: T) => NoInfer<T>): T[] {
  const next = list.map(edit);
  return next.some((item, index) => item !== list[index]) ? next : list;
}

export const addOnce = (list: string[] | undefined, uri: string): string[] | undefined =>
  typeof uri === "string" ? upsert(list, uri, equals(uri)) : list;

export const unlessEmpty = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);
