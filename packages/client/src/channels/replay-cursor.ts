/** No host counts this far between two actions that one client gets, so one of the two numbers must be wrong. */
const IMPLAUSIBLE_JUMP = 1_000_000;

export const isImplausibleJump = (from: number, to: number): boolean => to - from > IMPLAUSIBLE_JUMP;

/**
 * The `serverSeq` from which a replay would resume. A cursor that is too low costs only repeats. One that is too high
 * gets an empty replay, and loses actions silently. So where the host's numbers disagree, it takes the lower.
 */
export class ReplayCursor {
  #value?: number;
  #previousSeq = 0;
  #resumedFrom = 0;

  /** Absent when the next handshake must be `initialize`. */
  get value(): number | undefined {
    return this.#value;
  }

  reset(serverSeq?: number): void {
    this.#value = serverSeq;
    this.#previousSeq = serverSeq ?? 0;
    this.#resumedFrom = 0;
  }

  /** Notes that the host has answered this cursor with a replay. */
  resumed(): void {
    this.#resumedFrom = this.#value ?? 0;
  }

  /**
   * Takes an action's number. `mustRise` is false where the host may repeat or delay actions. Returns true if the
   * number shows that the last replay began too late.
   */
  advance(serverSeq: number, mustRise: boolean): boolean {
    if (this.#value === undefined) return false;
    // A jump is believed only once the next action confirms it.
    const isBelieved = !isImplausibleJump(this.#previousSeq, serverSeq);
    this.#previousSeq = serverSeq;
    if (isBelieved && (mustRise || serverSeq > this.#value)) this.#value = serverSeq;
    if (!mustRise || serverSeq >= this.#resumedFrom) return false;
    this.#resumedFrom = 0;
    return true;
  }
}
