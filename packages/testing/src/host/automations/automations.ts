import { AUTOMATIONS_URI, type AutomationEntry, type StateAction } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import type { Channels } from "../state/channels.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
}

/** The catalogue of automations. */
export class Automations {
  readonly #env: Environment;
  readonly #channels: Channels;

  constructor({ env, channels }: Needs) {
    this.#env = env;
    this.#channels = channels;
    channels.add("automation", AUTOMATIONS_URI, { entries: [] });
  }

  refusalOf(action: StateAction): string | undefined {
    const blank = (title: string | undefined) => (title?.trim() === "" ? "An automation needs a title." : undefined);
    switch (action.type) {
      case "automation/createRequested":
        return this.#find(action.resource) ? "That automation already exists." : blank(action.definition.title);
      case "automation/updateRequested":
        return this.#find(action.resource) ? blank(action.changes.title) : "There is no such automation.";
      default:
        return undefined;
    }
  }

  /** Answers a request to create or update with `automation/set`. */
  perform(action: StateAction): void {
    if (action.type !== "automation/createRequested" && action.type !== "automation/updateRequested") return;
    const modifiedAt = this.#env.timestamp();
    const set = (automation: AutomationEntry) =>
      this.#channels.apply(AUTOMATIONS_URI, { type: "automation/set", automation });
    if (action.type === "automation/createRequested") {
      const { resource, definition } = action;
      set({ resource, definition, runs: [], operations: ["update", "remove"], createdAt: modifiedAt, modifiedAt });
      return;
    }
    const entry = this.#find(action.resource);
    if (entry) set({ ...entry, definition: { ...entry.definition, ...action.changes }, modifiedAt });
  }

  #find(uri: string): AutomationEntry | undefined {
    return this.#channels.require("automation", AUTOMATIONS_URI).entries.find(({ resource }) => resource === uri);
  }
}
