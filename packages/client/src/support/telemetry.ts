import type { Clock, Problem, RequestId } from "@ahp/abstractions";
import {
  type Attributes,
  type Context,
  context,
  createNoopMeter,
  type MeterProvider,
  type MetricAdvice,
  metrics,
  ProxyTracerProvider,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import type { HostContext } from "./context.js";
import type { TelemetryOptions } from "./options.js";

const SCOPE = "@ahp/client";
/** The values of `SpanKind` and of `SpanStatusCode.ERROR`. */
const SPAN_KINDS = { internal: 0, client: 2 };
const ERROR_STATUS = 2;
const MAX_METHODS = 128;

/** The default buckets stop at 10 s, and a turn can take an hour. */
const TURN_BUCKETS_S = [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600, 1_200, 1_800, 3_600];

export interface OpenSpan {
  /** The context in which other spans are its children. */
  readonly context: Context;
  /** `errorType` must hold no text from a host or a user: a problem's code, and never its detail. */
  end(errorType: string | undefined, attributes?: Attributes): void;
}

type MessageKind = "request" | "notification" | "response";

function createInstruments(provider: MeterProvider) {
  const meter = provider.getMeter(SCOPE);
  const counter = (name: string, unit: string) => meter.createCounter(`ahp.client.${name}`, { unit: `{${unit}}` });
  const level = (name: string, unit: string) => meter.createUpDownCounter(`ahp.client.${name}`, { unit: `{${unit}}` });
  const timing = (name: string, advice?: MetricAdvice) =>
    meter.createHistogram(`ahp.client.${name}`, { unit: "ms", advice });
  const forTurns = { explicitBucketBoundaries: TURN_BUCKETS_S.map((seconds) => seconds * 1_000) };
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
    turnDuration: timing("turn.duration", forTurns),
    turnFirstText: timing("turn.time_to_first_text", forTurns),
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
    if (isOff && !this.#tracer) return undefined;
    const startedAt = clock.now();
    const name = this.#bounded(method);
    const attributes = { "rpc.system": "jsonrpc", "rpc.system.name": "jsonrpc", "rpc.method": name };
    const span = this.span(
      `ahp.request ${name}`,
      "client",
      { ...attributes, "jsonrpc.protocol.version": "2.0" },
      parent,
    );
    inFlight.add(1);
    return (failure) => {
      const outcome = outcomeOf(failure);
      const statusCode = failure?.rpc && `${failure.rpc.code}`;
      const errorType = outcome === "cancelled" ? undefined : failure?.code;
      const ending = {
        "ahp.outcome": outcome,
        ...(errorType && { "error.type": statusCode ?? errorType }),
        ...(statusCode && { "rpc.response.status_code": statusCode }),
      };
      inFlight.add(-1);
      requestDuration.record(clock.now() - startedAt, { ...attributes, ...ending });
      span?.end(errorType, { ...ending, "ahp.request.id": id, "jsonrpc.request.id": `${id}` });
    };
  }

  /** Starts a span, unless no SDK would record it. */
  span(
    name: string,
    kind: keyof typeof SPAN_KINDS,
    attributes: Attributes,
    parent = context.active(),
  ): OpenSpan | undefined {
    const span = this.#tracer?.startSpan(name, { kind: SPAN_KINDS[kind], attributes }, parent);
    return (
      span && {
        context: trace.setSpan(parent, span),
        end(errorType, ending) {
          span.setAttributes({ "error.type": errorType, ...ending });
          if (errorType) span.setStatus({ code: ERROR_STATUS, message: errorType });
          span.end();
        },
      }
    );
  }

  get #tracer(): Tracer | undefined {
    const tracing = this.#options.tracerProvider ?? trace.getTracerProvider();
    return tracing instanceof ProxyTracerProvider ? tracing.getDelegateTracer(SCOPE) : tracing.getTracer(SCOPE);
  }

  #bounded(method: string): string {
    if (this.#methods.has(method)) return method;
    if (this.#methods.size >= MAX_METHODS || !/^[\w$./-]{1,64}$/.test(method)) return "_OTHER";
    this.#methods.add(method);
    return method;
  }
}

/** The one recorder of a connection. */
export const telemetryOf = ({ shared, telemetry }: HostContext): Telemetry =>
  shared(Telemetry, () => new Telemetry(telemetry));

function outcomeOf(failure?: Problem): "ok" | "error" | "cancelled" | "timeout" {
  if (!failure) return "ok";
  if (failure.code === "Cancelled") return "cancelled";
  return failure.code === "Timeout" ? "timeout" : "error";
}
