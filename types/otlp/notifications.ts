import type { URI } from "../common/basics.js";

/** The channel to subscribe to for each signal that the host exports. */
export interface TelemetryCapabilities {
  /** May be a template with a `level` variable: the lowest severity wanted. */
  logs?: URI;
  traces?: URI;
  metrics?: URI;
}

export interface OtlpExportBase {
  channel: URI;
  /** An OTLP/JSON export request, untouched. */
  payload: Record<string, unknown>;
}

export interface OtlpExportLogsParams extends OtlpExportBase {}

export interface OtlpExportTracesParams extends OtlpExportBase {}

export interface OtlpExportMetricsParams extends OtlpExportBase {}
