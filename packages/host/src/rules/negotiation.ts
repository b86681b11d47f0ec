const VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)$/;

type Negotiated = { readonly outcome: "agreed"; readonly version: string } | { readonly outcome: "none" | "malformed" };

/** Compatible versions share their major number, or before 1.0 their minor number. */
const lineOf = (version: string) => version.split(".", version.startsWith("0.") ? 2 : 1).join(".");

/** With no leading zeros, the longer of two numbers is the greater, however long they are. */
function isHigher(version: string, other: string): boolean {
  const others = other.split(".");
  for (const [index, part] of version.split(".").entries()) {
    const rival = others[index] ?? "";
    if (part !== rival) return part.length === rival.length ? part > rival : part.length > rival.length;
  }
  return false;
}

/** Picks the highest offered version that is compatible with a supported one. One malformed entry spoils the offer. */
export function negotiate(offered: readonly string[], supported: readonly string[]): Negotiated {
  if (!offered.every((version) => VERSION.test(version))) return { outcome: "malformed" };
  const lines = supported.map(lineOf);
  let highest: string | undefined;
  for (const version of offered) {
    if (lines.includes(lineOf(version)) && (highest === undefined || isHigher(version, highest))) highest = version;
  }
  return highest === undefined ? { outcome: "none" } : { outcome: "agreed", version: highest };
}
