import type { Clock } from "@ahp/abstractions";
import { ROOT_CONTEXT } from "@opentelemetry/api";
import type { Rpc } from "../rpc/rpc.js";
import { deadline } from "../support/deadline.js";
import { hostSilent } from "./problems.js";
import type { KeepAliveOptions } from "./types.js";

export const DEFAULT_KEEP_ALIVE: Required<KeepAliveOptions> = { intervalMs: 15_000, timeoutMs: 15_000 };

/** A timeout that fires later than this was held up by a sleep or a busy thread, and proves nothing about the link. */
const OVERSLEPT_MS = 1_000;

/** Pings until the connection ends, and ends it if nothing at all comes back. */
export function keepAlive(rpc: Rpc, clock: Clock, { intervalMs, timeoutMs }: Required<KeepAliveOptions>): void {
  const after = (ms: number, callback: () => void) => deadline(clock, ms, undefined, callback);
  let clearTimer = after(intervalMs, probe);
  rpc.signal.addEventListener("abort", () => clearTimer());

  function probe(secondChance = false): void {
    const framesBefore = rpc.framesReceived;
    const sentAt = clock.now();
    rpc.call("ping", {}, { timeoutMs, parent: ROOT_CONTEXT }, (result) => {
      if (rpc.reason) return;
      if (result.ok || result.problem.code !== "Timeout") {
        if (result.ok || result.problem.sent) clearTimer = after(intervalMs, probe);
        // A full send queue refuses the ping, and is just what a dead link looks like.
        else clearTimer = after(timeoutMs, judge);
      } else judge();
    });

    function judge(): void {
      if (rpc.framesReceived > framesBefore) probe();
      else if (!secondChance && clock.now() - sentAt > timeoutMs + OVERSLEPT_MS) probe(true);
      else void rpc.close(hostSilent(timeoutMs));
    }
  }
}
