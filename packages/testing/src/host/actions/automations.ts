import { AUTOMATIONS_URI, type AutomationEntry, type StateAction } from "@ahp/abstractions";
import type { Core } from "../core.js";

const find = (core: Core, uri: string): AutomationEntry | undefined =>
  core.channels.require("automation", AUTOMATIONS_URI).entries.find(({ resource }) => resource === uri);

export function automationRefusal(core: Core, action: StateAction): string | undefined {
  const blank = (title: string | undefined) => (title?.trim() === "" ? "An automation needs a title." : undefined);
  switch (action.type) {
    case "automation/createRequested":
      return find(core, action.resource) ? "That automation already exists." : blank(action.definition.title);
    case "automation/updateRequested":
      return find(core, action.resource) ? blank(action.changes.title) : "There is no such automation.";
    default:
      return undefined;
  }
}

/** Answers a request to create or update with `automation/set`. Automations are stored, and never run. */
export function performAutomationAction(core: Core, action: StateAction): void {
  if (action.type !== "automation/createRequested" && action.type !== "automation/updateRequested") return;
  const modifiedAt = core.timestamp();
  const set = (automation: AutomationEntry) => core.apply(AUTOMATIONS_URI, { type: "automation/set", automation });
  if (action.type === "automation/createRequested") {
    const { resource, definition } = action;
    set({ resource, definition, runs: [], operations: ["update", "remove"], createdAt: modifiedAt, modifiedAt });
    return;
  }
  const entry = find(core, action.resource);
  if (entry) set({ ...entry, definition: { ...entry.definition, ...action.changes }, modifiedAt });
}
