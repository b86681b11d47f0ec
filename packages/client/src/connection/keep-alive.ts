import type { Clock } from "@ahp/abstractions";
import { ROOT_CONTEXT } from "@opentelemetry/api";
import type { Rpc } from "../rpc/rpc.js";
import { deadline } from "../support/deadline.js";
import { hostSilent } from "./problems.js";
import type { KeepAliveOptions } from "./types.js";

/** A timeout that fires later than this was held up by a sleep or a busy thread, and proves nothing about the host. */
const OVERSLEPT_MS = 1_000;

/** Pings until the transport ends, and ends it if nothing at all moves on it. */
export function keepAlive(rpc: Rpc, clock: Clock, { intervalMs, timeoutMs }: Required<KeepAliveOptions>): void {
  const after = (ms: number, callback: () => void) => deadline(clock, ms, undefined, callback);
  let clearTimer = after(intervalMs, probe);
  rpc.signal.addEventListener("abort", () => clearTimer());

  function probe(silentPings = 0): void {
    const activityBefore = rpc.activity;
    const sentAt = clock.now();
    rpc.call("ping", {}, { timeoutMs, parent: ROOT_CONTEXT }, (result) => {
      if (rpc.reason) return;
      if (result.ok || result.problem.code !== "Timeout") {
        if (result.ok || result.problem.sent) clearTimer = after(intervalMs, probe);
        // A full send queue refuses the ping, and is just what a dead transport looks like.
        else clearTimer = after(timeoutMs, judge);
      } else judge();
    });

    function judge(): void {
      const hasOverslept = !silentPings && clock.now() - sentAt > timeoutMs + OVERSLEPT_MS;
      if (rpc.activity > activityBefore) probe();
      else if (hasOverslept || silentPings + 1 < rpc.patience) probe(silentPings + 1);
      else rpc.closeForSilence(hostSilent(timeoutMs));
    }
  }
}
