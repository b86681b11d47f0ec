import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { ownTimeoutMs } from "../support/limits.js";
import type { WaitOptions } from "../support/options.js";

/** The options of a call that the SDK makes by itself. No caller could abort it, so it always has a timeout. */
export function ownWait(host: HostConnection): WaitOptions {
  const { limits } = contextOf(host);
  const timeoutMs = ownTimeoutMs(limits);
  return timeoutMs === limits.requestTimeoutMs ? {} : { timeoutMs };
}
