import { FakeClock, TestHost } from "@ahp/testing";
import { Ledger } from "./ledger.js";
import { scriptFor } from "./script.js";

function testHostFor(world: World): TestHost {
  const { habits, replayBufferSize, pageSize, chunkDelayMs, needsToken } = world.plan;
  return new TestHost({
    clock: world.clock,
    habits,
    silentLosses: true,
    replayBufferSize,
    pageSize,
    chunkDelayMs,
    providerStatus: needsToken ? "authenticationRequired" : "available",
    script: scriptFor(() => world.unique("call")),
  });
}

/** The host, the clock, and what one run has found. */
export class World {
  readonly clock = new FakeClock(0);
  readonly clients = [];
  /** Clients that have been closed. Their calls are judged with the rest. */
  readonly retired = [];
  readonly violations: string[] = [];
  readonly reached = new Set<string>();
  /** Each tool call that an app approved. */
  readonly approved = new Set<string>();
  readonly plan;
  readonly host: TestHost;
  readonly ledger: Ledger;
  /** Absent unless the run is being traced, so that `log?.(…)` costs nothing. */
  readonly log?: (line: string) => void;
  /** While this is set, apps answer whatever they are asked at once. */
  windingDown = false;
  #jumpedMs = 0;
  #count = 0;

  constructor(plan, trace?: string[], hostFor = testHostFor) {
    this.plan = plan;
    this.log = trace && ((line) => trace.push(`${Math.round(this.elapsedMs)} ms: ${line}`));
    this.host = hostFor(this);
    this.ledger = new Ledger(this);
  }

  /** Time as timers count it. */
  get elapsedMs(): number {
    return this.clock.now() - this.#jumpedMs;
  }

  jump(ms: number): void {
    this.#jumpedMs += ms;
    this.clock.jump(ms);
  }

  unique(prefix: string): string {
    return `${prefix}${++this.#count}`;
  }

  reach(path: string): void {
    this.reached.add(path);
  }

  /** Recorded rather than thrown, since the client would swallow what a listener throws. */
  violate(what: string): void {
    this.violations.push(what);
    this.log?.(`VIOLATION ${what}`);
  }
}
