import { type ChannelKind, type Problem, ROOT_URI, type RootState } from "@ahp/abstractions";
import type { Hub } from "../connection/hub.js";
import type { HostState } from "../connection/types.js";
import type { NotificationEvent, Rpc } from "../rpc/rpc.js";
import { invalidOption } from "../support/problems.js";
import type { ChannelEvent } from "../support/types.js";
import { isKind, isStateless } from "./kinds.js";
import { Lease } from "./lease.js";
import { awaitingSnapshot, heldAsOtherKind } from "./problems.js";
import { Removals } from "./removals.js";
import { type Registry, Replica } from "./replica.js";
import type { Channel, ChannelOptions } from "./types.js";

/** The channels that are held, by URI. */
export class Channels implements Registry {
  readonly #hub: Hub;
  readonly #replicas = new Map<string, Replica>();
  /** What to undo when each replica ends. */
  readonly #cleanups = new Map<Replica, (() => void)[]>();
  /** How many requests that create each URI are under way. */
  readonly #creating = new Map<string, number>();
  readonly removals = new Removals(this.#replicas);
  readonly root: Channel<"root">;
  /** The connection once it has its tokens, which is before the host counts as connected. */
  authenticated?: Rpc;
  /** The connection once its handshake is answered. The root is subscribed first, as it names the tokens needed. */
  greeted?: Rpc;

  constructor(hub: Hub) {
    this.#hub = hub;
    this.root = this.acquire("root", ROOT_URI);
    hub.link.transitions.on((state) => this.#linkChanged(state));
  }

  get all(): Replica[] {
    return [...this.#replicas.values()];
  }

  get(uri: string): Replica | undefined {
    return this.#replicas.get(uri);
  }

  get rootState(): RootState | undefined {
    return this.get(ROOT_URI)?.mirror?.state as RootState | undefined;
  }

  acquire<K extends ChannelKind>(kind: K, uri: string, options: ChannelOptions = {}): Channel<K> {
    const held = this.#replicas.get(uri);
    if (held?.kind === kind) return new Lease(this.#hub, held, kind);
    const refusal = this.#refusal(kind, uri, held);
    const replica = new Replica(this.#hub, this, kind, uri, options);
    const lease = new Lease(this.#hub, replica, kind);
    if (refusal) {
      replica.end(refusal);
      return lease;
    }
    this.#cleanups.set(replica, [this.#hub.runtime.telemetry.subscription()]);
    if (kind === "chat") this.#witness(replica);
    this.#replicas.set(uri, replica);
    void replica.loader.load();
    return lease;
  }

  /** Holds back the channel's `subscribe` until the returned function is called. */
  creating(uri: string): () => void {
    this.#creating.set(uri, (this.#creating.get(uri) ?? 0) + 1);
    return () => {
      const left = (this.#creating.get(uri) ?? 1) - 1;
      if (left) this.#creating.set(uri, left);
      else this.#creating.delete(uri);
      void this.get(uri)?.loader.load();
    };
  }

  notification(event: NotificationEvent): void {
    this.get(event.channel)?.events.emit(event);
    this.#hub.events.emit(event);
    if (event.method === "root/sessionRemoved")
      this.removals.sessionRemoved((event.params as { session: string }).session);
  }

  unreadable(problem: Problem, channel?: string): void {
    for (const replica of channel === undefined ? this.all : [this.get(channel)]) {
      if (replica && !isStateless(replica.kind)) replica.invalidate(problem, "unreadable");
    }
    if (channel === ROOT_URI) this.removals.anySessionRemoved();
  }

  connectionFor({ kind, uri }: Replica): Rpc | undefined {
    const rpc = kind === "root" ? this.greeted : this.authenticated;
    return rpc?.reason || this.#creating.has(uri) ? undefined : rpc;
  }

  observed(replica: Replica, event: ChannelEvent): void {
    for (const chat of this.removals.observe(replica, event)) this.#witness(chat);
    const agentsChanged = event.type !== "action" || event.envelope.action.type === "root/agentsChanged";
    if (replica.kind === "root" && agentsChanged && this.authenticated)
      this.#hub.auth.advertise(this.authenticated, this.rootState);
  }

  ended(replica: Replica): void {
    if (this.#replicas.get(replica.uri) === replica) this.#replicas.delete(replica.uri);
    replica.loader.stop();
    this.removals.forget(replica);
    for (const cleanup of this.#cleanups.get(replica) ?? []) cleanup();
    this.#cleanups.delete(replica);
    // A refused `subscribe` can be the only news that a session is gone.
    if (replica.kind === "session" && replica.mirror && replica.ended?.rpc)
      this.removals.sessionRemoved(replica.uri, false);
  }

  /** Holds a chat's session for as long as the chat, if nothing else would tell of the chat's removal. */
  #witness(chat: Replica): void {
    const cleanups = this.#cleanups.get(chat);
    const session = this.removals.adopt(chat);
    if (!session || !cleanups) return;
    const witness = this.acquire("session", session);
    const held = this.get(session);
    if (held) held.isWitness = true;
    cleanups.push(() => witness.release());
  }

  #refusal(kind: ChannelKind, uri: string, held?: Replica): Problem | undefined {
    if (!isKind(kind)) return invalidOption("kind", "a kind of channel");
    if (!uri || typeof uri !== "string") return invalidOption("uri", "a channel's URI");
    if (held) return heldAsOtherKind(uri, held.kind);
    return this.#hub.link.state.status === "closed" ? this.#hub.link.problem : undefined;
  }

  #linkChanged({ status }: HostState): void {
    const { problem, refusal, stopped } = this.#hub.link;
    if (problem) this.authenticated = this.greeted = undefined;
    for (const replica of this.all) {
      const { kind, options, loader } = replica;
      if (!problem) loader.connected();
      else {
        loader.disconnected();
        loader.subscribedOn = undefined;
        replica.liveSeq = 0;
        // Nothing of a stateless channel is replayed, and a replay would repeat actions that batching had merged.
        if (isStateless(kind) || options.delivery?.maxLatencyMs) replica.invalidate(awaitingSnapshot(), "reconnect");
      }
      if (stopped && status === "closed") replica.end(stopped);
      else if (stopped) replica.dispatches.abandon(stopped);
      if (refusal) replica.failWaiters(refusal);
      replica.changed();
    }
  }
}
