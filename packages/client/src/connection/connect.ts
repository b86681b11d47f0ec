import type { Result } from "@ahp/abstractions";
import { Channels } from "../channels/channels.js";
import { ReplayCursor } from "../channels/replay-cursor.js";
import type { ChannelServices } from "../channels/services.js";
import { SessionList } from "../channels/session-list.js";
import { breaksOnExpiresIn } from "../dialect.js";
import { Handlers } from "../rpc/handlers.js";
import { createRuntime } from "../rpc/runtime.js";
import type { HostContext } from "../support/context.js";
import { Emitter } from "../support/emitter.js";
import { EventQueue } from "../support/event-queue.js";
import { withDefaults } from "../support/limits.js";
import type { ChannelEvent } from "../support/types.js";
import { Auth } from "./auth.js";
import { Calls } from "./calls.js";
import { ClientIdentity } from "./client-identity.js";
import { Handshake } from "./handshake.js";
import { Outbox } from "./outbox.js";
import { recoveryOf } from "./recovery.js";
import { RetryLoop } from "./retry-loop.js";
import { settingsFrom } from "./settings.js";
import type { ConnectOptions, HostConnection } from "./types.js";

/**
 * Returns at once, and connects in the background until it is closed. It throws only for an option that makes no sense.
 * A host that cannot be reached shows in `state`, and in the `Result` of each call.
 *
 * @example
 * await using host = connect({ transport: webSocket("ws://localhost:5172", { token }) });
 * const handshake = unwrap(await host.ready());
 */
export function connect(options: ConnectOptions): HostConnection & { readonly context: HostContext } {
  const identity = new ClientIdentity(options.clientId);
  const runtime = createRuntime(options, options.transport?.limits, identity.all);
  const loop = new RetryLoop(runtime, settingsFrom(options, runtime.limits), (...given) => attach(...given));
  const outbox = new Outbox(runtime.limits);
  const events = new Emitter<ChannelEvent>(runtime.report);
  const auth: Auth = new Auth(runtime, options.auth, {
    agents: () => channels.rootState?.agents,
    takesExpiresIn: () => !breaksOnExpiresIn(channels.rootState, handshake.result),
  });
  let clientSeq = 0;
  const services: ChannelServices = {
    ...withDefaults({ terminalScrollback: 1_000_000 }, options),
    runtime,
    status: loop,
    outbox,
    events,
    call: auth.call,
    handshake: () => handshake.result,
    nextClientSeq: () => ++clientSeq,
  };
  const channels = new Channels(services);
  const calls = new Calls(services, outbox, channels, !!options.auth);
  const sessionList = new SessionList(services, () => channels.dialect.announcesRemovalsAfterListing);
  const cursor = new ReplayCursor();
  const handlers = new Handlers(runtime.report);
  const handshake: Handshake = new Handshake({ runtime, channels, cursor, identity }, options);
  const attach = recoveryOf({ runtime, handlers, channels, sessionList, cursor, handshake, auth });
  channels.agentsChanged.on(() => {
    const { rpc, phase } = loop.current ?? {};
    if (rpc && (phase === "loading" || phase === "connected")) auth.advertise(rpc);
  });
  const withContext = <T>(store: T) => ({ ...store, context: runtime.context });
  loop.attempt();

  return {
    context: runtime.context,
    state: loop.store,
    root: withContext({ getSnapshot: channels.root.getSnapshot, subscribe: channels.root.subscribe }),
    sessions: withContext(sessionList.store),
    get clientId() {
      return identity.current;
    },
    get subscriptions() {
      return channels.all.map(({ uri }) => uri);
    },
    get serverSeq() {
      return cursor.value;
    },
    ready: (options) => loop.ready(options?.signal),
    reconnect: (options) => loop.reconnect(options?.signal),
    channel: (kind, uri, options) => channels.acquire(kind, uri, options),
    request: (method, params, options) => calls.request(method, params, options) as Promise<Result<never>>,
    requestUntyped: (method, params, options) => calls.request(method, params, options),
    notify: (method, params, options) => calls.notify(method, params, options),
    isAuthenticated: (resource) => auth.has(resource),
    onRequest: handlers.onRequest,
    onOtherRequest: handlers.onOtherRequest,
    onEvent: events.on,
    onNotification: (method, listener) =>
      events.on((event) => {
        if (event.type === "notification" && event.method === method) listener(event.params as never);
      }),
    events(options) {
      const queue = new EventQueue<ChannelEvent>(runtime.context, "event", options);
      const endIfClosed = (): void => {
        if (loop.isClosed) queue.end();
      };
      endIfClosed();
      return queue
        .onEnd(events.on((event) => queue.push(event, "replayed" in event)))
        .onEnd(loop.onChange(endIfClosed));
    },
    close: () => loop.close(),
    [Symbol.asyncDispose]: () => loop.close(),
  };
}
