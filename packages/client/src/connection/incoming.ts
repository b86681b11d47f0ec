import { type ActionEnvelope, type ChannelKind, type Problem, ROOT_URI } from "@ahp/abstractions";
import type { Channels } from "../channels/channels.js";
import type { ReplayCursor } from "../channels/replay-cursor.js";
import type { SessionList } from "../channels/session-list.js";
import type { NotificationEvent, Peer } from "../rpc/rpc.js";
import { Backlog } from "../support/backlog.js";
import type { Limits } from "../support/limits.js";
import { backlogOverflow, malformed } from "../support/problems.js";

export interface Recipients {
  readonly channels: Channels;
  readonly sessionList: SessionList;
  readonly cursor: ReplayCursor;
  authRequired(params: unknown): void;
  closed(reason: Problem): void;
}

/** Takes one transport's frames to the parts that they concern. */
export class Incoming implements Peer {
  readonly #to: Recipients;
  readonly #limits: Limits;
  /** Frames that overtook the handshake's reply. They belong after it. */
  #early?: Backlog<{ readonly frame: unknown; handle(): void }>;

  constructor(to: Recipients, limits: Limits) {
    this.#to = to;
    this.#limits = limits;
    this.awaitHandshake();
  }

  get awaitsHandshake(): boolean {
    return !!this.#early;
  }

  /** Keeps frames back from now on, and forgets any that came ahead of a refused handshake. */
  awaitHandshake(): void {
    this.#early = new Backlog(this.#limits);
  }

  handshakeAnswered(): void {
    const early = this.#early;
    this.#early = undefined;
    if (early?.overflowed) this.unreadable(backlogOverflow());
    for (const { handle } of early?.items ?? []) handle();
  }

  action(envelope: ActionEnvelope): void {
    if (this.#early) this.#keepBack(envelope, () => this.deliver(envelope));
    else this.deliver(envelope);
  }

  deliver(envelope: ActionEnvelope, replayed?: true): void {
    const { channels, cursor } = this.#to;
    const replica = channels.get(envelope.channel);
    if (cursor.advance(envelope.serverSeq, !replayed && !!replica && !replica.isBatched)) {
      channels.unreadable(malformed("an action older than the replay before it"));
    }
    replica?.receive(envelope, replayed);
  }

  notification(event: NotificationEvent): void {
    if (this.#keepBack(event, () => this.notification(event))) return;
    this.#to.sessionList.notification(event);
    this.#to.channels.notification(event);
    if (event.method === "auth/required") this.#to.authRequired(event.params);
  }

  unreadable(problem: Problem, channel?: string): void {
    if (this.#keepBack(problem, () => this.unreadable(problem, channel))) return;
    this.#to.channels.unreadable(problem, channel);
    if (channel === undefined || channel === ROOT_URI) this.#to.sessionList.invalidate(problem);
  }

  kindOf(channel: string): ChannelKind | undefined {
    return this.#to.channels.get(channel)?.kind;
  }

  closed(reason: Problem): void {
    this.#to.closed(reason);
  }

  /** Says whether the frame has to wait for the handshake's reply. */
  #keepBack(frame: unknown, handle: () => void): boolean {
    this.#early?.add({ frame, handle });
    return !!this.#early;
  }
}
