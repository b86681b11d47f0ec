import { AhpError } from "@ahp/abstractions";
import type { AgentTurn } from "@ahp/host";
import { type Offer, optionalOffer } from "./answers.js";
import type { Connection } from "./connection.js";
import type { Setup } from "./options.js";
import { noSuchModel } from "./problems.js";
import { allows, isModel, type Setting, settingsOf, type Value } from "./settings.js";

/** The host lists this model until the agent's own are known. */
const PLACEHOLDER_MODEL = "default";

/** Keeps the settings of one ACP session in step with those of its chat. */
export class SessionSettings {
  readonly #connection: Connection;
  readonly #sessionId: string;
  #settings: readonly Setting[];

  constructor(connection: Connection, sessionId: string, offer: Offer) {
    this.#connection = connection;
    this.#sessionId = sessionId;
    this.#settings = settingsOf(offer);
  }

  get model(): Setting | undefined {
    return this.#settings.find(isModel);
  }

  /** Sets the turn's model first, since the other settings may depend on it. */
  async apply(setup: Setup, turn: AgentTurn): Promise<void> {
    const { model } = this;
    const wanted = turn.message.model?.id;
    if (model && allows(model, wanted)) await this.#set(model, wanted);
    else if (wanted !== undefined && wanted !== PLACEHOLDER_MODEL) {
      throw new AhpError(noSuchModel(setup, wanted, model?.choices?.map(({ value }) => value) ?? []));
    }
    for (const [key, value] of Object.entries(turn.config)) {
      const setting = this.#settings.find((one) => one.key === key);
      if (!setting) continue;
      if (allows(setting, value)) await this.#set(setting, value);
      else {
        const instead = `${JSON.stringify(value)} for ${setting.name}, so it uses ${JSON.stringify(setting.value)}`;
        turn.notice(`${setup.displayName} does not offer ${instead}.`);
        void turn.session.setConfig({ [key]: setting.value });
      }
    }
  }

  /** Takes the agent's new list of options, and gives the values that have changed. */
  optionsChanged(offer: Offer): Record<string, Value> {
    if (!offer.configOptions) return {};
    const before = this.#settings;
    const listed = settingsOf(offer);
    const unlisted = before.filter(({ key, isOption }) => !isOption && !listed.some((one) => one.key === key));
    this.#settings = [...listed, ...unlisted];
    const changed = listed.filter(({ key, value }) => before.find((old) => old.key === key)?.value !== value);
    return Object.fromEntries(changed.map(({ key, value }) => [key, value]));
  }

  /** Takes the agent's new mode, and gives the value that has changed. */
  modeChanged(modeId: string): Record<string, Value> {
    const mode = this.#settings.find(({ category }) => category === "mode");
    if (!mode || mode.value === modeId) return {};
    this.#note(mode.key, modeId);
    return { [mode.key]: modeId };
  }

  async #set(setting: Setting, value: Value): Promise<void> {
    if (setting.value === value) return;
    const { method, params } = setting.change(value);
    const answer = await this.#connection.ask(method, { sessionId: this.#sessionId, ...params }, optionalOffer);
    this.#note(setting.key, value);
    this.optionsChanged(answer);
  }

  #note(key: string, value: Value): void {
    this.#settings = this.#settings.map((setting) => (setting.key === key ? { ...setting, value } : setting));
  }
}
