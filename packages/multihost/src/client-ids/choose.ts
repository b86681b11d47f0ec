import { type Clock, fail, ok, type Problem, type Result } from "@ahp/abstractions";
import { randomBytes } from "@ahp/abstractions/internal/random";
import { cancelled, storeTimedOut, thrownBy } from "../problems.js";
import type { ClientIdStore } from "./stores.js";

interface Choice {
  readonly store: ClientIdStore;
  readonly hostId: string;
  readonly supplied: string | undefined;
  readonly clock: Clock;
  readonly timeoutMs: number;
  readonly signals: readonly AbortSignal[];
  readonly report: (problem: Problem, cause: unknown) => void;
}

const randomHex = (): string => Array.from(randomBytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The supplied id, else the stored one, else a new one; the store ends up holding it. Settles even if the store hangs. */
export function chooseClientId(choice: Choice): Promise<Result<string>> {
  const { clock, timeoutMs, signals } = choice;
  return new Promise((resolve) => {
    const settle = (result: Result<string>): void => {
      stopTimer?.();
      for (const signal of signals) signal.removeEventListener("abort", onAbort);
      resolve(result);
    };
    const onAbort = (): void => settle(fail(cancelled()));
    const stopTimer =
      timeoutMs > 0 && timeoutMs < Infinity
        ? clock.setTimer(timeoutMs, () => settle(fail(storeTimedOut(timeoutMs))))
        : undefined;
    for (const signal of signals) signal.addEventListener("abort", onAbort);
    void loadAndSave(choice).then(settle);
  });
}

async function loadAndSave({ store, hostId, supplied, signals, report }: Choice): Promise<Result<string>> {
  let stored: string | undefined;
  try {
    stored = await store.load(hostId);
  } catch (cause) {
    const reason = thrownBy("Loading the client id", cause);
    if (!supplied) return fail(reason);
    report(reason, cause);
  }
  const clientId = supplied || stored || randomHex();
  try {
    if (clientId !== stored && !signals.some(({ aborted }) => aborted)) await store.save(hostId, clientId);
    return ok(clientId);
  } catch (cause) {
    return fail(thrownBy("Saving the client id", cause));
  }
}
