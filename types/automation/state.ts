import type { AutomationRunSummary } from "../automation-run/state.js";
import type { Message } from "../chat/messages.js";
import type { URI, WithMeta } from "../common/basics.js";
import type { ModelSelection } from "../root/state.js";
import type { AgentSelection, ClientPluginCustomization, PluginCustomization } from "../session/customizations.js";
import type { AutomationTrigger } from "./triggers.js";

/**
 * Each is offered by being present.
 * @experimental
 */
export interface AutomationCapabilities {
  create?: AutomationCreateCapability;
  schedules?: AutomationScheduleCapabilities;
  runCancellation?: AutomationRunCancellationCapability;
  /** How many finished runs an entry lists. */
  runHistoryLimit?: number;
  /** @since 1.0.0 */
  customizations?: AutomationCustomizationsCapability;
}

/** @experimental */
export type AutomationCreateCapability = Record<string, unknown>;

/** @experimental */
export type AutomationRunCancellationCapability = Record<string, unknown>;

/**
 * @since 1.0.0
 * @experimental
 */
export type AutomationCustomizationsCapability = Record<string, unknown>;

/** @experimental */
export interface AutomationScheduleCapabilities {
  minIntervalMinutes?: number;
}

/** @experimental */
export interface AutomationState extends WithMeta {
  /**
   * VS Code 1.135 calls this list `automations`.
   * @formerly automations
   */
  entries: AutomationEntry[];
}

/**
 * @open
 * @experimental
 */
export type AutomationOperation = "update" | "remove" | "run";

/**
 * A saved prompt that the host runs on a schedule, on an event or on request.
 * @experimental
 */
export interface AutomationEntry extends WithMeta {
  /** Names the automation. It is not a channel. */
  resource: URI;
  definition: AutomationDefinition;
  /** ISO 8601. In the past while a missed run is still owed. */
  nextRunAt?: string;
  /** Newest first. */
  runs: AutomationRunSummary[];
  /** Present when `fetchAutomationRuns` can load older runs. */
  runsNextCursor?: string;
  /** What is allowed right now, whatever the capabilities say. */
  operations: AutomationOperation[];
  /** ISO 8601. */
  createdAt: string;
  /** ISO 8601. */
  modifiedAt: string;
  /**
   * The scheduled runs that count towards an `afterRuns` condition.
   * @since 1.0.0
   */
  runCount?: number;
  /**
   * The host's copies of the template's plugins.
   * @since 1.0.0
   */
  customizations?: PluginCustomization[];
}

/** @experimental */
export interface AutomationDefinition extends WithMeta {
  title: string;
  /** Opens every run. Its origin must be `automation`. */
  message: Message;
  session: AutomationSessionTemplate;
  /** Whether triggers fire. A manual run works either way. */
  enabled: boolean;
  triggers: AutomationTrigger[];
  /**
   * Meeting any one turns `enabled` off. At most one of each kind.
   * @since 1.0.0
   */
  disableConditions?: AutomationDisableCondition[];
}

/**
 * Each field that is given replaces the old value whole.
 * @experimental
 */
export type AutomationDefinitionPatch = Partial<AutomationDefinition>;

/** @experimental */
export interface AutomationSessionTemplate {
  provider?: string;
  model?: ModelSelection;
  agent?: AgentSelection;
  workingDirectories?: URI[];
  config?: Record<string, unknown>;
  /**
   * Needs the `customizations` capability.
   * @since 1.0.0
   */
  customizations?: ClientPluginCustomization[];
}

/**
 * @since 1.0.0
 * @experimental
 */
export type AutomationDisableCondition = AutomationAfterRunsCondition | AutomationAfterDateCondition;

/**
 * @since 1.0.0
 * @experimental
 */
export interface AutomationAfterRunsCondition {
  kind: "afterRuns";
  /** @minimum 1 */
  max: number;
}

/**
 * @since 1.0.0
 * @experimental
 */
export interface AutomationAfterDateCondition {
  kind: "afterDate";
  /** ISO 8601. */
  date: string;
}
