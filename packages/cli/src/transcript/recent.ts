import { createHash } from "node:crypto";

const LONGEST_KEY = 128;

/** A map of bounded size, whatever its keys: past its capacity, it forgets the older half. */
export class Recent<T> {
  readonly #half: number;
  #newer = new Map<string, T>();
  #older = new Map<string, T>();
  hasForgotten = false;

  constructor(capacity: number) {
    this.#half = capacity / 2;
  }

  get(key: readonly unknown[]): T | undefined {
    const name = nameOf(key);
    return this.#newer.get(name) ?? this.#older.get(name);
  }

  set(key: readonly unknown[], value: T): void {
    if (this.#newer.size >= this.#half) {
      this.hasForgotten ||= this.#older.size > 0;
      this.#older = this.#newer;
      this.#newer = new Map();
    }
    this.#newer.set(nameOf(key), value);
  }

  delete(key: readonly unknown[]): void {
    const name = nameOf(key);
    this.#newer.delete(name);
    this.#older.delete(name);
  }
}

function nameOf(key: readonly unknown[]): string {
  const name = JSON.stringify(key);
  return name.length > LONGEST_KEY ? createHash("sha256").update(name).digest("base64") : name;
}
