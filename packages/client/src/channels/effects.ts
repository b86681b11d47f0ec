import type { AutomationState, ChatState, StateAction } from "@ahp/abstractions";

// Hosts leave out the echo of a few actions, so these also settle when their effect is seen.

/** Whether `seen` is what the host sends when it has accepted `sent`. */
export function isEffectOf(sent: StateAction, seen: StateAction): boolean {
  switch (sent.type) {
    case "chat/turnStarted":
      return seen.type === sent.type && seen.turnId === sent.turnId;
    case "automation/createRequested":
    case "automation/updateRequested":
      return seen.type === "automation/set" && seen.automation?.resource === sent.resource;
    case "automation/removed":
      return seen.type === sent.type && seen.resource === sent.resource;
    default:
      return false;
  }
}

/** Whether a state shows the action's effect. No state can prove an update: someone else may have made it. */
export function showsEffect(sent: StateAction, state: unknown): boolean {
  const { activeTurn, turns, entries } = state as Partial<ChatState & AutomationState>;
  if (sent.type === "chat/turnStarted") {
    return activeTurn?.id === sent.turnId || !!turns?.some((turn) => turn?.id === sent.turnId);
  }
  if (sent.type !== "automation/createRequested" && sent.type !== "automation/removed") return false;
  return entries?.some((entry) => entry?.resource === sent.resource) === (sent.type === "automation/createRequested");
}

export const mayLackEcho = ({ type }: StateAction): boolean =>
  type === "chat/turnStarted" || type.startsWith("automation/");
