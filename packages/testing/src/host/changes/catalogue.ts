import type { Changeset, ChangesetOperation } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import type { Scope } from "./ledger.js";

/** VS Code keeps review marks only for the branch. */
export const isReviewable = ({ vscode }: Environment, kind: Scope["kind"]): boolean => !vscode || kind === "branch";

/** The changesets that a session or a chat advertises. */
export function changesetsOf(env: Environment, owner: string): Changeset[] {
  const entry = (kind: Scope["kind"], label: string, variables = ""): Changeset => ({
    label,
    uriTemplate: `${owner}/changeset/${kind}${variables}`,
    changeKind: kind === "compare" ? "compare-turns" : kind,
    capabilities: isReviewable(env, kind) ? { review: {} } : undefined,
  });
  return [
    entry("branch", "Branch"),
    entry("uncommitted", "Uncommitted"),
    entry("session", "Session"),
    entry("turn", "Turn", "/{turnId}"),
    entry("compare", "Between turns", "/{originalTurnId}/{modifiedTurnId}"),
  ];
}

function segmentsOf(path: string): string[] {
  try {
    return path.split("/").map(decodeURIComponent);
  } catch {
    // A broken escape can't have come from a template, so it names no changeset.
    return [];
  }
}

/** The inverse of expanding one of those templates. */
export function parseChangesetUri(uri: string): { owner: string; scope: Scope } | undefined {
  const [, owner, path = ""] = /^(.+)\/changeset\/(.+)$/.exec(uri) ?? [];
  if (owner === undefined) return undefined;
  const [kind, first, second, extra] = segmentsOf(path);
  if (first === undefined) {
    return kind === "branch" || kind === "session" || kind === "uncommitted" ? { owner, scope: { kind } } : undefined;
  }
  if (second === undefined) return kind === "turn" ? { owner, scope: { kind, turnId: first } } : undefined;
  return kind === "compare" && extra === undefined ? { owner, scope: { kind, from: first, to: second } } : undefined;
}

export function operationsOf({ kind }: Scope, turnIsRunning: boolean): ChangesetOperation[] {
  const status = kind === "uncommitted" && turnIsRunning ? "disabled" : "idle";
  const commit = { id: "commit", label: "Commit", scopes: ["changeset"], status };
  const confirmation = "Discard the changes to this file?";
  const discard = { id: "discard-changes", label: "Discard", scopes: ["resource"], confirmation, status };
  return kind === "uncommitted" ? [commit, discard] : [commit];
}
