import { setImmediate as nextTask } from "node:timers/promises";

/** What a prompt asks a server to stream. It is the prompt's text, as JSON. */
export interface Reply {
  readonly deltas: number;
  readonly chars: number;
  /** How many deltas the model has ready at a time. The server's event loop turns between such bursts. */
  readonly burst: number;
  /** Waits until this many turns have started, so that all of them stream at once. */
  readonly together?: number;
}

/** Decoded from bytes, as a model's text is, so that no two deltas share their memory. */
export function deltaText(index: number, chars: number): string {
  return Buffer.alloc(chars, `word${index} `).toString("latin1");
}

/** Passes each delta to `send`, and waits if that returns a promise. */
export async function stream({ deltas, chars, burst }: Reply, send: (text: string) => unknown): Promise<void> {
  for (let index = 0; index < deltas; index++) {
    await send(deltaText(index, chars));
    if ((index + 1) % burst === 0) await nextTask();
  }
}
