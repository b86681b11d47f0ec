import type { Clock } from "@ahp/abstractions";

/** The work's result, or a rejection once the time is up. The work itself goes on. */
export function within<T>(clock: Clock, ms: number, work: T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = clock.setTimer(ms, () => reject(new Error(`It took more than ${ms} ms.`)));
    Promise.resolve(work).finally(cancel).then(resolve, reject);
  });
}
