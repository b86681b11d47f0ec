import type { Frame } from "@ahp/abstractions";

/** The JSON value in a frame, or `undefined` if it holds none. */
export function parseFrame(frame: Frame): unknown {
  try {
    return JSON.parse(typeof frame === "string" ? frame : new TextDecoder("utf-8", { fatal: true }).decode(frame));
  } catch {
    return undefined;
  }
}
