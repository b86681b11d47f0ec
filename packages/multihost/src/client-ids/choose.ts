import { type Clock, fail, ok, type Problem, type Result } from "@ahp/abstractions";
import { cancelled, storeTimedOut, thrownBy } from "../problems.js";
import type { ClientIdStore } from "./stores.js";

interface Choice {
  readonly store: ClientIdStore;
  readonly hostId: string;
  readonly supplied: string | undefined;
  readonly clock: Clock;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly report: (problem: Problem, cause: unknown) => void;
}

const randomHex = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The supplied id, else the stored one, else a new one; the store ends up holding it. Settles even if the store hangs. */
export function chooseClientId(choice: Choice): Promise<Result<string>> {
  const { clock, timeoutMs, signal } = choice;
  return new Promise((resolve) => {
    const settle = (result: Result<string>): void => {
      stopTimer?.();
      signal.removeEventListener("abort", onAbort);
      resolve(result);
    };
    const onAbort = (): void => settle(fail(cancelled()));
    const stopTimer =
      timeoutMs > 0 && timeoutMs < Infinity
        ? clock.setTimer(timeoutMs, () => settle(fail(storeTimedOut(timeoutMs))))
        : undefined;
    signal.addEventListener("abort", onAbort);
    void loadAndSave(choice).then(settle);
  });
}

async function loadAndSave({ store, hostId, supplied, signal, report }: Choice): Promise<Result<string>> {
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
    if (clientId !== stored && !signal.aborted) await store.save(hostId, clientId);
    return ok(clientId);
  } catch (cause) {
    return fail(thrownBy("Saving the client id", cause));
  }
}
