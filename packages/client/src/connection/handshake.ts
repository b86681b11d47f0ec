import {
  type InitializeParams,
  type InitializeResult,
  PROTOCOL_VERSIONS,
  type ReconnectResult,
  ROOT_URI,
  type Snapshot,
} from "@ahp/abstractions";
import type { Channels } from "../channels/channels.js";
import { isStateless } from "../channels/kinds.js";
import { awaitingSnapshot } from "../channels/problems.js";
import type { ReplayCursor } from "../channels/replay-cursor.js";
import type { Replica } from "../channels/replica.js";
import { announcesNewSession, CHAT_REBUILD_RISK_MS } from "../dialect.js";
import type { Reply, Rpc } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import { channelGone } from "../support/problems.js";
import type { ClientIdentity } from "./client-identity.js";
import type { Incoming } from "./incoming.js";
import type { ConnectOptions } from "./types.js";

/** A `reconnect` that is cut, or times out, this often in a row may have a reply too big to arrive. */
const SUSPECT_CUTS = 3;

interface Parts {
  readonly runtime: Runtime;
  readonly channels: Channels;
  readonly cursor: ReplayCursor;
  readonly identity: ClientIdentity;
}

/** One transport, at its handshake. */
interface Greeting {
  readonly rpc: Rpc;
  readonly incoming: Incoming;
  /** Called once the reply has taken effect, before the next frame is read. */
  answered(): void;
}

/** Sends `reconnect` or `initialize` on each new transport, and applies the reply. */
export class Handshake {
  readonly #parts: Parts;
  readonly #hello: Omit<InitializeParams, "channel" | "clientId">;
  #result?: InitializeResult;
  #lastHeardAt = 0;
  #cuts = 0;

  constructor(
    parts: Parts,
    { clientInfo, capabilities, locale, protocolVersions = PROTOCOL_VERSIONS }: ConnectOptions,
  ) {
    this.#parts = parts;
    this.#hello = {
      protocolVersions: [...protocolVersions],
      clientInfo,
      capabilities,
      locale,
      initialSubscriptions: [ROOT_URI],
    };
  }

  /** The host's answer to the latest `initialize`. */
  get result(): InitializeResult | undefined {
    return this.#result;
  }

  /** Whether an earlier handshake could still take this client's actions away. */
  get idIsAtRisk(): boolean {
    const { identity, channels } = this.#parts;
    return identity.hasStrayHandshake && channels.dialect.lastHandshakeWins;
  }

  /** Notes when the host was last heard from, on a transport that has ended. */
  lastHeardAt(time: number): void {
    this.#lastHeardAt = time;
  }

  /** On failure it closes the transport. */
  async perform(greeting: Greeting): Promise<void> {
    const { cursor, identity } = this.#parts;
    if (this.idIsAtRisk) {
      identity.renew();
      this.#startOver();
    }
    if (cursor.value !== undefined) await this.#reconnect(greeting, cursor.value);
    if (cursor.value === undefined && !greeting.rpc.reason) await this.#initialize(greeting);
  }

  #send<M extends "initialize" | "reconnect">(rpc: Rpc, method: M, params: object, done: Reply<M>): Promise<void> {
    const { identity } = this.#parts;
    // Once there has been a connection, turns and streams wait for the next one with no timeout of their own.
    const mustEnd = !!this.#result;
    return new Promise((resolve) =>
      rpc.call(method, { clientId: identity.current, ...params }, { mustEnd }, (result) => {
        resolve();
        // A refusal, or a reply that cannot be used, shows that the handshake has arrived.
        const problem = result.ok ? undefined : result.problem;
        if (problem?.sent && (rpc.reason || problem.code === "Timeout")) identity.handshakeWentUnanswered();
        done(result);
      }),
    );
  }

  #reconnect(greeting: Greeting, lastSeenServerSeq: number): Promise<void> {
    const { rpc } = greeting;
    const held = this.#parts.channels.all.filter(
      ({ kind, mirror }) => kind === "root" || (mirror && !isStateless(kind)),
    );
    return this.#send(rpc, "reconnect", { lastSeenServerSeq, subscriptions: held.map(({ uri }) => uri) }, (result) => {
      if (result.ok) {
        for (const replica of held) replica.loader.subscribedByHandshake(rpc);
        if (result.value.type === "snapshot") this.#takeSnapshots(held, result.value.snapshots);
        else this.#takeReplay(greeting, held, result.value, lastSeenServerSeq);
        this.#finish(greeting);
        // Only now, since an echo may have overtaken the reply. A channel that needs a snapshot is settled by that.
        for (const replica of held) if (!replica.needsSnapshot) replica.dispatches.giveUpOnEchoes();
        return;
      }
      const { problem } = result;
      const wentUnanswered = rpc.reason || problem.code === "Timeout";
      if (!wentUnanswered || ++this.#cuts >= SUSPECT_CUTS) this.#startOver();
      // Only after a refusal is the same socket known to be waiting for `initialize`.
      if (!problem.rpc) void rpc.close(problem);
    });
  }

  #takeSnapshots(held: readonly Replica[], snapshots: readonly Snapshot[]): void {
    const { channels, cursor } = this.#parts;
    for (const replica of channels.all) replica.invalidate(awaitingSnapshot(), "reconnect");
    // The lowest, since one snapshot may have been taken after another.
    const lowest = snapshots.reduce((seq, { fromSeq }) => Math.min(seq, fromSeq), Infinity);
    if (lowest < Infinity) cursor.reset(lowest);
    install(held, snapshots);
  }

  #takeReplay(
    { incoming }: Greeting,
    held: readonly Replica[],
    { actions, missing }: Extract<ReconnectResult, { type: "replay" }>,
    resumedFrom: number,
  ): void {
    const { runtime, channels, cursor } = this.#parts;
    const outageMs = runtime.clock.now() - this.#lastHeardAt;
    // A clock that was set back hides how long it was.
    const wasLong = outageMs > CHAT_REBUILD_RISK_MS || outageMs < 0;
    cursor.resumed();
    for (const replica of held) {
      replica.resumedFrom(resumedFrom);
      if (wasLong && replica.kind === "chat") replica.invalidate(awaitingSnapshot(), "outage");
    }
    for (const envelope of actions) {
      if (announcesNewSession(envelope.action)) channels.removals.sessionRemoved(envelope.channel, false);
      incoming.deliver(envelope, true);
    }
    const gone = new Set(missing);
    for (const replica of held.filter(({ uri }) => gone.has(uri))) {
      if (replica.kind === "root") replica.invalidate(awaitingSnapshot(), "reconnect");
      else replica.end(channelGone(replica.uri));
    }
  }

  /** Done the moment the old cursor is useless: after a cut `initialize`, the host would answer it with an empty replay. */
  #startOver(): void {
    this.#parts.cursor.reset();
    for (const replica of this.#parts.channels.all) replica.invalidate(awaitingSnapshot(), "reconnect");
  }

  #initialize(greeting: Greeting): Promise<void> {
    const { channels, cursor } = this.#parts;
    greeting.incoming.awaitHandshake();
    return this.#send(greeting.rpc, "initialize", this.#hello, (result) => {
      if (!result.ok) return void greeting.rpc.close(result.problem);
      this.#result = result.value;
      cursor.reset(result.value.serverSeq);
      channels.notices.reset();
      install(
        channels.all.filter(({ uri }) => uri === ROOT_URI),
        result.value.snapshots,
      );
      this.#finish(greeting);
    });
  }

  #finish({ rpc, incoming, answered }: Greeting): void {
    // A listener may have replaced the transport.
    if (rpc.reason) return;
    this.#cuts = 0;
    answered();
    incoming.handshakeAnswered();
  }
}

/** A channel that gets no snapshot here, or a bad one, still needs one, and learns its fate by subscribing. */
function install(replicas: readonly Replica[], snapshots: readonly Snapshot[]): void {
  const byUri = new Map(snapshots.map((snapshot) => [snapshot.resource, snapshot]));
  // Lists come first. A shorter list puts a channel in question, and its own snapshot then settles that.
  const rank = ({ kind }: Replica): number => (kind === "root" || kind === "session" ? 0 : 1);
  for (const replica of [...replicas].sort((one, other) => rank(one) - rank(other))) {
    const snapshot = byUri.get(replica.uri);
    if (snapshot && !replica.ended) replica.install(snapshot);
  }
}
