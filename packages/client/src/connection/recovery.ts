import {
  type ActionEnvelope,
  type AuthRequiredParams,
  type InitializeParams,
  type InitializeResult,
  type ITransport,
  PROTOCOL_VERSIONS,
  type Problem,
  type ReconnectResult,
  ROOT_URI,
  type Snapshot,
} from "@ahp/abstractions";
import type { Channels } from "../channels/channels.js";
import { isStateless } from "../channels/kinds.js";
import { awaitingSnapshot } from "../channels/problems.js";
import type { Replica } from "../channels/replica.js";
import type { Catalogue } from "../channels/session-list.js";
import type { Handlers } from "../rpc/handlers.js";
import { type NotificationEvent, Rpc } from "../rpc/rpc.js";
import { channelGone, malformed } from "../support/problems.js";
import type { Hub } from "./hub.js";
import type { Protocol } from "./link.js";
import type { ConnectOptions } from "./types.js";

/** After this long unsubscribed, a host may have unloaded a chat and rebuilt it with new ids, which no replay shows. */
const REBUILD_RISK_MS = 30_000;
/** A `reconnect` that is cut, or times out, this often in a row may have a reply too big to arrive. */
const SUSPECT_CUTS = 3;

/** Hosts send these as a session comes into being. In a replay they are all that tells of a new one at an old URI. */
const SIGNS_OF_REBIRTH = /* @__PURE__ */ new Set(["session/ready", "session/serverToolsChanged"]);

interface Parts {
  readonly hub: Hub;
  readonly channels: Channels;
  readonly catalogue: Catalogue;
  readonly handlers: Handlers;
}

/** Takes each new transport through its handshake, and routes its frames. */
export class Recovery implements Protocol {
  readonly #hub: Hub;
  readonly #channels: Channels;
  readonly #catalogue: Catalogue;
  readonly #handlers: Handlers;
  readonly #hello: Omit<InitializeParams, "channel">;
  #handshake?: InitializeResult;
  /** Frames that overtook the handshake's reply. They belong after it. */
  #early?: (() => void)[];
  #lastHeardAt = 0;
  #cuts = 0;
  /** The highest `serverSeq` seen; absent when the next handshake must be `initialize`. */
  cursor?: number;

  constructor({ hub, channels, catalogue, handlers }: Parts, options: ConnectOptions) {
    const { clientInfo, capabilities, locale, protocolVersions = PROTOCOL_VERSIONS } = options;
    this.#hub = hub;
    this.#channels = channels;
    this.#catalogue = catalogue;
    this.#handlers = handlers;
    this.#hello = {
      protocolVersions: [...protocolVersions],
      clientId: hub.clientId,
      clientInfo,
      capabilities,
      locale,
      initialSubscriptions: [ROOT_URI],
    };
  }

  attach(transport: ITransport, closed: (reason: Problem) => void): Rpc {
    const inTurn = (handle: () => void): void => {
      if (this.#early) this.#early.push(handle);
      else handle();
    };
    this.#early = [];
    this.#hub.auth.reset();
    const rpc: Rpc = new Rpc(transport, this.#hub.runtime, this.#handlers, {
      action: (envelope) => {
        if (this.#early) this.#early.push(() => this.#action(envelope));
        else this.#action(envelope);
      },
      notification: (event) => inTurn(() => this.#notification(rpc, event)),
      unreadable: (problem, channel) =>
        inTurn(() => {
          this.#channels.unreadable(problem, channel);
          if (channel === undefined || channel === ROOT_URI) this.#catalogue.invalidate(problem);
        }),
      kindOf: (channel) => this.#channels.get(channel)?.kind,
      closed: (reason) => {
        if (!this.#early) this.#lastHeardAt = rpc.lastFrameAt;
        closed(reason);
      },
    });
    return rpc;
  }

  async recover(rpc: Rpc): Promise<InitializeResult | undefined> {
    const channels = this.#channels;
    const load = (which: (replica: Replica) => boolean) =>
      Promise.all(channels.all.filter(which).map(({ loader }) => loader.recover()));
    if (this.cursor !== undefined) await this.#resume(rpc, this.cursor);
    if (this.cursor === undefined && !rpc.reason) await this.#initialize(rpc);
    if (rpc.reason) return undefined;
    await load(({ kind }) => kind === "root");
    const agents = channels.rootState?.agents;
    await this.#hub.auth.restore(rpc, channels.rootState);
    if (rpc.reason) return undefined;
    channels.authenticated = rpc;
    if (channels.rootState?.agents !== agents) this.#hub.auth.advertise(rpc, channels.rootState);
    // A restarted host may not know a chat until its session has been loaded.
    await load(({ kind }) => kind === "session");
    if (!rpc.reason) await load(() => true);
    return this.#handshake;
  }

  #resume(rpc: Rpc, lastSeenServerSeq: number): Promise<void> {
    const held = this.#channels.all.filter(({ kind, mirror }) => kind === "root" || (mirror && !isStateless(kind)));
    const params = { clientId: this.#hub.clientId, lastSeenServerSeq, subscriptions: held.map(({ uri }) => uri) };
    return new Promise((resolve) =>
      rpc.call("reconnect", params, {}, (result) => {
        resolve();
        if (result.ok) {
          this.#resumed(rpc, held, result.value);
          return;
        }
        const { problem } = result;
        const unanswered = rpc.reason || problem.code === "Timeout";
        if (!unanswered || ++this.#cuts >= SUSPECT_CUTS) this.#startOver();
        // Only after a refusal is the same socket known to be waiting for `initialize`.
        if (!problem.rpc) void rpc.close(problem);
      }),
    );
  }

  #resumed(rpc: Rpc, held: readonly Replica[], reply: ReconnectResult): void {
    const channels = this.#channels;
    for (const replica of held) {
      if (!replica.ended) replica.loader.subscribedOn = rpc;
      // It was released while the reply was on its way, and the host has just subscribed us to it.
      else rpc.notify("unsubscribe", { channel: replica.uri });
    }
    if (reply.type === "snapshot") {
      for (const replica of channels.all) replica.invalidate(awaitingSnapshot(), "reconnect");
      // The lowest, since one snapshot may have been taken after another.
      const cursor = reply.snapshots.reduce((lowest, { fromSeq }) => Math.min(lowest, fromSeq), Infinity);
      if (cursor < Infinity) this.cursor = cursor;
      this.#install(held, reply.snapshots);
    } else {
      const outageMs = this.#hub.runtime.clock.now() - this.#lastHeardAt;
      // A clock that was set back hides how long it was.
      if (outageMs > REBUILD_RISK_MS || outageMs < 0) {
        for (const replica of held) if (replica.kind === "chat") replica.invalidate(awaitingSnapshot(), "outage");
      }
      for (const envelope of reply.actions) {
        if (SIGNS_OF_REBIRTH.has(envelope.action.type)) channels.removals.sessionRemoved(envelope.channel, false);
        this.#action(envelope, true);
      }
      const missing = new Set(reply.missing);
      for (const replica of held) {
        if (!missing.has(replica.uri)) continue;
        if (replica.kind === "root") replica.invalidate(awaitingSnapshot(), "reconnect");
        else replica.end(channelGone(replica.uri));
      }
    }
    this.#greeted(rpc);
  }

  /** Done the moment the old cursor is useless: after a cut `initialize`, the host would answer it with an empty replay. */
  #startOver(): void {
    this.cursor = undefined;
    for (const replica of this.#channels.all) replica.invalidate(awaitingSnapshot(), "reconnect");
  }

  #initialize(rpc: Rpc): Promise<void> {
    this.#early = [];
    return new Promise((resolve) =>
      rpc.call("initialize", this.#hello, {}, (result) => {
        resolve();
        if (!result.ok) {
          void rpc.close(result.problem);
          return;
        }
        this.#handshake = result.value;
        this.cursor = result.value.serverSeq;
        this.#install(
          this.#channels.all.filter(({ uri }) => uri === ROOT_URI),
          result.value.snapshots,
        );
        this.#greeted(rpc);
      }),
    );
  }

  /** A channel that gets no snapshot, or a bad one, stays marked, and learns its fate by subscribing. */
  #install(replicas: readonly Replica[], snapshots: readonly Snapshot[]): void {
    const byUri = new Map(snapshots.map((snapshot) => [snapshot.resource, snapshot]));
    // Lists come first, so that a channel's own snapshot overrules the doubt that a shorter list casts on it.
    const rank = ({ kind }: Replica): number => (kind === "root" || kind === "session" ? 0 : 1);
    for (const replica of replicas.toSorted((a, b) => rank(a) - rank(b))) {
      const snapshot = byUri.get(replica.uri);
      if (snapshot && !replica.ended) replica.install(snapshot);
    }
  }

  #greeted(rpc: Rpc): void {
    // A listener may have replaced the connection, and `#early` with it.
    if (rpc.reason) return;
    const early = this.#early ?? [];
    this.#early = undefined;
    this.#cuts = 0;
    this.#channels.greeted = rpc;
    for (const handle of early) handle();
  }

  #action(envelope: ActionEnvelope, replayed?: true): void {
    const { channel, serverSeq } = envelope;
    const replica = this.#channels.get(channel);
    // It would pass for one that was already applied. The higher number may be the wrong one, so the cursor goes back.
    const outOfOrder = replica && !replayed && serverSeq < replica.liveSeq;
    if (this.cursor !== undefined && (outOfOrder || serverSeq > this.cursor)) this.cursor = serverSeq;
    if (replica && !replayed) replica.liveSeq = serverSeq;
    if (outOfOrder) replica.refuse(malformed("actions out of order"), "unreadable");
    replica?.receive(envelope, replayed);
  }

  #notification(rpc: Rpc, event: NotificationEvent): void {
    this.#catalogue.notification(event);
    this.#channels.notification(event);
    if (event.method !== "auth/required") return;
    const { resource, reason } = event.params as AuthRequiredParams | { resource: string; reason?: string };
    this.#hub.auth.challenge(rpc, typeof resource === "string" ? { resource } : resource, reason);
  }
}
