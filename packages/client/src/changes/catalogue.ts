import { type Changeset, type ChangesetState, fail, ok, problem, type Result } from "@ahp/abstractions";
import { type ChangesetVariables, expandChangesetUri } from "../resources/changeset-uri.js";
import type { SessionHandle } from "../sessions/types.js";
import { contextOf } from "../support/context.js";
import { objectsIn } from "../support/plain-data.js";
import type { OpenChangesOptions } from "./types.js";

export interface FoundChangeset {
  readonly uri: string;
  readonly changeset: Changeset;
}

export const isComputing = ({ status }: ChangesetState): boolean => status === "computing" || status === "recomputing";

/** A `turnId` that is present but undefined still asks for a turn, so that it fails and does not give the whole session. */
function kindOf(options: OpenChangesOptions): string {
  if (options.kind) return options.kind;
  if ("originalTurnId" in options || "modifiedTurnId" in options) return "compare-turns";
  return "turnId" in options ? "turn" : "session";
}

/** Picks one of the changesets that the session and its chat advertise. */
export function findChangeset(session: SessionHandle, options: OpenChangesOptions): Result<FoundChangeset> {
  const { chat, turnId, originalTurnId, modifiedTurnId } = options;
  const kind = kindOf(options);
  const variables: ChangesetVariables = { turnId, originalTurnId, modifiedTurnId };
  const ofSession = objectsIn(session.getSnapshot().state?.changesets);
  const ofChat = objectsIn((chat ?? session.chat).getSnapshot().state?.changesets);
  const isAboutChat = chat || turnId || originalTurnId;
  const offered = isAboutChat ? [...ofChat, ...ofSession] : [...ofSession, ...ofChat];

  let firstFailure: Result<never> | undefined;
  for (const changeset of offered) {
    if (changeset.changeKind !== kind || typeof changeset.uriTemplate !== "string") continue;
    const uri = expandChangesetUri(changeset.uriTemplate, variables);
    if (uri.ok) return ok({ uri: uri.value, changeset });
    firstFailure ??= uri;
  }
  const { quote } = contextOf(session.host);
  const kinds = quote([...new Set(offered.map(({ changeKind }) => quote(changeKind)))].join(", "));
  return (
    firstFailure ??
    fail(
      problem("NotFound", `The session has no "${kind}" changes. It has [${kinds}].`, {
        remedy: "A host may offer more after the first turn, and in a Git repository.",
      }),
    )
  );
}
