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
import { backlogBytes } from "../support/backlog.js";
import { refusalToWait } from "../support/deadline.js";
import { ownTimeoutMs } from "../support/limits.js";
import type { WaitOptions } from "../support/options.js";
import { copyOf, isObject } from "../support/plain-data.js";
import { malformed, messageOf, unencodable, withSent } from "../support/problems.js";
import type { ChannelEvent, Method, ResultOf } from "../support/types.js";
import { errorReply, tooManyRequests, toRpcError } from "./errors.js";
import type { Handlers } from "./handlers.js";
import { JsonSerializer } from "./json-serializer.js";
import { PendingCalls } from "./pending-calls.js";
import { Pipe } from "./pipe.js";
import type { Runtime } from "./runtime.js";
import { faultInResult, isReadableNotification } from "./shapes.js";

/** A frame that has been passing for this long counts as a slow transfer. */
const SLOW_FRAME_MS = 1_000;
const MAX_DOUBLINGS = 5;
/** How many of the host's requests may wait for the app's handlers at once. */
const MAX_ANSWERING = 10_000;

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
  /** Whether the timeout starts again after a slow frame. Default: only if no `timeoutMs` is given. */
  allowsForTransfers?: boolean;
  /** How many earlier tries may have been too slow. Each doubles the wait, unless the transport can show that bytes are moving. */
  slowTries?: number;
  /** How long the call has waited for a connection. */
  queuedForMs?: number;
  /** Set for a call that the connection itself waits for, which times out even if `requestTimeoutMs` is off. */
  mustEnd?: boolean;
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
  #activity = 0;
  #lastFrameAt = 0;
  /** When the transport first reported progress since the last whole frame. */
  #partialSince?: number;
  #reportsProgress = false;
  #endedBySilence = false;
  readonly #answering = { count: 0, bytes: 0 };

  constructor(transport: ITransport, runtime: Runtime, handlers: Handlers, peer: Peer) {
    this.#runtime = runtime;
    this.#handlers = handlers;
    this.#peer = peer;
    this.#calls = new PendingCalls(runtime.clock);
    this.#context = {
      requestFor: (id) => this.#calls.requestFor(id),
      kindOf: (channel) => peer.kindOf?.(channel),
      report: (problem) => runtime.report(runtime.secrets.redactProblem(problem)),
    };
    this.#pipe = new Pipe(transport, runtime, {
      frame: (frame) => this.#receive(frame),
      progress: () => this.#progress(),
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

  /** Rises with each sign of life: a frame, or part of one. */
  get activity(): number {
    return this.#activity;
  }

  get lastFrameAt(): number {
    return this.#lastFrameAt;
  }

  /** How many times the usual silence to put up with, since a call under way has been too slow before. */
  get patience(): number {
    return this.#calls.patience;
  }

  patienceFor(slowTries = 0): number {
    return this.#reportsProgress ? 1 : 2 ** Math.min(slowTries, MAX_DOUBLINGS);
  }

  /** Whether a call that began at `startedAt` may have failed only because a large frame was slow to pass. */
  mayHaveBeenSlow({ code }: Problem, startedAt: number): boolean {
    const now = this.#runtime.clock.now();
    // Nothing else can arrive while a frame is passing.
    const wasMostlySilent = now - this.#lastFrameAt > (now - startedAt) * (2 / 3);
    return this.#endedBySilence || (code === "Timeout" && wasMostlySilent);
  }

  closeForSilence(reason: Problem): void {
    this.#endedBySilence = true;
    void this.close(reason);
  }

  start(): void {
    this.#pipe.start();
  }

  close(reason: Problem): Promise<void> {
    return this.#pipe.close(reason);
  }

  call<M extends string>(method: M, given: object | undefined, options: RpcOptions, done: Reply<M>): void {
    const { clock, telemetry, limits, secrets, transfers } = this.#runtime;
    const { signal, allowsForTransfers = options.timeoutMs === undefined } = options;
    const patience = options.slowTries ? this.patienceFor(options.slowTries) : 1;
    const timeoutMs =
      options.timeoutMs ?? (options.mustEnd ? ownTimeoutMs(limits) : limits.requestTimeoutMs) * patience;
    const id = ++this.#lastId;
    const channel = fixedChannel(method);
    const params = channel ? { channel, ...given } : given;
    if (method === "authenticate" && given && "token" in given && given.token) secrets.add(String(given.token));
    const request: JsonRpcRequest = { jsonrpc: "2.0", id, method, params };
    const endSpan = telemetry.request(method, id, clock, options.parent);
    const limit = { timeoutMs, patience, transfers: allowsForTransfers ? transfers : undefined };
    this.#calls.add(request, limit, signal, (result) => {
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
      const { serializer } = this.#runtime;
      // JSON leaves `undefined` members out by itself, where other formats would write them as null.
      frame = serializer.encode(serializer.constructor === JsonSerializer ? message : copyOf(message), context);
    } catch (cause) {
      frame = fail(unencodable(cause));
    }
    const refusal = frame.ok ? this.#pipe.send(frame.value) : this.#runtime.secrets.redactProblem(frame.problem);
    if (!refusal) this.#runtime.telemetry.message("sent", kind);
    return refusal && withSent(refusal, false);
  }

  /** Small frames report progress too. If those counted as a transfer, a busy host would hold off every timeout. */
  #progress(): void {
    const { clock, limits, transfers } = this.#runtime;
    const now = clock.now();
    const slowAfterMs = this.#pipe.hasUnsent ? 0 : Math.min(SLOW_FRAME_MS, ownTimeoutMs(limits) / 4);
    if (this.#partialSince !== undefined && now - this.#partialSince >= slowAfterMs) transfers.noteProgress();
    this.#partialSince ??= now;
    this.#reportsProgress = true;
    this.#activity++;
  }

  #receive(frame: Frame): void {
    this.#activity++;
    this.#lastFrameAt = this.#runtime.clock.now();
    this.#partialSince = undefined;
    let decoded: ReturnType<Serializer["decode"]>;
    try {
      decoded = this.#runtime.serializer.decode(frame, this.#context);
    } catch (cause) {
      decoded = fail(malformed(`a frame that the serializer threw on: ${messageOf(cause)}`));
    }
    if (!decoded.ok) {
      const { id, channel, request } = decoded;
      const problem = this.#runtime.secrets.redactProblem(decoded.problem);
      if (id === undefined) this.#skip(problem, channel);
      else if (!request) this.#failCall(problem, id);
      else this.#refuseRequest(id, problem.rpc?.code === -32600 ? -32600 : -32602, problem);
      return;
    }
    const message: unknown = decoded.value;
    const { id, method, params } = isObject(message) ? message : ({} as Record<string, unknown>);
    if (typeof method !== "string") {
      if (id === undefined) this.#skip(malformed("a frame that is no JSON-RPC message"));
      // The two peers' ids overlap, so a broken request must not pass for the reply to one of ours.
      else if (method != null)
        this.#refuseRequest(id as RequestId, -32600, malformed("a request whose method is not text"));
      else this.#response(message as JsonRpcResponse);
      // Some encoders write a null id where a notification has none.
    } else if (id == null) this.#notification(method, params);
    else void this.#request(message as JsonRpcRequest, frame.length);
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

  async #request(request: JsonRpcRequest, bytes: number): Promise<void> {
    const { telemetry, limits, report } = this.#runtime;
    const answering = this.#answering;
    telemetry.message("received", "request");
    if (answering.count >= MAX_ANSWERING || (answering.count && answering.bytes + bytes > backlogBytes(limits))) {
      const problem = tooManyRequests();
      report(problem);
      this.#send({ jsonrpc: "2.0", id: request.id, error: toRpcError(problem.detail) }, "response");
      return;
    }
    answering.count++;
    answering.bytes += bytes;
    const response = await this.#handlers.answer(request, { signal: this.signal });
    answering.count--;
    answering.bytes -= bytes;
    const context = { ...this.#context, requestFor: () => request };
    const refusal = this.#send(response, "response", context);
    if (!refusal || this.reason) return;
    report(refusal);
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

  #refuseRequest(id: RequestId, code: number, problem: Problem): void {
    this.#count(problem);
    this.#send({ jsonrpc: "2.0", id, error: { code, message: problem.detail } }, "response");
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
