import type { Result } from "@ahp/abstractions";
import { Channels } from "../channels/channels.js";
import { Catalogue } from "../channels/session-list.js";
import { Handlers } from "../rpc/handlers.js";
import { createRuntime } from "../rpc/runtime.js";
import { Emitter } from "../support/emitter.js";
import { EventQueue } from "../support/event-queue.js";
import { withDefaults } from "../support/limits.js";
import { randomId } from "../support/random-id.js";
import type { ChannelEvent } from "../support/types.js";
import { Auth } from "./auth.js";
import { Calls } from "./calls.js";
import type { Hub } from "./hub.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Recovery } from "./recovery.js";
import type { ConnectOptions, HostConnection } from "./types.js";

/**
 * Returns at once, and connects in the background until it is closed. Throws only for an option that makes no sense.
 */
export function connect(options: ConnectOptions): HostConnection {
  const runtime = createRuntime(options);
  const link = new Link(runtime, options, {
    attach: (transport, closed) => recovery.attach(transport, closed),
    recover: (rpc) => recovery.recover(rpc),
  });
  const hub: Hub = {
    ...withDefaults({ terminalScrollback: 1_000_000 }, options),
    runtime,
    link,
    clientId: options.clientId ?? randomId(),
    clientSeq: 0,
    auth: new Auth(runtime, options.auth),
    outbox: new Outbox(runtime),
    events: new Emitter(runtime.report),
  };
  const handlers = new Handlers(runtime.report);
  const channels = new Channels(hub);
  const calls = new Calls(hub, channels);
  const catalogue = new Catalogue(hub);
  const recovery: Recovery = new Recovery({ hub, channels, catalogue, handlers }, options);
  link.attempt();

  return {
    context: runtime.context,
    clientId: hub.clientId,
    state: link.store,
    root: { getSnapshot: channels.root.getSnapshot, subscribe: channels.root.subscribe },
    sessions: catalogue.store,
    get subscriptions() {
      return channels.all.map(({ uri }) => uri);
    },
    get serverSeq() {
      return recovery.cursor;
    },
    ready: (options) => link.ready(options?.signal),
    reconnect: (options) => link.reconnect(options?.signal),
    channel: (kind, uri, options) => channels.acquire(kind, uri, options),
    request: (method, params, options) => calls.request(method, params, options) as Promise<Result<never>>,
    requestUntyped: (method, params, options) => calls.request(method, params, options),
    notify: (method, params, options) => calls.notify(method, params, options),
    isAuthenticated: (resource) => hub.auth.has(resource),
    onRequest: handlers.onRequest,
    onOtherRequest: handlers.onOtherRequest,
    onEvent: hub.events.on,
    events(options) {
      const queue = new EventQueue<ChannelEvent>(runtime.context, "event", options);
      const endIfClosed = (): void => {
        if (link.state.status === "closed") queue.end();
      };
      endIfClosed();
      return queue
        .onEnd(hub.events.on((event) => queue.push(event, "replayed" in event)))
        .onEnd(link.transitions.on(endIfClosed));
    },
    close: () => link.close(),
    [Symbol.asyncDispose]: () => link.close(),
  };
}
