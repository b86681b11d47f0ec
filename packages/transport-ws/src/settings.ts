import { systemClock } from "@ahp/abstractions";
import { invalid } from "./failure.js";
import type { WebSocketOptions } from "./options.js";

export type Settings = ReturnType<typeof withDefaults>;

export function withDefaults({
  maxFrameBytes = 100 * 2 ** 20,
  openTimeoutMs = 10_000,
  closeTimeoutMs = 2_000,
  clock = systemClock,
  ...rest
}: WebSocketOptions = {}) {
  const limits = { maxFrameBytes, openTimeoutMs, closeTimeoutMs };
  for (const [name, value] of Object.entries(limits)) {
    if (!(value > 0)) throw invalid(`${name} must be above 0.`);
  }
  return { ...rest, ...limits, clock };
}
