import type { Clock } from "./seams.js";

/** A longer delay overflows `setTimeout`, which then fires at once. */
const LONGEST_DELAY_MS = 0x7fffffff;

/** The platform's own time: the default wherever a `Clock` is an option. */
export const systemClock: Clock = {
  now: () => Date.now(),
  setTimer(delayMs, callback) {
    const timer = setTimeout(callback, Math.min(delayMs, LONGEST_DELAY_MS));
    return () => clearTimeout(timer);
  },
};
