/** Whether two values would be the same JSON, whatever the order of their keys. */
export function same(a, b): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => same(item, b[at]));
  for (const key in a) if (!same(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined) return false;
  return !Array.isArray(b);
}

/** `same` for a check that is repeated on immutable values, most of which haven't changed. */
export function sameAsBefore(): typeof same {
  let last = [];
  return (a, b) => {
    if ((a !== last[0] || b !== last[1]) && !same(a, b)) return false;
    last = [a, b];
    return true;
  };
}

/** Names the first place where two values differ. */
export function difference(actual, expected, path = "state"): string {
  if (actual && expected && typeof actual === "object" && typeof expected === "object") {
    const key = Object.keys({ ...actual, ...expected }).find((name) => !same(actual[name], expected[name]));
    if (key !== undefined) return difference(actual[key], expected[key], `${path}.${key}`);
  }
  const show = (value) => JSON.stringify(value)?.slice(0, 200);
  return `${path} is ${show(actual)}, not ${show(expected)}`;
}
