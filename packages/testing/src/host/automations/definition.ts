import type { AutomationDefinitionPatch } from "@ahp/abstractions";

const VALUE = String.raw`(\d{1,2}|[a-z]{3})`;
const RANGE = `${VALUE}(-${VALUE})?`;
const FIELD = new RegExp(String.raw`^((\*|${VALUE}-${VALUE})/[1-9]\d*|\*|${RANGE}(,${RANGE})*)$`, "i");

/** Checks the form of the five fields, and not whether their values are in range. */
function isCron(expression: string): boolean {
  const fields = expression.trim().split(/\s+/);
  return fields.length === 5 && fields.every((field) => FIELD.test(field));
}

/** What is wrong with a definition, or with the part of one that an update gives. */
export function definitionFault({ title, message, triggers = [] }: AutomationDefinitionPatch): string | undefined {
  if (title?.trim() === "") return "An automation needs a title.";
  if (message && message.origin.kind !== "automation")
    return 'An automation\'s message must have the origin "automation".';
  for (const trigger of triggers) {
    if (trigger.kind !== "schedule" || isCron(trigger.schedule.expression)) continue;
    return `"${trigger.schedule.expression}" is not a cron expression of five fields.`;
  }
  return undefined;
}
