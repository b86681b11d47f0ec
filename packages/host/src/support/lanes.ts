/** Runs tasks one at a time for each key, in the order in which they were given. */
export class Lanes {
  readonly #tails = new Map<string, Promise<void>>();

  isBusy(key: string): boolean {
    return this.#tails.has(key);
  }

  run<T>(key: string, task: () => T | Promise<T>): Promise<T> {
    const result = (this.#tails.get(key) ?? Promise.resolve()).then(task);
    const leave = (): void => {
      if (this.#tails.get(key) === tail) this.#tails.delete(key);
    };
    const tail = result.then(leave, leave);
    this.#tails.set(key, tail);
    return result;
  }

  /** Resolves once every task that has been given so far has finished. */
  async settled(): Promise<void> {
    await Promise.all(this.#tails.values());
  }
}
