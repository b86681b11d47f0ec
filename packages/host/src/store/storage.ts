import { AhpError, ErrorCode, problem } from "@ahp/abstractions";
import { nextTask } from "../support/next-task.js";
import { messageOf, unavailable } from "../support/problems.js";
import type { Runtime } from "../support/runtime.js";
import type { SessionStore, StoreChange } from "./session-store.js";

/** Writes are joined until their texts come to this much. */
const BATCH_SIZE = 4 * 1024 * 1024;

interface Write {
  plan(): readonly StoreChange[];
  resolve(): void;
  reject(cause: unknown): void;
}

type Planned = Write & { readonly changes: readonly StoreChange[] };

const lengthOf = (value: unknown): number =>
  Array.isArray(value)
    ? value.reduce((sum, item) => sum + lengthOf(item), 0)
    : typeof value === "string"
      ? value.length
      : 0;

/** The host's way to its store. It measures each call, reports each failure, and joins waiting writes into one. */
export class Storage {
  readonly #store: SessionStore;
  readonly #runtime: Runtime;
  readonly #waiting: Write[] = [];
  #writing = false;
  /** For how long the last write kept the process from doing anything else. */
  #blockedMs = 0;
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

  /** The JSON under a key, or `undefined` if there is none. */
  readJson<T>(key: string): Promise<T | undefined> {
    return this.read(async (store) => {
      const text = await store.readValue(key);
      return text === undefined ? undefined : JSON.parse(text);
    });
  }

  /** `plan` is called only when the write's turn comes, so that many large ones don't wait in memory together. */
  write(plan: () => readonly StoreChange[]): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ plan, resolve, reject });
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
      // If commits block, it pays to let the other sockets' writes join this one.
      await (this.#blockedMs > 0 ? nextTask() : undefined);
      await this.#commit(this.#nextBatch());
    }
    this.#writing = false;
  }

  #nextBatch(): Planned[] {
    const batch: Planned[] = [];
    let size = 0;
    let taken = 0;
    for (const write of this.#waiting) {
      if (size >= BATCH_SIZE) break;
      taken++;
      try {
        const changes = write.plan();
        size += lengthOf(changes.map((change) => Object.values(change)));
        if (changes.length > 0) batch.push({ ...write, changes });
        else write.resolve();
      } catch (cause) {
        write.reject(cause);
      }
    }
    this.#waiting.splice(0, taken);
    return batch;
  }

  async #commit(writes: readonly Planned[]): Promise<void> {
    if (writes.length === 0) return;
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
      const result = call();
      if (operation === "write") this.#blockedMs = clock.now() - startedAt;
      return await result;
    } finally {
      metrics.storeDuration.record(Math.max(0, clock.now() - startedAt), { operation });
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
