/** Keeps the conversation from being written while a request is asked, so that nothing comes between it and its prompt. */
export class Floor {
  #taken?: Promise<void>;
  #release = (): void => {};

  take(): void {
    this.#taken ??= new Promise((resolve) => {
      this.#release = resolve;
    });
  }

  release(): void {
    this.#taken = undefined;
    this.#release();
  }

  async whenFree(write: () => void): Promise<void> {
    while (this.#taken) await this.#taken;
    write();
  }
}
