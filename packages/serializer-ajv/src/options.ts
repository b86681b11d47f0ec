import type { Serializer } from "@ahp/abstractions";
import { plainJson } from "./json.js";
import { invalidOption } from "./problems.js";
import type { Wire } from "./wire.js";

export interface AjvSerializerOptions {
  /** The side that uses it: it encodes that side's messages, and decodes the other's. The default is `"client"`. */
  readonly role?: "client" | "host";
  /** `false` checks only what arrives, and hands what is sent straight to `inner`. The default is `true`. */
  readonly checkOutgoing?: boolean;
  /** Turns messages into frames and back. The default is plain JSON. */
  readonly inner?: Serializer;
  /** `"report"` lets an invalid message through, and tells `onProblem`. The default is `"refuse"`. */
  readonly mode?: "refuse" | "report";
  /** `"reject"` makes a fault of anything that this version of the protocol doesn't name. The default is `"allow"`. */
  readonly unknown?: "allow" | "reject";
  /** The app's own methods. */
  readonly wires?: readonly Wire[];
  /** How deep a message may nest objects and arrays, up to 1,024. The default is 256. */
  readonly maxDepth?: number;
}

/** Validators recurse, and this much fits in every engine's stack. */
const HIGHEST_MAX_DEPTH = 1024;

export function resolveOptions(options: AjvSerializerOptions): Required<AjvSerializerOptions> {
  const { role = "client", checkOutgoing = true, ...rest } = options;
  if (role !== "client" && role !== "host") throw invalidOption("role", 'must be "client" or "host"');
  if (typeof checkOutgoing !== "boolean") throw invalidOption("checkOutgoing", "must be true or false");
  const { inner = plainJson[role], mode = "refuse", unknown = "allow", wires = [], maxDepth = 256, ...others } = rest;
  // A misspelt option would quietly leave validation weaker than was asked for.
  const [stray] = Object.keys(others);
  if (stray)
    throw invalidOption(
      stray,
      "there is no such option; use role, checkOutgoing, inner, mode, unknown, wires or maxDepth",
    );
  if (typeof inner?.encode !== "function" || typeof inner.decode !== "function")
    throw invalidOption("inner", "must be a Serializer");
  if (mode !== "refuse" && mode !== "report") throw invalidOption("mode", 'must be "refuse" or "report"');
  if (unknown !== "allow" && unknown !== "reject") throw invalidOption("unknown", 'must be "allow" or "reject"');
  if (!Array.isArray(wires)) throw invalidOption("wires", "must be an array");
  if (!Number.isInteger(maxDepth) || maxDepth < 1 || maxDepth > HIGHEST_MAX_DEPTH) {
    throw invalidOption("maxDepth", `must be a whole number from 1 to ${HIGHEST_MAX_DEPTH}`);
  }
  return Object.freeze({ role, checkOutgoing, inner, mode, unknown, wires: Object.freeze([...wires]), maxDepth });
}
