/** Lets a part of the host tell those built on top of it what happened, without knowing them. */
export class Hook<Args extends unknown[]> {
  readonly #listeners: ((...args: Args) => void)[] = [];

  add(listener: (...args: Args) => void): void {
    this.#listeners.push(listener);
  }

  run(...args: Args): void {
    for (const listener of this.#listeners) listener(...args);
  }
}
