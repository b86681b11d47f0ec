/** Lets sockets and timers have their turn, which awaiting a promise does not. It waits for no time, so needs no clock. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => (typeof setImmediate === "function" ? setImmediate(resolve) : setTimeout(resolve, 0)));
