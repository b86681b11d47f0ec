import type { SessionUpdate } from "@agentclientprotocol/sdk";
import { AhpError } from "@ahp/abstractions";
import type { AgentTurn } from "@ahp/host";
import { type Offer, optionalOffer } from "./answers.js";
import type { Connection } from "./connection.js";
import type { Setup } from "./options.js";
import { modeNotTaken, noSuchMode, noSuchModel } from "./problems.js";
import { allows, isMode, isModel, type Setting, settingsOf, type Value } from "./settings.js";

/** The host lists this model until the agent's own are known. */
const PLACEHOLDER_MODEL = "default";

const choicesOf = (setting: Setting | undefined): string[] => setting?.choices?.map(({ value }) => value) ?? [];

/** Keeps the settings of one ACP session in step with those of its chat. */
export class SessionSettings {
  readonly #setup: Setup;
  readonly #connection: Connection;
  readonly #sessionId: string;
  /** As they were when the session was opened. */
  readonly #initial: readonly Setting[];
  #settings: readonly Setting[];
  /** The keys that the chat had a value for in the turn before. */
  #chosenKeys: readonly string[] = [];
  #isApplying = false;

  constructor(setup: Setup, connection: Connection, sessionId: string, offer: Offer) {
    this.#setup = setup;
    this.#connection = connection;
    this.#sessionId = sessionId;
    this.#initial = settingsOf(offer);
    this.#settings = this.#initial;
  }

  get model(): Setting | undefined {
    return this.#settings.find(isModel);
  }

  /** Sets the turn's model first, since the other settings may depend on it. */
  async apply(turn: AgentTurn): Promise<void> {
    this.#isApplying = true;
    try {
      await this.#applyModel(turn.message.model?.id);
      for (const { key, value } of this.#initial) {
        const isTakenBack = this.#chosenKeys.includes(key) && !Object.hasOwn(turn.config, key);
        if (isTakenBack) await this.#applyValue(turn, key, value);
      }
      for (const [key, value] of Object.entries(turn.config)) await this.#applyValue(turn, key, value);
      this.#chosenKeys = Object.keys(turn.config);
    } finally {
      this.#isApplying = false;
    }
  }

  /** Takes an update from the agent, and gives the settings that it changed of its own accord. */
  changedBy(update: SessionUpdate): Setting[] {
    const before = this.#settings;
    const mode = before.find(isMode);
    if (update.sessionUpdate === "current_mode_update" && mode) this.#note(mode.key, update.currentModeId);
    if (update.sessionUpdate === "config_option_update") this.#noteOptions(optionalOffer.parse(update));
    // An echo of what is being sent is no news, and could undo a choice that a user has made meanwhile.
    if (this.#isApplying || this.#settings === before) return [];
    return this.#settings.filter(({ key, value }) => before.some((old) => old.key === key && old.value !== value));
  }

  async #applyModel(wanted: string | undefined): Promise<void> {
    const { model } = this;
    if (model && allows(model, wanted)) await this.#set(model, wanted);
    else if (wanted !== undefined && wanted !== PLACEHOLDER_MODEL) {
      throw new AhpError(noSuchModel(this.#setup, wanted, choicesOf(model)));
    }
  }

  /** A mode says what the agent may do unasked, so no turn runs in another than the chat's. Other settings give way. */
  async #applyValue(turn: AgentTurn, key: string, given: unknown): Promise<void> {
    const { displayName } = this.#setup;
    const offered = this.#settings.filter((one) => !isModel(one));
    const setting = offered.find((one) => one.key === key);
    if (!setting) {
      const keys = offered.map((one) => one.key).join(", ") || "none";
      if (!this.#chosenKeys.includes(key)) turn.notice(`${displayName} has no setting "${key}". It has: ${keys}.`);
      return;
    }
    // A client that had no schema to go by can't tell the choice "1" from a number.
    const value = setting.choices ? String(given) : given;
    if (allows(setting, value)) {
      await this.#set(setting, value);
      const now = this.#settings.find((one) => one.key === key)?.value ?? value;
      if (isMode(setting) && now !== value) throw new AhpError(modeNotTaken(this.#setup, String(now)));
    } else if (isMode(setting)) {
      throw new AhpError(noSuchMode(this.#setup, String(value), choicesOf(setting)));
    } else {
      const instead = `${JSON.stringify(value)} for ${setting.name}, so it uses ${JSON.stringify(setting.value)}`;
      turn.notice(`${displayName} does not offer ${instead}.`);
      void turn.session.setConfig({ [key]: setting.value });
    }
  }

  async #set(setting: Setting, value: Value): Promise<void> {
    const mayHaveChanged = isMode(setting) && this.#connection.quirks.hidesModeChanges;
    if (setting.value === value && !mayHaveChanged) return;
    const { method, params } = setting.change(value);
    const answer = await this.#connection.ask(method, { sessionId: this.#sessionId, ...params }, optionalOffer);
    this.#note(setting.key, value);
    this.#noteOptions(answer);
  }

  #note(key: string, value: Value): void {
    this.#settings = this.#settings.map((setting) => (setting.key === key ? { ...setting, value } : setting));
  }

  #noteOptions(offer: Offer): void {
    if (!offer.configOptions) return;
    const listed = settingsOf(offer);
    const unlisted = this.#settings.filter(({ key, isOption }) => !isOption && !listed.some((one) => one.key === key));
    this.#settings = [...listed, ...unlisted];
  }
}
