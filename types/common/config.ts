import type { JsonPrimitive } from "./basics.js";

/** One setting, described in a subset of JSON Schema with labels for a form. */
export interface ConfigPropertySchema {
  type: "string" | "number" | "boolean" | "array" | "object";
  title: string;
  description?: string;
  default?: unknown;
  enum?: JsonPrimitive[];
  /** In the same order as `enum`. */
  enumLabels?: string[];
  /** In the same order as `enum`. */
  enumDescriptions?: string[];
  readOnly?: boolean;
  items?: ConfigPropertySchema;
  /** @since 1.0.0 */
  minItems?: number;
  /** @since 1.0.0 */
  maxItems?: number;
  properties?: Record<string, ConfigPropertySchema>;
  required?: string[];
  additionalProperties?: ConfigPropertySchema;
  /**
   * The setting can change while a session runs. Meant for session settings, but VS Code also puts it on
   * a root one.
   */
  sessionMutable?: boolean;
}

export interface ConfigSchema {
  type: "object";
  properties: Record<string, ConfigPropertySchema>;
  required?: string[];
}

export interface ConfigChangeBase {
  config: Record<string, unknown>;
  /** Drop the values that `config` leaves out, instead of merging. */
  replace?: boolean;
}
