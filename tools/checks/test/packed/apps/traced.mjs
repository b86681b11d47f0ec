// Registers an SDK through the app's own OpenTelemetry API, and prints the spans that the client gives it.
import { connect, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { trace } from "@opentelemetry/api";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";

const exporter = new InMemorySpanExporter();
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));

const host = connect({ transport: webSocket(process.env.AHP_URL) });
unwrap(await host.ready());
await host.close();

const api = globalThis[Symbol.for("opentelemetry.js.api.1")].version;
console.log(JSON.stringify({ api, spans: exporter.getFinishedSpans().map(({ name }) => name) }));
