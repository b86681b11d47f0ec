import type { AutomationDefinition, AutomationDefinitionPatch, Problem } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { newConfigProblem } from "../sessions/config.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { invalidOption } from "../support/problems.js";
import { promptRequired } from "../turns/problems.js";
import type { AutomationSettings } from "./types.js";

export const BLANK_DEFINITION: AutomationDefinition = {
  title: "",
  message: { text: "", origin: { kind: "automation" } },
  session: {},
  enabled: true,
  triggers: [],
};

const isBlank = (text: unknown): boolean => typeof text !== "string" || !text.trim();

export function faultIn({ title, prompt }: AutomationSettings): Problem | undefined {
  if (title !== undefined && isBlank(title)) return invalidOption("title", "some text");
  return prompt !== undefined && isBlank(prompt) ? promptRequired() : undefined;
}

/** Checks the settings of the runs' sessions as `createSession` does, since a host may silently replace a wrong value. */
export function sessionConfigProblem(
  host: HostConnection,
  { provider, workingDirectories, config }: AutomationSettings["session"] = {},
  { signal, timeoutMs }: WaitOptions,
): Promise<Problem | undefined> {
  return newConfigProblem(host, provider, { workingDirectories, config, signal, timeoutMs });
}

/** The host replaces each member of a patch whole, so each starts from the old one to keep what the app left unsaid. */
export function patchFor(old: AutomationDefinition, settings: AutomationSettings): AutomationDefinitionPatch {
  const { title, enabled, disableConditions, prompt, attachments, session, triggers } = settings;
  const patch: AutomationDefinitionPatch = {};
  if (title !== undefined) patch.title = title;
  if (enabled !== undefined) patch.enabled = enabled;
  if (disableConditions) patch.disableConditions = disableConditions;
  if (prompt !== undefined || attachments) {
    patch.message = { ...old.message, text: prompt ?? old.message.text, ...(attachments && { attachments }) };
  }
  if (session) {
    const { model, ...rest } = { ...old.session, ...session };
    patch.session = { ...rest, ...(model && { model: typeof model === "string" ? { id: model } : model }) };
  }
  if (triggers) {
    const oldTriggers = new Map(objectsIn(old.triggers).map((trigger) => [trigger.id, trigger]));
    patch.triggers = triggers.map((trigger) => {
      const before = oldTriggers.get(trigger.id);
      return before?.kind === trigger.kind ? { ...before, ...trigger } : trigger;
    });
  }
  return patch;
}
