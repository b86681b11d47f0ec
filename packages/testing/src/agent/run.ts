import { messageOf } from "../message-of.js";
import { failure } from "./perform.js";
import { activeTurnOf, type Effect, type Stage } from "./stage.js";

/** Drives a turn's effects one at a time, so that it can be stopped between any two. */
export class Run {
  readonly #stage: Stage;
  readonly #effects: Iterator<Effect, void>;
  readonly #onStop: () => void;
  #stopped = false;
  #cancelTimer: (() => void) | undefined;
  #awaited: (() => boolean) | undefined;

  constructor(stage: Stage, effects: Iterator<Effect, void>, onStop: () => void) {
    this.#stage = stage;
    this.#effects = effects;
    this.#onStop = onStop;
  }

  proceed(): void {
    try {
      while (!this.#stopped) {
        const next = this.#effects.next();
        if (next.done || this.#stopped || !this.#carryOut(next.value)) return;
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Stops if the turn is over, and goes on if what it waited for has happened. */
  recheck(): void {
    if (!activeTurnOf(this.#stage)) this.stop();
    else if (this.#awaited) queueMicrotask(() => this.#wake());
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#awaited = undefined;
    this.#cancelTimer?.();
    this.#onStop();
  }

  /** Returns whether the next effect may follow at once. */
  #carryOut(effect: Effect): boolean {
    const { env, channels, chat } = this.#stage;
    if (effect.type === "waitUntil") {
      this.#awaited = effect.done;
      queueMicrotask(() => this.#wake());
    } else if (effect.type === "await") {
      effect.work.then(
        () => this.proceed(),
        (error) => this.#stopped || this.#fail(error),
      );
    } else if (effect.type !== "sleep") {
      channels.apply(chat, effect);
      return true;
    } else if (effect.ms > 0) this.#cancelTimer = env.clock.setTimer(effect.ms, () => this.proceed());
    else queueMicrotask(() => this.proceed());
    return false;
  }

  #wake(): void {
    try {
      if (!this.#awaited?.()) return;
    } catch (error) {
      this.#fail(error);
      return;
    }
    this.#awaited = undefined;
    this.proceed();
  }

  #fail(error: unknown): void {
    const stage = this.#stage;
    this.stop();
    try {
      stage.channels.apply(stage.chat, failure(stage, { errorType: "agentFault", message: messageOf(error) }));
    } catch {
      // With VS Code's thin validation, a client can leave a turn in a state that no action can end.
    }
  }
}
