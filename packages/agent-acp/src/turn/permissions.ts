import type { PermissionOption, PermissionOptionKind, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import type { ConfirmationOption } from "@ahp/abstractions";
import type { Confirmation } from "@ahp/host";

/** VS Code makes the first approving option its main button, so that must be the one that grants least. */
const ORDER: readonly PermissionOptionKind[] = ["allow_once", "allow_always", "reject_once", "reject_always"];

const inOrder = (options: readonly PermissionOption[]): PermissionOption[] =>
  ORDER.flatMap((kind) => options.filter((option) => option.kind === kind));

const approves = ({ kind }: PermissionOption): boolean => kind.startsWith("allow");

export const confirmationOptions = (options: readonly PermissionOption[]): ConfirmationOption[] =>
  inOrder(options).map((option) => ({
    id: option.optionId,
    label: option.name,
    kind: approves(option) ? "approve" : "deny",
  }));

/**
 * A decision that names no option holds for this request alone: a lasting rule is set only by picking it. If the agent
 * has no such option, or nobody decided, the request is cancelled.
 */
export function outcomeOf(options: readonly PermissionOption[], decision: Confirmation): RequestPermissionResponse {
  const once = decision.approved ? "allow_once" : "reject_once";
  const chosen =
    inOrder(options).find((one) => one.optionId === decision.optionId && approves(one) === decision.approved) ??
    options.find(({ kind }) => kind === once);
  if (!chosen || decision.principal === undefined) return { outcome: { outcome: "cancelled" } };
  return { outcome: { outcome: "selected", optionId: chosen.optionId } };
}
