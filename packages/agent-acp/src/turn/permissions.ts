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

/** A decision that names no option takes the mildest of its kind. One that nobody made is a cancel. */
export function outcomeOf(options: readonly PermissionOption[], decision: Confirmation): RequestPermissionResponse {
  const fitting = inOrder(options).filter((option) => approves(option) === decision.approved);
  const chosen = fitting.find(({ optionId }) => optionId === decision.optionId) ?? fitting[0];
  if (!chosen || decision.principal === undefined) return { outcome: { outcome: "cancelled" } };
  return { outcome: { outcome: "selected", optionId: chosen.optionId } };
}
