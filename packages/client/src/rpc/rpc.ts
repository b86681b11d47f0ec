import {
  type ActionEnvelope,
  AhpError,
  type ChannelKind,
  type Frame,
  fail,
  fixedChannel,
  type ITransport,
  type JsonRpcError,
  type JsonRpcMessage,
  type JsonRpcRequest,
  type JsonRpcResponse,
  ok,
  type Problem,
  type RequestId,
  type Result,
  ROOT_URI,
  type Serializer,
  type WireContext,
} from "@ahp/abstractions";
import type { Context } from "@opentelemetry/api";
import { refusalToWait } from "../support/deadline.js";
import type { WaitOptions } from "../support/options.js";
import { isObject } from "../support/plain-data.js";
import { malformed, messageOf, unencodable, withSent } from "../support/problems.js";
import type { ChannelEvent, Method, ResultOf } from "../support/types.js";
import { errorReply, toRpcError } from "./errors.js";
import type { Handlers } from "./handlers.js";
import { PendingCalls } from "./pending-calls.js";
import { Pipe } from "./pipe.js";
import type { Runtime } from "./runtime.js";
import { faultInResult, isReadableNotification } from "./shapes.js";

export type NotificationEvent = Extract<ChannelEvent, { type: "notification" }>;

/** What sits on top of a connection. Each call is made before the next frame is read. */
export interface Peer {
  action(envelope: ActionEnvelope): void;
  notification(event: NotificationEvent): void;
  /** A frame was skipped that belonged to `channel`, or to any channel if that is unknown. */
  unreadable?(problem: Problem, channel?: string): void;
  closed(reason: Problem): void;
  kindOf?(channel: string): ChannelKind | undefined;
}

export interface RpcOptions extends WaitOptions {
  /** The span's parent, where that is not the active context. */
  parent?: Context;
}

export type Reply<M extends string> = (result: Result<M extends Method ? ResultOf<M> : unknown>) => void;

/** JSON-RPC over one transport. Each call's callback is called exactly once. */
export class Rpc {
  readonly #runtime: Runtime;
  readonly #handlers: Handlers;
  readonly #peer: Peer;
  readonly #pipe: Pipe;
  readonly #context: WireContext;
  readonly #calls: PendingCalls;
  readonly #lifetime = new AbortController();
  #lastId = 0;
  framesReceived = 0;
  lastFrameAt = 0;

  constructor(transport: ITransport, runtime: Runtime, handlers: Handlers, peer: Peer) {
    this.#runtime = runtime;
    this.#handlers = handlers;
    this.#peer = peer;
    this.#calls = new PendingCalls(runtime.clock);
    this.#context = {
      requestFor: (id) => this.#calls.requestFor(id),
      kindOf: (channel) => peer.kindOf?.(channel),
      report: runtime.report,
    };
    this.#pipe = new Pipe(transport, runtime, {
      frame: (frame) => this.#receive(frame),
      closed: (reason) => {
        // The peer hears first, so that the calls' callbacks find it already disconnected.
        peer.closed(reason);
        this.#calls.failAll(reason);
        this.#lifetime.abort(new AhpError(reason));
      },
    });
  }

  /** Aborted when the connection ends. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** Why the connection ended, once it has. */
  get reason(): Problem | undefined {
    return this.#pipe.reason;
  }

  start(): void {
    this.#pipe.start();
  }

  close(reason: Problem): Promise<void> {
    return this.#pipe.close(reason);
  }

  call<M extends string>(method: M, given: object | undefined, options: RpcOptions, done: Reply<M>): void {
    const { clock, telemetry, limits, secrets } = this.#runtime;
    const { signal, timeoutMs = limits.requestTimeoutMs } = options;
    const id = ++this.#lastId;
    const channel = fixedChannel(method);
    const params = channel ? { channel, ...given } : given;
    if (method === "authenticate" && given && "token" in given && given.token) secrets.add(String(given.token));
    const request: JsonRpcRequest = { jsonrpc: "2.0", id, method, params };
    const endSpan = telemetry.request(method, id, clock, options.parent);
    this.#calls.add(request, timeoutMs, signal, (result) => {
      endSpan?.(result.ok ? undefined : result.problem);
      done(result as Result<never>);
    });
    const refusal = refusalToWait(timeoutMs, signal) ?? this.#send(request, "request");
    if (refusal) this.#calls.settle(id, fail(withSent(refusal, false)));
  }

  /** Returns why the notification was not sent, if it was not. */
  notify(method: string, params: unknown): Problem | undefined {
    return this.#send({ jsonrpc: "2.0", method, params }, "notification");
  }

  #send(
    message: JsonRpcMessage,
    kind: "request" | "notification" | "response",
    context = this.#context,
  ): Problem | undefined {
    let frame: Result<Frame>;
    try {
      frame = this.#runtime.serializer.encode(message, context);
    } catch (cause) {
      frame = fail(unencodable(cause));
    }
    const refusal = frame.ok ? this.#pipe.send(frame.value) : frame.problem;
    if (!refusal) this.#runtime.telemetry.message("sent", kind);
    return refusal && withSent(refusal, false);
  }

  #receive(frame: Frame): void {
    this.framesReceived++;
    this.lastFrameAt = this.#runtime.clock.now();
    let decoded: ReturnType<Serializer["decode"]>;
    try {
      decoded = this.#runtime.serializer.decode(frame, this.#context);
    } catch (cause) {
      decoded = fail(malformed(`a frame that the serializer threw on: ${messageOf(cause)}`));
    }
    if (!decoded.ok) {
      const { problem, id, channel, request } = decoded;
      if (id === undefined) this.#skip(problem, channel);
      else if (!request) this.#failCall(problem, id);
      else {
        this.#count(problem);
        this.#send({ jsonrpc: "2.0", id, error: { code: -32602, message: problem.detail } }, "response");
      }
      return;
    }
    const message: unknown = decoded.value;
    const { id, method, params } = isObject(message) ? message : ({} as Record<string, unknown>);
    if (typeof method !== "string") {
      if (id === undefined) this.#skip(malformed("a frame that is no JSON-RPC message"));
      else this.#response(message as JsonRpcResponse);
      // Some encoders write a null id where a notification has none.
    } else if (id == null) this.#notification(method, params);
    else void this.#request(message as JsonRpcRequest);
  }

  #notification(method: string, params: unknown): void {
    const channel = isObject(params) && typeof params.channel === "string" ? params.channel : undefined;
    if (!isReadableNotification(method, params)) {
      this.#skip(malformed(`a malformed ${method} notification`), method === "action" ? channel : ROOT_URI);
      return;
    }
    this.#runtime.telemetry.message("received", "notification");
    if (method === "action") this.#peer.action(params as ActionEnvelope);
    else this.#peer.notification({ type: "notification", channel: channel ?? ROOT_URI, method, params });
  }

  async #request(request: JsonRpcRequest): Promise<void> {
    this.#runtime.telemetry.message("received", "request");
    const response = await this.#handlers.answer(request, { signal: this.signal });
    const context = { ...this.#context, requestFor: () => request };
    const refusal = this.#send(response, "response", context);
    if (!refusal || this.reason) return;
    this.#runtime.report(refusal);
    this.#send({ jsonrpc: "2.0", id: request.id, error: toRpcError(refusal.detail) }, "response", context);
  }

  #response(response: JsonRpcResponse): void {
    const { id } = response;
    const request = this.#calls.requestFor(id);
    const { result, error } = response as { result?: unknown; error?: JsonRpcError };
    let fault: Problem | undefined;
    if (error === undefined ? result === undefined : typeof error?.code !== "number") {
      fault = malformed("a reply with neither a result nor an error");
    } else if (request) {
      fault = error ? undefined : faultInResult(request, result, this.#runtime.quote);
    } else if (!(typeof id === "number" && id > 0 && id <= this.#lastId)) {
      // A reply to an id that was ours is only late: its call has timed out or been cancelled.
      fault = malformed(error ? `error ${error.code} in reply to no request` : "a reply to no request");
    }
    if (fault?.code === "ProtocolViolation") {
      this.#failCall(fault, id);
      return;
    }
    this.#runtime.telemetry.message("received", "response");
    if (request && error) fault = errorReply(request, error, this.#runtime.secrets);
    if (fault) this.#calls.fail(id, fault);
    else this.#calls.settle(id, ok(result));
  }

  #count(problem: Problem): void {
    this.#runtime.telemetry.instruments.malformed.add(1);
    this.#runtime.report(problem);
  }

  #failCall(problem: Problem, id: RequestId | null): void {
    this.#count(problem);
    this.#calls.fail(id, problem);
  }

  #skip(problem: Problem, channel?: string): void {
    this.#count(problem);
    this.#peer.unreadable?.(problem, channel);
  }
}
