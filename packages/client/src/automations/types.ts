import type {
  AutomationDefinition,
  AutomationEntry,
  AutomationRunState,
  AutomationSessionTemplate,
  MessageAttachment,
  ModelSelection,
  Result,
  Store,
  UsageInfo,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostContext } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import type { Synced } from "../support/types.js";

/** The parts of an automation that an app sets. When it is created, it is `enabled` and has no triggers by default. */
export interface AutomationSettings
  extends Partial<Pick<AutomationDefinition, "title" | "enabled" | "triggers" | "disableConditions">> {
  /** The first message of each run. */
  prompt?: string;
  attachments?: MessageAttachment[];
  /** The session that each run makes. Its `model` may be just an id. Its `config` is checked as `createSession`'s is. */
  session?: Omit<AutomationSessionTemplate, "model"> & { model?: string | ModelSelection };
}

export interface CreateAutomationOptions extends AutomationSettings, WaitOptions {
  title: string;
  prompt: string;
  /** Default: `ahp-automation:/` and a random id. */
  uri?: string;
}

export interface RunAutomationOptions extends WaitOptions {
  /** The host gives the same run for the same id, so pass one if you may have to try again. Default: a random one. */
  requestId?: string;
}

/** One automation. Its store ends with `NotFound` when it is removed. Disposing only releases it. */
export interface AutomationHandle extends Store<Synced<AutomationEntry>>, Disposable {
  readonly uri: string;
  readonly context: HostContext;
  /**
   * Changes what is given and keeps the rest, members that this SDK does not know included. `session` is laid over the
   * old one. `triggers` is the whole new list, in which each is laid over the old one with its id and kind.
   */
  update(changes: AutomationSettings, options?: WaitOptions): Promise<Result<void>>;
  /**
   * Starts a run now, enabled or not. Gives `PolicyRejected` if the host has it locked, and never unlocks it.
   * A problem with `sent: true` may have left a run going; the same `requestId` gives that run.
   */
  run(options?: RunAutomationOptions): Promise<Result<AutomationRunHandle>>;
  /** Removes it from the host, and releases it. */
  delete(options?: WaitOptions): Promise<Result<void>>;
  /** The host keeps it, and its triggers go on firing. Releasing twice is harmless. */
  release(): void;
}

export interface AutomationRunResult {
  /** Later hosts may end a run in other ways, such as `skipped`. */
  readonly status: "completed" | "cancelled" | (string & {});
  /** The URI of the session that did the work, for `openSession`. */
  readonly session?: string;
  readonly usage?: UsageInfo;
}

/** One run of an automation. Disposing only releases it. */
export interface AutomationRunHandle extends Store<Synced<AutomationRunState>>, Disposable {
  readonly uri: string;
  readonly context: HostContext;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"automationRun">;
  /**
   * Waits for the run to end, with no time limit unless one is given. One that fails gives `TurnFailed`. A run that
   * waits for an approval has not ended: answer it through `openInbox`.
   */
  wait(options?: WaitOptions): Promise<Result<AutomationRunResult>>;
  /** Stops the run, and succeeds once it has ended in any way. */
  cancel(options?: WaitOptions): Promise<Result<void>>;
  /** The run goes on. Releasing twice is harmless. */
  release(): void;
}
