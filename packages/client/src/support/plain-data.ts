export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The objects in what should be a list of them. State is unchecked, so it may hold anything where a list belongs. */
export const objectsIn = <T>(list: readonly T[] | undefined): T[] =>
  Array.isArray(list) ? list.filter((item): boolean => isObject(item)) : [];

/**
 * A deep copy with no `undefined` member. What a serializer treats as a whole, such as a date or bytes, is kept as it is.
 * Throws on data that refers to itself.
 */
export function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return Array.from(value, (item) => copyOf(item ?? null)) as T;
  if (!isObject(value) || value.toJSON instanceof Function || {}.toString.call(value) !== "[object Object]")
    return value;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([key, member]) => [key, copyOf(member)])) as T;
}

const BYTES_PER_VALUE = 16;

/** About how many bytes of memory a value holds, counting text by its length. Objects in `counted` are left out. */
export function sizeOf(value: unknown, counted = new WeakSet<object>()): number {
  let bytes = 0;
  for (const stack = [value]; stack.length; bytes += BYTES_PER_VALUE) {
    const next = stack.pop();
    if (typeof next === "string") bytes += next.length;
    else if (ArrayBuffer.isView(next)) bytes += next.byteLength;
    else if (typeof next === "object" && next && !counted.has(next)) {
      counted.add(next);
      for (const [key, member] of Object.entries(next)) {
        bytes += key.length;
        stack.push(member);
      }
    }
  }
  return bytes;
}
