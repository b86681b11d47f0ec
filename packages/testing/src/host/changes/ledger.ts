import { type Change, netChanges } from "./change.js";

/** Which of a session's changes a changeset holds. */
export type Scope =
  | { readonly kind: "branch" | "session" | "uncommitted" }
  | { readonly kind: "turn"; readonly turnId: string }
  | { readonly kind: "compare"; readonly from: string; readonly to: string };

/** Every change to files in one session, in order. */
export class Ledger {
  readonly #changes: (Change & { readonly turnId: string | undefined })[] = [];
  /** How many changes there were when each turn ended. */
  readonly #turnEnds = new Map<string, number>();
  /** The first id of each turn that has been rebuilt. */
  readonly #firstIds = new Map<string, string>();
  #committed = 0;
  #noticed = 0;

  /** Whether there are changes that `changesIn` doesn't give yet. */
  get behind(): boolean {
    return this.#noticed < this.#changes.length;
  }

  add(change: Change, turnId?: string): void {
    this.#changes.push({ ...change, turnId });
  }

  catchUp(): void {
    this.#noticed = this.#changes.length;
  }

  commit(): void {
    this.#committed = this.#changes.length;
  }

  endTurn(turnId: string): void {
    this.#turnEnds.set(this.#firstId(turnId), this.#changes.length);
  }

  renameTurn(oldId: string, newId: string): void {
    this.#firstIds.set(newId, this.#firstId(oldId));
  }

  changesIn(scope: Scope): Change[] {
    const noticed = this.#changes.slice(0, this.#noticed);
    const endOf = (turnId: string) => this.#turnEnds.get(this.#firstId(turnId)) ?? 0;
    switch (scope.kind) {
      case "turn":
        return netChanges(noticed.filter(({ turnId }) => turnId === this.#firstId(scope.turnId)));
      case "compare":
        return netChanges(noticed.slice(endOf(scope.from), endOf(scope.to)));
      case "uncommitted":
        return netChanges(noticed.slice(this.#committed));
      default:
        return netChanges(noticed);
    }
  }

  #firstId(turnId: string): string {
    return this.#firstIds.get(turnId) ?? turnId;
  }
}
