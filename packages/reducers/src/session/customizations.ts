import type {
  ChildCustomization,
  Customization,
  CustomizationEnablement,
  McpServerCustomization,
  SessionState,
} from "@ahp/abstractions";
import { editEach, editFirst, hasId, unlessEmpty } from "../shared/lists.js";
import { compact, patch } from "../shared/objects.js";

type Entry = Customization | ChildCustomization;
type Edit = <T extends Entry>(entry: T) => T | undefined;

/** A top-level match hides all children. Otherwise each container offers its first match. */
function editEntry(state: SessionState, id: string, edit: Edit): SessionState {
  const { customizations = [] } = state;
  const next = customizations.some(hasId(id))
    ? editFirst(customizations, hasId(id), edit)
    : editEach(customizations, (entry) =>
        entry.type === "mcpServer" ? entry : patch(entry, { children: editFirst(entry.children, hasId(id), edit) }),
      );
  return next === customizations ? state : { ...state, customizations: next };
}

export const removeCustomization = (state: SessionState, id: string): SessionState =>
  editEntry(state, id, () => undefined);

export function toggleCustomization(
  state: SessionState,
  id: string,
  enablement: CustomizationEnablement[],
): SessionState {
  // Unlike the other actions, a toggle stops at the first container.
  let matches = 0;
  return editEntry(state, id, (entry) => {
    if (matches++) return entry;
    return entry.type === "plugin" || entry.type === "mcpServer"
      ? compact({ ...entry, enablement: unlessEmpty(enablement) })
      : { ...entry, enabled: enablement[0]?.enabled ?? true };
  });
}

/** `changes` returns nothing to leave a server alone. */
export const editMcpServer = (
  state: SessionState,
  id: string,
  changes: (server: McpServerCustomization) => Partial<McpServerCustomization> | undefined,
): SessionState =>
  editEntry(state, id, (entry) => {
    const changed = entry.type === "mcpServer" && changes(entry);
    return changed ? compact({ ...entry, ...changed }) : entry;
  });
