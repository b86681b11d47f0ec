import type { AutomationDefinitionPatch } from "@ahp/abstractions";
import type { Environment } from "../environment.js";

const VALUE = String.raw`(\d{1,2}|[a-z]{3})`;
const RANGE = `${VALUE}-${VALUE}`;
const LIST_ITEM = new RegExp(String.raw`^((\*|${RANGE})(/[1-9]\d*)?|${VALUE})$`, "i");

/** Checks the form of the five fields, and not whether their values are in range. */
function isCron(expression: string): boolean {
  const fields = expression.trim().split(/\s+/);
  return fields.length === 5 && fields.every((field) => field.split(",").every((item) => LIST_ITEM.test(item)));
}

/** What is wrong with a definition, or with the part of one that an update gives. */
export function definitionFault(
  { options: { habits } }: Environment,
  { title, message, triggers = [] }: AutomationDefinitionPatch,
): string | undefined {
  if (title?.trim() === "") return "An automation needs a title.";
  // Apps' tests rely on the habits "spec" and "vscode" taking a message of any origin.
  const checksOrigin = habits === "vscode-1.141" || habits === "vscode-next";
  if (checksOrigin && message && message.origin.kind !== "automation")
    return 'An automation\'s message must have the origin "automation".';
  for (const trigger of triggers) {
    if (trigger.kind !== "schedule" || isCron(trigger.schedule.expression)) continue;
    return `"${trigger.schedule.expression}" is not a cron expression of five fields.`;
  }
  return undefined;
}
