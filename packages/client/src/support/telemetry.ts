import type { Clock, Problem, RequestId } from "@ahp/abstractions";
import {
  type Attributes,
  type Context,
  createNoopMeter,
  type MeterProvider,
  metrics,
  ProxyTracerProvider,
  trace,
} from "@opentelemetry/api";
import type { HostContext } from "./context.js";
import type { TelemetryOptions } from "./options.js";

const SCOPE = "@ahp/client";
/** `SpanKind.CLIENT` and `SpanStatusCode.ERROR`. */
const CLIENT_SPAN = 2;
const ERROR_STATUS = 2;
const MAX_METHODS = 128;

type MessageKind = "request" | "notification" | "response";

function createInstruments(provider: MeterProvider) {
  const meter = provider.getMeter(SCOPE);
  const counter = (name: string, unit: string) => meter.createCounter(`ahp.client.${name}`, { unit: `{${unit}}` });
  const level = (name: string, unit: string) => meter.createUpDownCounter(`ahp.client.${name}`, { unit: `{${unit}}` });
  const timing = (name: string) => meter.createHistogram(`ahp.client.${name}`, { unit: "ms" });
  return {
    provider,
    isOff: meter === createNoopMeter(),
    sent: counter("messages.sent", "message"),
    received: counter("messages.received", "message"),
    malformed: counter("frames.malformed", "frame"),
    dropped: counter("events.dropped", "event"),
    reconnects: counter("reconnects", "reconnect"),
    dispatches: counter("dispatches", "dispatch"),
    resyncs: counter("channel.resyncs", "resync"),
    inFlight: level("requests.in_flight", "request"),
    subscriptions: level("subscriptions.active", "subscription"),
    requestDuration: timing("request.duration"),
    turnDuration: timing("turn.duration"),
    turnFirstText: timing("turn.time_to_first_text"),
  };
}

/** Everything that the client records. `docs/telemetry.md` is its contract. */
export class Telemetry {
  readonly #options: TelemetryOptions;
  readonly #methods = new Set<string>();
  #instruments?: ReturnType<typeof createInstruments>;

  constructor(options: TelemetryOptions) {
    this.#options = options;
  }

  /** The API has no proxy for a meter provider that is registered later, so each use looks for one. */
  get instruments(): ReturnType<typeof createInstruments> {
    const provider = this.#options.meterProvider ?? metrics.getMeterProvider();
    if (this.#instruments?.provider !== provider) this.#instruments = createInstruments(provider);
    return this.#instruments;
  }

  message(direction: "sent" | "received", kind: MessageKind): void {
    const { instruments } = this;
    if (!instruments.isOff) instruments[direction].add(1, { "ahp.message.kind": kind });
  }

  /** Returns the function that ends it, on the same instrument so that the count comes back to zero. */
  subscription(): () => void {
    const { subscriptions } = this.instruments;
    subscriptions.add(1);
    return () => subscriptions.add(-1);
  }

  /** Returns the function that ends it, or nothing if no SDK would record it. */
  request(method: string, id: RequestId, clock: Clock, parent?: Context): ((failure?: Problem) => void) | undefined {
    const { inFlight, requestDuration, isOff } = this.instruments;
    const tracing = this.#options.tracerProvider ?? trace.getTracerProvider();
    if (isOff && tracing instanceof ProxyTracerProvider && !tracing.getDelegateTracer(SCOPE)) return undefined;
    const startedAt = clock.now();
    const name = this.#bounded(method);
    const attributes: Attributes = { "rpc.system": "jsonrpc", "rpc.method": name };
    const span = tracing.getTracer(SCOPE).startSpan(`ahp.request ${name}`, { kind: CLIENT_SPAN, attributes }, parent);
    inFlight.add(1);
    return (failure) => {
      const durationMs = clock.now() - startedAt;
      const outcome = outcomeOf(failure);
      inFlight.add(-1);
      requestDuration.record(durationMs, { "rpc.system": "jsonrpc", "rpc.method": name, "ahp.outcome": outcome });
      span.setAttributes({ "ahp.request.id": id, "ahp.outcome": outcome });
      // The code alone: a problem's detail can name a URI.
      if (failure && outcome !== "cancelled") span.setStatus({ code: ERROR_STATUS, message: failure.code });
      span.end();
    };
  }

  #bounded(method: string): string {
    if (this.#methods.has(method)) return method;
    if (this.#methods.size >= MAX_METHODS || !/^[\w$./-]{1,64}$/.test(method)) return "_OTHER";
    this.#methods.add(method);
    return method;
  }
}

/** The one recorder of a connection. */
export const telemetryOf = (context: HostContext): Telemetry =>
  context.shared(Telemetry, () => new Telemetry(context.telemetry));

function outcomeOf(failure?: Problem): "ok" | "error" | "cancelled" | "timeout" {
  if (!failure) return "ok";
  if (failure.code === "Cancelled") return "cancelled";
  return failure.code === "Timeout" ? "timeout" : "error";
}
