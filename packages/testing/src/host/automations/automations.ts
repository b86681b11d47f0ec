import {
  AUTOMATIONS_URI,
  type AutomationEntry,
  type AutomationRunSummary,
  ErrorCode,
  ROOT_URI,
  type StateAction,
} from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { isObject } from "../shape.js";
import type { Channels } from "../state/channels.js";
import { invalidParams, RpcError } from "../wire/rpc-error.js";
import { definitionFault } from "./definition.js";
import type { AutomationRuns } from "./runs.js";
import { isFinished, RUN_HISTORY_LIMIT } from "./runs.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly runs: AutomationRuns;
}

/** The catalogue of automations. They run when a client asks: triggers are stored, and never fire. */
export class Automations {
  readonly #env: Environment;
  readonly #channels: Channels;
  readonly #runs: AutomationRuns;
  /** The run that each request has started, so that repeating a request starts no other. */
  readonly #requests = new Map<string, string>();

  constructor({ env, channels, runs }: Needs) {
    this.#env = env;
    this.#channels = channels;
    this.#runs = runs;
    channels.add("automation", AUTOMATIONS_URI, { entries: [] });
    channels.onApplied.add((_channel, { type }) => type === "root/configChanged" && this.#updateOperations());
    runs.onChanged.add((run) => this.#listRun(run));
  }

  refusalOf(uri: string, action: StateAction): string | undefined {
    switch (action.type) {
      case "automation/createRequested":
        return this.#find(action.resource)
          ? "That automation already exists."
          : definitionFault(this.#env, action.definition);
      case "automation/updateRequested":
        return this.#find(action.resource)
          ? definitionFault(this.#env, action.changes)
          : "There is no such automation.";
      case "automationRun/cancelRequested":
        return isFinished(this.#channels.require("automationRun", uri).lifecycle)
          ? "That run has finished."
          : undefined;
      default:
        return undefined;
    }
  }

  /** Carries out a client's request that has been accepted. */
  perform(uri: string, action: StateAction): void {
    if (action.type === "automationRun/cancelRequested") this.#runs.cancel(uri);
    else if (action.type === "automation/createRequested") {
      const { resource, definition } = action;
      const createdAt = this.#env.timestamp();
      this.#set({ resource, definition, runs: [], operations: this.#operations(), createdAt, modifiedAt: createdAt });
    } else if (action.type === "automation/updateRequested") {
      const entry = this.#find(action.resource);
      const modifiedAt = this.#env.timestamp();
      if (entry) this.#set({ ...entry, definition: { ...entry.definition, ...action.changes }, modifiedAt });
    }
  }

  run(automation: string, requestId: string): string {
    const entry = this.require(automation);
    const key = JSON.stringify([automation, requestId]);
    const run = this.#requests.get(key) ?? this.#runs.start(entry);
    this.#requests.set(key, run);
    return run;
  }

  require(automation: string): AutomationEntry {
    if (this.#isLocked()) throw new RpcError(ErrorCode.InternalError, "Automation migration must complete first.");
    const entry = this.#find(automation);
    if (!entry) throw invalidParams(`There is no automation ${automation}.`);
    return entry;
  }

  /** VS Code runs nothing until its root config has both of these. */
  #isLocked(): boolean {
    if (!this.#env.vscode) return false;
    const values = this.#channels.require("root", ROOT_URI).config?.values ?? {};
    const migration = values["vscode.automationMigration"];
    return values.automationsEnabled !== true || !isObject(migration) || migration.status !== "complete";
  }

  #operations(): AutomationEntry["operations"] {
    return this.#isLocked() ? ["update", "remove"] : ["update", "remove", "run"];
  }

  #updateOperations(): void {
    if (!this.#env.vscode) return;
    const operations = this.#operations();
    for (const entry of this.#channels.require("automation", AUTOMATIONS_URI).entries) {
      if (entry.operations?.length !== operations.length) this.#set({ ...entry, operations });
    }
  }

  #listRun(run: AutomationRunSummary): void {
    const entry = this.#find(run.automation);
    if (!entry) return;
    const { runs: old = [] } = entry;
    const isListed = old.some(({ resource }) => resource === run.resource);
    const runs = isListed ? old.map((one) => (one.resource === run.resource ? run : one)) : [run, ...old];
    const dropped = runs.filter(({ lifecycle }) => isFinished(lifecycle)).slice(RUN_HISTORY_LIMIT);
    this.#set({ ...entry, runs: runs.filter((one) => !dropped.includes(one)) });
  }

  #set(automation: AutomationEntry): void {
    this.#channels.apply(AUTOMATIONS_URI, { type: "automation/set", automation });
  }

  #find(uri: string): AutomationEntry | undefined {
    return this.#channels.require("automation", AUTOMATIONS_URI).entries.find(({ resource }) => resource === uri);
  }
}
