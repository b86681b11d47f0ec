/** Listeners that belong to a test. */
export class Observers<T> {
  readonly #listeners = new Set<(event: T) => void>();

  add(listener: (event: T) => void): () => void {
    const entry = (event: T) => listener(event);
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** The event is built only if somebody listens. */
  tell(build: () => T): void {
    if (this.#listeners.size === 0) return;
    const event = build();
    for (const listener of [...this.#listeners]) {
      try {
        listener(event);
      } catch (error) {
        // A failed assertion must fail the test, not turn into an error reply to a client.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
