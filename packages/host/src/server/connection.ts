import {
  AhpError,
  type DispatchActionParams,
  ErrorCode,
  type Frame,
  type InitializeParams,
  type JsonRpcRequest,
  type ReconnectParams,
  type RequestId,
  type UnsubscribeParams,
} from "@ahp/abstractions";
import type { AjvSerializer } from "@ahp/serializer-ajv";
import type { Open } from "../sessions/catalogue.js";
import { NO_CONTEXT } from "../support/outgoing.js";
import { clip, invalidRequest, problemOf, unknownMethod } from "../support/problems.js";
import type { Call, Commands } from "./commands/command.js";
import { type Dispatch, type DispatchServices, dispatchAction } from "./dispatch.js";
import { type HandshakeServices, initialize, reconnect } from "./handshake.js";
import type { Link } from "./link.js";
import type { Peer } from "./peer.js";

export interface ConnectionServices extends HandshakeServices, DispatchServices {
  readonly serializer: AjvSerializer;
  readonly commands: Commands;
  /** Resolves once the agents have been started. */
  readonly started: Promise<void>;
}

type Task = () => Promise<void>;
type AnyCommand = (params: unknown, call: Call<unknown>) => void | Promise<void>;

/** Serves one link: checks each frame, sees the handshake through, and then routes messages to their handlers. */
export class Connection {
  readonly #services: ConnectionServices;
  readonly #link: Link;
  #peer: Peer | undefined;
  #triedToResume = false;
  #cancelHandshakeTimer = (): void => {};

  constructor(services: ConnectionServices, link: Link) {
    this.#services = services;
    this.#link = link;
  }

  start(onClosed: () => void): void {
    const { clients, runtime } = this.#services;
    const { handshakeTimeoutMs: ms } = runtime.limits;
    this.#cancelHandshakeTimer = runtime.clock.setTimer(ms, () =>
      this.#link.drop("handshake_timeout", `did not finish its handshake in ${ms} ms (handshakeTimeoutMs)`),
    );
    this.#link.start({
      frame: (data) => this.#read(data),
      closed: () => {
        this.#cancelHandshakeTimer();
        if (this.#peer) clients.disconnected(this.#peer);
        onClosed();
      },
    });
  }

  #read(frame: Frame): Task | undefined {
    const decoded = this.#services.serializer.decode(frame, NO_CONTEXT);
    if (!decoded.ok) {
      const { problem, errorCode = ErrorCode.InvalidRequest, dispatch } = decoded;
      this.#services.runtime.metrics.invalidFrames.add(1);
      if (dispatch) return () => this.#dispatch({ ...(dispatch as Dispatch), fault: problem.detail });
      const id = decoded.request ? decoded.id : undefined;
      // A notification is never answered, even if its params are wrong.
      if (id !== undefined || errorCode !== ErrorCode.InvalidParams) {
        this.#link.sendError(id ?? null, { code: errorCode, message: problem.detail });
      }
      return undefined;
    }
    const message = decoded.value;
    if (!("method" in message)) return undefined;
    if (!("id" in message)) return this.#notified(message.method, message.params);
    if (message.method !== "ping") return () => this.#answer(message);
    // Out of turn, so that a slow store doesn't make the host look dead.
    this.#reply(message.id, null);
    return undefined;
  }

  #notified(method: string, params: unknown): Task | undefined {
    if (method === "dispatchAction") {
      const { channel, clientSeq, action } = params as DispatchActionParams;
      return () => this.#dispatch({ channel, clientSeq, action });
    }
    if (method !== "unsubscribe") return undefined;
    return async () => {
      const { channel } = params as UnsubscribeParams;
      if (!this.#peer) return;
      this.#peer.unsubscribe(channel);
      this.#services.clients.leave(this.#peer.client, channel);
    };
  }

  async #dispatch(dispatch: Dispatch): Promise<void> {
    if (this.#peer) await dispatchAction(this.#services, this.#peer, dispatch);
  }

  #reply(id: RequestId, result: unknown): void {
    this.#link.send(JSON.stringify({ jsonrpc: "2.0", id, result }));
  }

  async #answer(request: JsonRpcRequest): Promise<void> {
    const { catalogue, runtime } = this.#services;
    try {
      await this.#link.outbox.room();
      await catalogue.use((open) => this.#run(request, open));
    } catch (cause) {
      const known = AhpError.is(cause) ? cause.problem : undefined;
      if (!known) runtime.report(problemOf(cause, `The command ${clip(request.method)}`));
      const { code = ErrorCode.InternalError, data } = known?.rpc ?? {};
      this.#link.sendError(request.id, { code, message: known?.detail ?? "The host failed unexpectedly.", data });
      if (code === ErrorCode.UnsupportedProtocolVersion) void this.#link.close();
    }
  }

  async #run({ id, method, params }: JsonRpcRequest, open: Open): Promise<void> {
    const services = this.#services;
    const peer = this.#peer;
    if (method === "initialize" || method === "reconnect") {
      if (peer) throw invalidRequest("This connection has already finished its handshake.");
      await services.started;
      const greet = (greeted: Peer, result: unknown): void => {
        this.#peer = greeted;
        this.#cancelHandshakeTimer();
        if (this.#link.isOpen) this.#reply(id, result);
        else services.clients.disconnected(greeted);
      };
      const greeting = { link: this.#link, open, greet };
      if (method === "reconnect") {
        this.#triedToResume = true;
        return reconnect(services, params as ReconnectParams, greeting);
      }
      await initialize(services, params as InitializeParams, greeting);
      if (this.#triedToResume && this.#peer) await services.listCatchUp.afterRestart(this.#peer);
      return;
    }
    const commands = services.commands as Record<string, AnyCommand | undefined>;
    const command = Object.hasOwn(commands, method) ? commands[method] : undefined;
    if (!command) throw unknownMethod(`This host doesn't have the method ${clip(method)}.`);
    if (!peer) throw invalidRequest(`Send initialize before ${method}.`);
    await command(params, { peer, open, reply: (result) => this.#reply(id, result) });
  }
}
