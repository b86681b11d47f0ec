import { type Clock, systemClock } from "@ahp/abstractions";
import { dialectOf } from "@ahp/host/internal/rules";
import { reducersFor } from "@ahp/reducers";
import type { TestHostOptions } from "./options.js";

/** What every part of a host shares: its settings, its time and its ids. */
export interface Environment {
  readonly options: TestHostOptions;
  readonly clock: Clock;
  /** Whether the host has the habits of VS Code, of any release. */
  readonly vscode: boolean;
  /** Whether that is a release after 1.141. */
  readonly laterVscode: boolean;
  /** Whether sessions and chats have URIs in VS Code's own form, as they do up to 1.141. */
  readonly vscodeUris: boolean;
  readonly versions: readonly string[];
  /** Whether the host itself has the features of 1.1.0. An older one may still agree to that version. */
  readonly modern: boolean;
  readonly reducers: ReturnType<typeof reducersFor>;
  /** Counted, never random, so that the same input gives the same frames. */
  nextId(prefix: string): string;
  timestamp(): string;
}

const VERSIONS = {
  // 0.10.0 is VS Code's own number, which a host that follows the specification refuses.
  spec: ["1.1.0", "1.0.0", "0.9.0"],
  vscode: ["0.9.0"],
  "vscode-1.141": ["0.10.0"],
  "vscode-next": ["1.1.0", "1.0.0", "0.10.0", "0.9.0"],
};

export function createEnvironment(options: TestHostOptions): Environment {
  const { clock = systemClock, habits = "spec", protocolVersions: versions = VERSIONS[habits] } = options;
  const modern = versions.some((version) => dialectOf(version) === "1.1");
  const counters = new Map<string, number>();
  return {
    options,
    clock,
    vscode: habits !== "spec",
    laterVscode: habits === "vscode-next",
    vscodeUris: habits === "vscode" || habits === "vscode-1.141",
    versions,
    modern,
    reducers: reducersFor(modern ? "1.1.0" : "1.0.0"),
    nextId(prefix) {
      const count = (counters.get(prefix) ?? 0) + 1;
      counters.set(prefix, count);
      return `${prefix}-${count}`;
    },
    timestamp: () => new Date(clock.now()).toISOString(),
  };
}
