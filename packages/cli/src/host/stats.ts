import type { Attributes, MeterProvider as Provider } from "@opentelemetry/api";
import {
  createDenyListAttributesProcessor,
  type Histogram,
  MeterProvider,
  MetricReader,
} from "@opentelemetry/sdk-metrics";

class OnDemandReader extends MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

/** Every series has the first two, and the others repeat what the failure's message says. */
const LEFT_OUT = ["rpc.system", "rpc.system.name", "error.type", "rpc.response.status_code"];

function labelOf(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes);
  return pairs.length ? `${name}{${pairs.map(([key, value]) => `${key}=${value}`).join(",")}}` : name;
}

function formatValue(value: number | Pick<Histogram, "count" | "sum" | "max">, unit: string): string {
  if (typeof value === "number") return `${value}`;
  const { count, sum = 0, max = 0 } = value;
  return `count=${count} mean=${(sum / count).toFixed(1)}${unit} max=${max.toFixed(1)}${unit}`;
}

/** Collects the client's metrics. `report` gives a line for each series. */
export function collectStats(): { meterProvider: Provider; report(): Promise<string[]> } {
  const reader = new OnDemandReader();
  const views = [{ instrumentName: "*", attributesProcessors: [createDenyListAttributesProcessor(LEFT_OUT)] }];
  const meterProvider = new MeterProvider({ readers: [reader], views });
  return {
    meterProvider,
    async report() {
      const { resourceMetrics } = await reader.collect();
      await meterProvider.shutdown();
      return resourceMetrics.scopeMetrics
        .flatMap(({ metrics }) => metrics)
        .flatMap(({ descriptor: { name, unit }, dataPoints }) =>
          dataPoints.map(({ attributes, value }) => `${labelOf(name, attributes)} ${formatValue(value, unit)}`),
        )
        .sort();
    },
  };
}
