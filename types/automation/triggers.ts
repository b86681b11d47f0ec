import type { ConfigSchema } from "../common/config.js";

/**
 * @open
 * @experimental
 */
export type AutomationTrigger = AutomationScheduleTrigger | AutomationEventTrigger;

/**
 * Whether firings that were missed are forgotten, or made up for by one run.
 * @open
 * @experimental
 */
export type AutomationMisfirePolicy = "skip" | "runOnce";

/** @experimental */
export interface AutomationScheduleTrigger {
  kind: "schedule";
  id: string;
  schedule: AutomationSchedule;
  /** Absent means `runOnce`. */
  misfirePolicy?: AutomationMisfirePolicy;
}

/** @experimental */
export interface AutomationSchedule {
  /** Cron with five fields: minute, hour, day, month and weekday. */
  expression: string;
  /** An IANA name, such as `Europe/Paris`. */
  timeZone: string;
}

export interface AutomationEventSourceBase {
  type: string;
  title: string;
  description?: string;
  events: AutomationTriggerEventDefinition[];
}

/**
 * Fires on the chosen `events` of the trigger definition that `type` names.
 * @experimental
 */
export interface AutomationEventTrigger extends AutomationEventSourceBase {
  kind: "event";
  id: string;
  config?: Record<string, unknown>;
}

/**
 * A kind of event trigger that the host offers.
 * @experimental
 */
export interface AutomationTriggerDefinition extends AutomationEventSourceBase {
  configSchema?: ConfigSchema;
}

/** @experimental */
export interface AutomationTriggerEventDefinition {
  id: string;
  title: string;
  description?: string;
}
