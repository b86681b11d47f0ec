import { AhpError, ErrorCode, problem } from "@ahp/abstractions";
import { nextTask } from "../support/next-task.js";
import { messageOf, unavailable } from "../support/problems.js";
import type { Runtime } from "../support/runtime.js";
import type { SessionStore, StoreChange } from "./session-store.js";

interface Write {
  readonly changes: readonly StoreChange[];
  resolve(): void;
  reject(cause: unknown): void;
}

/** The host's way to its store. It measures each call, reports each failure, and joins waiting writes into one. */
export class Storage {
  readonly #store: SessionStore;
  readonly #runtime: Runtime;
  #waiting: Write[] = [];
  #writing = false;
  #lastWriteMs = 0;
  #closed = false;

  constructor(store: SessionStore, runtime: Runtime) {
    this.#store = store;
    this.#runtime = runtime;
  }

  /** `read` should also parse what it reads, so that damaged data counts as a failure of the store. */
  async read<T>(read: (store: SessionStore) => T | Promise<T>): Promise<T> {
    try {
      return await this.#measured("read", () => read(this.#store));
    } catch (cause) {
      throw this.#failure("read", cause);
    }
  }

  write(changes: readonly StoreChange[]): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ changes, resolve, reject });
      if (!this.#writing) void this.#drain();
    });
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await this.#store.close();
  }

  async #drain(): Promise<void> {
    this.#writing = true;
    while (this.#waiting.length > 0) {
      // If commits take time, it pays to let the other sockets' writes join this one.
      await (this.#lastWriteMs > 0 ? nextTask() : undefined);
      const writes = this.#waiting;
      this.#waiting = [];
      await this.#commit(writes);
    }
    this.#writing = false;
  }

  async #commit(writes: readonly Write[]): Promise<void> {
    try {
      await this.#measured("write", () => this.#store.write(writes.flatMap(({ changes }) => changes)));
      for (const write of writes) write.resolve();
    } catch (cause) {
      // One write that the store can't take must not fail those that happened to be joined with it.
      if (writes.length > 1) for (const write of writes) await this.#commit([write]);
      else writes[0]?.reject(this.#failure("write", cause));
    }
  }

  async #measured<T>(operation: "read" | "write", call: () => T | Promise<T>): Promise<T> {
    if (this.#closed) throw unavailable("The host has closed.");
    const { clock, metrics } = this.#runtime;
    const startedAt = clock.now();
    try {
      return await call();
    } finally {
      const elapsedMs = Math.max(0, clock.now() - startedAt);
      if (operation === "write") this.#lastWriteMs = elapsedMs;
      metrics.storeDuration.record(elapsedMs, { operation });
    }
  }

  /** The cause may name a path or a server, so only the operator is told it. */
  #failure(operation: "read" | "write", cause: unknown): AhpError {
    if (this.#closed) return unavailable("The host has closed.");
    const { metrics, report } = this.#runtime;
    metrics.storeFailures.add(1, { operation });
    const found = AhpError.is(cause)
      ? cause.problem
      : problem("HostError", `The store failed to ${operation}: ${messageOf(cause)}`);
    report(found);
    const state = found.code === "LimitExceeded" ? "is full" : `failed to ${operation}`;
    const remedy = "Try again once the host's operator has mended it.";
    return new AhpError(
      problem(found.code, `The host's store ${state}.`, { remedy, rpc: { code: ErrorCode.InternalError } }),
    );
  }
}
