import type { HostLimits } from "../limits.js";
import { type Refusal, unless } from "../rules/admission.js";
import type { Dialect } from "../rules/dialects.js";
import type { TurnWindow } from "../rules/paging.js";
import type { Sender } from "../sessions/change.js";
import type { Sequencer } from "../state/sequencer.js";
import type { SessionRef, Subscriber } from "../state/subscriber.js";
import type { Access } from "../support/access.js";
import type { Link } from "./link.js";

/** What the host remembers of a client from one connection to the next. */
export interface Client {
  readonly id: string;
  readonly principal: string;
  dialect: Dialect;
  /** Whether it is one of VS Code's windows, which need some allowances. */
  isWindow: boolean;
  /** Its latest connection, which may have closed. */
  peer?: Peer;
  /** By channel: from when it has been subscribed, and how many turns it asked for if that was not all. */
  readonly held: Map<string, { readonly since: number; readonly turns?: number }>;
  /** The sessions in which it offers tools, with the size of each offer. */
  readonly activeIn: Map<string, number>;
  readonly drafts: Set<string>;
  cancelGrace?: () => void;
}

const MAX_TOTAL_OFFER_SIZE = 32 * 1024 * 1024;

/** A session stays in memory while a client offers tools in it, so its offers are limited in number and in size. */
export function activityRefusal({ activeIn }: Client, session: string, size: number, limits: HostLimits): Refusal {
  const elsewhere = [...activeIn].filter(([uri]) => uri !== session);
  if (elsewhere.length >= limits.maxSubscriptions) {
    return `A client may be active in ${limits.maxSubscriptions} sessions (maxSubscriptions).`;
  }
  return unless(
    elsewhere.reduce((sum, [, other]) => sum + other, size) <= MAX_TOTAL_OFFER_SIZE,
    `A client's tools may take ${MAX_TOTAL_OFFER_SIZE} bytes in all its sessions.`,
  );
}

/** A connection that has finished its handshake. */
export class Peer implements Subscriber {
  readonly client: Client;
  readonly link: Link;
  readonly clientId: string;
  readonly principal: string;
  readonly dialect: Dialect;
  readonly windows = new Map<string, TurnWindow>();
  readonly subscriptions = new Set<string>();
  readonly tokens = new Map<string, { token: string; expiresAt: number }>();
  readonly sender: Sender;
  readonly #access: Access;
  readonly #sequencer: Sequencer;

  constructor(client: Client, link: Link, access: Access, sequencer: Sequencer) {
    this.client = client;
    this.link = link;
    this.clientId = client.id;
    this.principal = client.principal;
    this.dialect = client.dialect;
    this.sender = { principal: client.principal, clientId: client.id, tokens: this.tokens };
    this.#access = access;
    this.#sequencer = sequencer;
  }

  send(frame: string): void {
    this.link.send(frame);
  }

  appetite(): ReturnType<Subscriber["appetite"]> {
    return this.link.outbox.appetite();
  }

  mayRead(session: SessionRef | undefined): boolean {
    return this.#access.allows({ principal: this.principal, operation: "subscribe", session });
  }

  mayStillRead(session: SessionRef | undefined): boolean {
    if (this.mayRead(session)) return true;
    this.link.drop("access_revoked", "is no longer allowed a channel to which it was subscribed");
    return false;
  }

  mayList(session: SessionRef): boolean {
    return this.#access.allows({ principal: this.principal, operation: "listSessions", session });
  }

  subscribe(channel: string, turns?: number): void {
    if (!this.link.isOpen) return;
    const { held } = this.client;
    const before = held.get(channel);
    const { serverSeq } = this.#sequencer;
    // A client that had only the newest turns may never get this snapshot. Only a later cursor shows that it did.
    const since = before?.turns === undefined ? (before?.since ?? serverSeq) : serverSeq + 1;
    held.set(channel, { since, turns });
    this.subscriptions.add(channel);
    this.#sequencer.subscribe(channel, this);
  }

  unsubscribe(channel: string): void {
    this.client.held.delete(channel);
    this.subscriptions.delete(channel);
    this.#sequencer.unsubscribe(channel, this);
  }

  /** The connection has closed. The client still counts as holding its channels, so that it can be sent a replay. */
  detach(): void {
    for (const channel of this.subscriptions) this.#sequencer.unsubscribe(channel, this);
    this.subscriptions.clear();
  }
}
