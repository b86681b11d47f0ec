import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";

class OnDemandReader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

/** Real SDK providers, and ways to read back what they were given. */
export function recorder() {
  const reader = new OnDemandReader();
  const exporter = new InMemorySpanExporter();
  const scopes = async () => (await reader.collect()).resourceMetrics.scopeMetrics;
  const metrics = async () => (await scopes()).flatMap((scope) => scope.metrics);
  return {
    providers: {
      meterProvider: new MeterProvider({ readers: [reader] }),
      tracerProvider: new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
    },
    scopes,
    metrics,
    spans: () => exporter.getFinishedSpans(),
    /** A metric's values, keyed by one attribute; a histogram's are its sums. */
    async values(name, attribute) {
      const points =
        (await metrics()).find(({ descriptor }) => descriptor.name === `ahp.client.${name}`)?.dataPoints ?? [];
      const totals = {};
      for (const { attributes, value } of points) {
        const key = attributes[attribute] ?? "all";
        totals[key] = (totals[key] ?? 0) + (value.sum ?? value);
      }
      return totals;
    },
  };
}
