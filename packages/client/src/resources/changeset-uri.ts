import { fail, ok, type Result } from "@ahp/abstractions";
import { invalidOption } from "../support/problems.js";

export interface ChangesetVariables {
  turnId?: string;
  originalTurnId?: string;
  modifiedTurnId?: string;
}

/** RFC 6570 leaves only unreserved characters as they are. */
const encode = (value: string): string =>
  Array.from(new TextEncoder().encode(value), (byte) =>
    String.fromCharCode(byte).replace(/[^\w.~-]/, `%${byte.toString(16).toUpperCase().padStart(2, "0")}`),
  ).join("");

/** Turns a changeset's `uriTemplate` into its channel. It fails on a variable that is not given: skip that changeset. */
export function expandChangesetUri(template: string, variables: ChangesetVariables = {}): Result<string> {
  const values = new Map<string, string | undefined>(Object.entries(variables));
  let missing: string | undefined;
  const uri = template.replace(/\{([^}]*)\}/g, (_, name: string) => {
    const value = values.get(name);
    if (!value) missing ??= name;
    return encode(value ?? "");
  });
  return missing === undefined ? ok(uri) : fail(invalidOption(missing, `given for ${template}`));
}
