import { ErrorCode, type InvokeChangesetOperationParams, type InvokeChangesetOperationResult } from "@ahp/abstractions";
import { messageOf } from "../../message-of.js";
import type { Changesets, OpenChangeset } from "../changes/changesets.js";
import type { Environment } from "../environment.js";
import { isString, optional, shaped } from "../shape.js";
import type { Channels } from "../state/channels.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import type { Commands } from "./command.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly changesets: Changesets;
}

function operate(
  { env, changesets }: Needs,
  { session, ledger }: OpenChangeset,
  { operationId, target }: InvokeChangesetOperationParams,
): InvokeChangesetOperationResult {
  ledger.catchUp();
  const uncommitted = ledger.changesIn({ kind: "uncommitted" });
  if (operationId === "commit") {
    if (uncommitted.length === 0) return { message: "There is nothing to commit." };
    ledger.commit();
    return { message: { markdown: `Committed ${uncommitted.length} changed file(s).` } };
  }
  const change = uncommitted.find(({ uri }) => uri === target?.resource);
  if (!change) throw invalidParams(`${target?.resource} has no uncommitted changes.`);
  if (env.vscode && !change.before) {
    throw new RpcError(ErrorCode.InternalError, `git can't restore ${change.uri}, which is untracked.`);
  }
  changesets.record(session, undefined, [{ uri: change.uri, before: change.after, after: change.before }]);
  return {};
}

export const changesetCommands = (needs: Needs): Commands => ({
  invokeChangesetOperation: {
    shape: { operationId: isString, target: optional(shaped({ kind: isString, resource: isString })) },
    run(params) {
      const { channels, changesets } = needs;
      const { channel, operationId, target } = params;
      channels.open(channel);
      const { files, operations } = channels.require("changeset", channel);
      const operation = operations?.find(({ id }) => id === operationId);
      if (!operation) throw invalidParams(`This changeset has no operation "${operationId}".`);
      if (operation.status === "disabled") throw invalidParams(`The operation "${operationId}" is disabled.`);
      if (!operation.scopes.includes(target?.kind ?? "changeset")) {
        throw invalidParams(`The operation "${operationId}" takes a target of: ${operation.scopes.join(", ")}.`);
      }
      const nonce = files.find(({ id }) => id === target?.resource)?.nonce;
      if (nonce !== undefined && target?.nonce !== undefined && nonce !== target.nonce) {
        throw new RpcError(ErrorCode.Conflict, `${target.resource} has changed since it was listed.`);
      }
      // The operations of a changeset that a test added have no effect.
      const open = changesets.find(channel);
      if (!open) return {};
      const report = { type: "changeset/operationStatusChanged", operationId } as const;
      channels.apply(channel, { ...report, status: "running" });
      try {
        const result = operate(needs, open, params);
        channels.apply(channel, { ...report, status: "idle" });
        changesets.refresh(open.session);
        return result;
      } catch (cause) {
        const error = { errorType: "operationFailed", message: messageOf(cause) };
        channels.apply(channel, { ...report, status: "error", error });
        throw cause;
      }
    },
  },
});
