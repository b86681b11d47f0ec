import { type Clock, systemClock } from "@ahp/abstractions";
import type { TestHostOptions } from "./options.js";

/** What every part of a host shares: its settings, its time and its ids. */
export interface Environment {
  readonly options: TestHostOptions;
  readonly clock: Clock;
  /** Whether the host has the habits of VS Code. */
  readonly vscode: boolean;
  /** Counted, never random, so that the same input gives the same frames. */
  nextId(prefix: string): string;
  timestamp(): string;
}

export function createEnvironment(options: TestHostOptions): Environment {
  const { clock = systemClock, habits = "spec" } = options;
  const counters = new Map<string, number>();
  return {
    options,
    clock,
    vscode: habits !== "spec",
    nextId(prefix) {
      const count = (counters.get(prefix) ?? 0) + 1;
      counters.set(prefix, count);
      return `${prefix}-${count}`;
    },
    timestamp: () => new Date(clock.now()).toISOString(),
  };
}
