// ACP has three ways to offer a choice: `configOptions`, and the older `modes` and `models`. Here all become settings.
import type { SessionConfigPropertySchema } from "@ahp/abstractions";
import type { AgentDetails } from "@ahp/host";
import type { Offer } from "./answers.js";

export type Value = string | boolean;

export interface Setting {
  readonly key: string;
  readonly name: string;
  readonly description?: string;
  readonly category?: string;
  readonly value: Value;
  /** Whether it is one of `configOptions`, which the agent always sends as a whole. */
  readonly isOption?: boolean;
  /** Absent for a switch. */
  readonly choices?: readonly { readonly value: string; readonly name: string; readonly description?: string }[];
  /** The request that changes it, less the session's id. */
  change(value: Value): { readonly method: string; readonly params: object };
}

export const isModel = ({ category }: Setting): boolean => category === "model";

export const isMode = ({ category, key }: Setting): boolean => category === "mode" || key === "mode";

export const allows = ({ choices }: Setting, value: unknown): value is Value =>
  choices ? choices.some((choice) => choice.value === value) : typeof value === "boolean";

export function settingsOf({ configOptions = [], modes, models }: Offer): Setting[] {
  const settings = configOptions.map(
    ({ id, currentValue, options, ...labels }): Setting => ({
      ...labels,
      key: id,
      isOption: true,
      value: currentValue,
      choices: typeof currentValue === "string" ? (options ?? []) : undefined,
      change: (value) => ({
        method: "session/set_config_option",
        params: { configId: id, value, ...(typeof value === "boolean" && { type: "boolean" }) },
      }),
    }),
  );
  const lacks = (kind: string) => !settings.some(({ key, category }) => category === kind || key === kind);
  if (modes && lacks("mode")) {
    settings.push({
      key: "mode",
      category: "mode",
      name: "Mode",
      value: modes.currentModeId,
      choices: modes.availableModes.map(({ id, ...labels }) => ({ value: id, ...labels })),
      change: (modeId) => ({ method: "session/set_mode", params: { modeId } }),
    });
  }
  if (models && lacks("model")) {
    settings.push({
      key: "model",
      category: "model",
      name: "Model",
      value: models.currentModelId,
      choices: models.availableModels.map(({ modelId, ...labels }) => ({ value: modelId, ...labels })),
      change: (modelId) => ({ method: "session/set_model", params: { modelId } }),
    });
  }
  return settings.map(withCurrentChoice);
}

/** An agent may be set to something that it doesn't list, such as a model named in its arguments. */
function withCurrentChoice(setting: Setting): Setting {
  const { value, choices = [] } = setting;
  if (typeof value !== "string" || choices.some((choice) => choice.value === value)) return setting;
  return { ...setting, choices: [{ value, name: value }, ...choices] };
}

/**
 * It has no default, which the host would put into each new session as if a user had chosen it. The value that one run
 * of an agent had, such as a mode in which it never asks, says nothing of the next run.
 */
const propertyOf = ({ name, description, choices }: Setting): SessionConfigPropertySchema => ({
  type: choices ? "string" : "boolean",
  title: name,
  description,
  enum: choices?.map((choice) => choice.value),
  enumLabels: choices?.map((choice) => choice.name),
  enumDescriptions: choices?.map((choice) => choice.description ?? ""),
  sessionMutable: true,
  chatMutable: true,
});

/** What clients are told, given the settings of a new session. The model in use comes first, as the default. */
export function detailsOf(settings: readonly Setting[]): AgentDetails {
  const model = settings.find(isModel);
  const models = (model?.choices ?? []).map(({ value, name }) => ({ id: value, name }));
  const others = settings.filter((setting) => setting !== model);
  return {
    models: models.sort((a, b) => Number(b.id === model?.value) - Number(a.id === model?.value)),
    config: { type: "object", properties: Object.fromEntries(others.map((one) => [one.key, propertyOf(one)])) },
  };
}
