import { fail, ok, type Serializer } from "@ahp/abstractions";
import { invalidMessage } from "./problems.js";
import { peerOf, type Sender } from "./sides.js";

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Never recurses further than `limit`, so neither a deep value nor a cycle can overflow the stack. */
export function isDeeperThan(value: unknown, limit: number): boolean {
  if (Array.isArray(value)) return limit === 0 || value.some((item) => isDeeperThan(item, limit - 1));
  if (!isObject(value)) return false;
  if (limit === 0) return true;
  // Several times quicker than `Object.values`, which allocates.
  for (const key in value) if (isDeeperThan(value[key], limit - 1)) return true;
  return false;
}

// The engine's own error messages quote the data, which may hold a secret.
const jsonFor = (role: Sender): Serializer => ({
  encode(message) {
    try {
      return ok(JSON.stringify(message));
    } catch {
      return fail(
        invalidMessage(role, role, "message", [{ pointer: "", message: "holds a value that JSON can't carry" }]),
      );
    }
  },
  decode(frame) {
    try {
      return ok(
        JSON.parse(typeof frame === "string" ? frame : new TextDecoder("utf-8", { fatal: true }).decode(frame)),
      );
    } catch {
      return fail(invalidMessage(peerOf(role), role, "frame", [{ pointer: "", message: "is not JSON in UTF-8" }]));
    }
  },
});

/** By the role of the side that uses it, which its problems name. */
export const plainJson = { client: /* @__PURE__ */ jsonFor("client"), host: /* @__PURE__ */ jsonFor("host") };
