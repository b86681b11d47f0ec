import { type ChannelKind, type Problem, ROOT_URI, type RootState } from "@ahp/abstractions";
import { type Dialect, dialectFrom } from "../dialect.js";
import type { NotificationEvent, Rpc } from "../rpc/rpc.js";
import { deadline } from "../support/deadline.js";
import { Emitter } from "../support/emitter.js";
import { ownTimeoutMs } from "../support/limits.js";
import { invalidOption } from "../support/problems.js";
import type { ChannelEvent } from "../support/types.js";
import { isKind, isStateless } from "./kinds.js";
import { lease } from "./lease.js";
import { heldAsOtherKind } from "./problems.js";
import { RemovalNotices } from "./removal-notices.js";
import { endsWithSession, Removals } from "./removals.js";
import { type Registry, Replica } from "./replica.js";
import type { ChannelServices } from "./services.js";
import type { Channel, ChannelOptions } from "./types.js";

/** The channels that are held, by URI. */
export class Channels implements Registry {
  readonly #services: ChannelServices;
  readonly #replicas = new Map<string, Replica>();
  /** What to undo when each replica ends. */
  readonly #cleanups = new Map<Replica, (() => void)[]>();
  /** The requests under way that create each URI. */
  readonly #creating = new Map<string, Set<() => void>>();
  /** The sessions that a chat relies on for news of its removal. */
  readonly #reliedOn = new WeakSet<Replica>();
  readonly removals = new Removals(this.#replicas);
  readonly notices: RemovalNotices;
  /** Told when the root may list other agents than before. */
  readonly agentsChanged: Emitter;
  readonly root: Channel<"root">;

  constructor(services: ChannelServices) {
    this.#services = services;
    this.agentsChanged = new Emitter(services.runtime.report);
    this.notices = new RemovalNotices(services, () => this.removals.lookForUnannounced());
    this.root = this.acquire("root", ROOT_URI);
    services.status.onChange(() => {
      for (const replica of this.all) replica.connectionChanged();
      const rpc = services.status.connected?.rpc;
      if (rpc && this.all.some(endsWithSession)) this.#ensureNotices(rpc);
    });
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

  get dialect(): Dialect {
    return dialectFrom(this.rootState, this.#services.handshake());
  }

  acquire<K extends ChannelKind>(kind: K, uri: string, { view, delivery }: ChannelOptions = {}): Channel<K> {
    const held = this.#replicas.get(uri);
    if (held?.kind === kind) return lease(this.#services, held, kind);
    const refusal = this.#refusal(kind, uri, held);
    // Copied, since they are sent again with each later `subscribe`.
    const options = { view: view && { ...view }, delivery: delivery && { ...delivery } };
    const replica = new Replica(this.#services, this, kind, uri, options);
    const channel = lease(this.#services, replica, kind);
    if (refusal) {
      replica.end(refusal);
      return channel;
    }
    this.#cleanups.set(replica, [this.#services.runtime.telemetry.subscription()]);
    if (kind === "chat") this.#holdSessionOf(replica);
    this.#replicas.set(uri, replica);
    void replica.loader.load();
    return channel;
  }

  /** Holds back the channel's `subscribe` until the returned function is called, or a reply is overdue. */
  creating(uri: string): () => void {
    const { clock, limits, transfers } = this.#services.runtime;
    const requests = this.#creating.get(uri) ?? new Set();
    const done = (): void => {
      clearTimer();
      if (!requests.delete(done) || requests.size) return;
      this.#creating.delete(uri);
      void this.get(uri)?.loader.load();
    };
    const clearTimer = deadline(clock, ownTimeoutMs(limits), undefined, done, transfers);
    this.#creating.set(uri, requests.add(done));
    return done;
  }

  notification(event: NotificationEvent): void {
    this.get(event.channel)?.events.emit(event);
    this.#services.events.emit(event);
    if (event.method === "root/sessionRemoved") {
      this.removals.sessionRemoved((event.params as { session: string }).session);
    }
  }

  /** A frame was lost that belonged to `channel`, or to any channel if that is unknown. */
  unreadable(problem: Problem, channel?: string): void {
    for (const replica of channel === undefined ? this.all : [this.get(channel)]) {
      if (replica && !isStateless(replica.kind)) replica.invalidate(problem, "unreadable");
    }
    if (channel === ROOT_URI) this.removals.anySessionRemoved();
  }

  rpcFor(replica: Replica): Rpc | undefined {
    const { rpc, phase } = this.#services.status.current ?? {};
    const isTooEarly = phase === "handshake" || (phase === "authenticating" && replica.kind !== "root");
    if (!rpc || rpc.reason || isTooEarly || this.#creating.has(replica.uri)) return undefined;
    // Asked for ahead of the `subscribe`, so that the notices are usually on by the time of the snapshot.
    if (endsWithSession(replica)) this.#ensureNotices(rpc);
    return rpc;
  }

  isFinal(replica: Replica, { code }: Problem): boolean {
    // The connection cannot do without the root channel, so that is never given up.
    if (replica.kind === "root") return false;
    if (!replica.mirror && !this.#reliedOn.has(replica)) return code !== "Timeout";
    return code === "PolicyRejected" || (code === "NotFound" && !this.removals.awaitsItsSession(replica));
  }

  observed(replica: Replica, event: ChannelEvent): void {
    for (const chat of this.removals.observe(replica, event)) this.#holdSessionOf(chat);
    const mayListOthers = event.type !== "action" || event.envelope.action.type === "root/agentsChanged";
    if (replica.kind === "root" && mayListOthers) this.agentsChanged.emit();
  }

  stalled(replica: Replica): void {
    if (this.#reliedOn.has(replica)) this.removals.verifyChatsOf(replica.uri);
  }

  ended(replica: Replica, problem: Problem): void {
    if (this.#replicas.get(replica.uri) === replica) this.#replicas.delete(replica.uri);
    this.removals.forget(replica);
    for (const cleanup of this.#cleanups.get(replica) ?? []) cleanup();
    this.#cleanups.delete(replica);
    // A refused `subscribe` can be the only news that a session is gone.
    if (replica.kind === "session" && replica.mirror && problem.rpc) this.removals.sessionRemoved(replica.uri, false);
  }

  #ensureNotices(rpc: Rpc): void {
    if (this.dialect.announcesRemovalsAfterListing) this.notices.ensure(rpc);
  }

  /** Holds a chat's session for as long as the chat, if nothing else would tell of the chat's removal. */
  #holdSessionOf(chat: Replica): void {
    const cleanups = this.#cleanups.get(chat);
    const uri = this.removals.noteSessionOf(chat);
    if (!uri || !cleanups) return;
    cleanups.push(this.acquire("session", uri).release);
    const session = this.get(uri);
    if (session) this.#reliedOn.add(session);
  }

  #refusal(kind: ChannelKind, uri: string, held?: Replica): Problem | undefined {
    const { isClosed, problem } = this.#services.status;
    if (!isKind(kind)) return invalidOption("kind", "a kind of channel");
    if (!uri || typeof uri !== "string") return invalidOption("uri", "a channel's URI");
    if (held) return heldAsOtherKind(uri, held.kind);
    return isClosed ? problem : undefined;
  }
}
