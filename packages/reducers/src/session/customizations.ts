import type {
  ChildCustomization,
  Customization,
  CustomizationEnablement,
  McpServerCustomization,
  SessionState,
} from "@ahp/abstractions";
import { editEach, editFirst, hasId, replaceAt, unlessEmpty } from "../shared/lists.js";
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
  const toggle: Edit = (entry) =>
    entry.type === "plugin" || entry.type === "mcpServer"
      ? compact({ ...entry, enablement: unlessEmpty(enablement) })
      : { ...entry, enabled: enablement[0]?.enabled ?? true };
  return patch(state, { customizations: editNearest(state.customizations, id, toggle) });
}

/** Edits one entry: the first of `entries` with the id, or else the first that the same search finds inside one. */
function editNearest<T extends Entry>(
  entries: T[] | undefined,
  id: string,
  edit: Edit,
  parent?: Entry,
): T[] | undefined {
  const matches = (entry: Entry) => entry.id === id && (parent?.type !== "mcpServer" || entry.type === "skill");
  if (!entries || entries.some(matches)) return editFirst(entries, matches, edit);
  for (const [index, entry] of entries.entries()) {
    // The search goes into containers, which are at the top, and into servers.
    const { children }: Entry & { children?: Entry[] } = entry;
    const edited = !parent || entry.type === "mcpServer" ? editNearest(children, id, edit, entry) : children;
    if (edited !== children) return replaceAt(entries, index, { ...entry, children: edited });
  }
  return entries;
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
