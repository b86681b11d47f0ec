import type { Approval, HostOptions } from "../options.js";
import { findToolCall } from "../rules/turn-parts.js";
import type { Catalogue } from "../sessions/catalogue.js";
import type { Runtime } from "../support/runtime.js";

/** Tells the app of each decision on a tool call, in the same step in which it is committed. */
export function reportApprovals(catalogue: Catalogue, runtime: Runtime, onApproval: HostOptions["onApproval"]): void {
  if (!onApproval) return;
  catalogue.listen({
    committed({ ref }, { steps }) {
      for (const step of steps) {
        if (step.kind !== "chat" || step.action.type !== "chat/toolCallConfirmed" || !step.cause) continue;
        const { turnId, toolCallId, approved, selectedOptionId } = step.action;
        const call = findToolCall(step.after.activeTurn, toolCallId);
        const input = call && "toolInput" in call ? call.toolInput : undefined;
        const approval: Approval = {
          principal: step.cause.sender.principal,
          clientId: step.cause.origin.clientId,
          session: ref.uri,
          chat: step.after.resource,
          turnId,
          toolCallId,
          toolName: call?.toolName ?? "",
          input: typeof input === "string" ? input : undefined,
          approved,
          optionId: selectedOptionId,
        };
        void runtime.guard("onApproval", () => onApproval(approval));
      }
    },
  });
}
