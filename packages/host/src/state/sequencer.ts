import {
  type ActionEnvelope,
  type ChatAction,
  type ChatState,
  type HostNotificationMap,
  ROOT_URI,
} from "@ahp/abstractions";
import type { HostLimits } from "../limits.js";
import { type Dialect, projectAction } from "../rules/dialects.js";
import { turnNeededBy, turnsLoaded } from "../rules/paging.js";
import { type Entry, ReplayLog } from "./replay-log.js";
import type { Reader, SessionRef, Subscriber } from "./subscriber.js";

type Unnumbered = Omit<ActionEnvelope, "serverSeq"> & Omit<Entry, "envelope">;

export const notification = <Method extends keyof HostNotificationMap>(
  method: Method,
  params: HostNotificationMap[Method],
): string => JSON.stringify({ jsonrpc: "2.0", method, params });

/** The envelope as this reader is sent it, which is the same object if nothing differs. */
function envelopeFor(
  { envelope, onlyFor, olderOnly }: Entry,
  { clientId, dialect }: Reader,
): ActionEnvelope | undefined {
  if (onlyFor !== undefined && onlyFor !== clientId) return undefined;
  if (olderOnly && dialect === "1.1") return undefined;
  // A client knows the action that it sent itself, and waits for its echo.
  if (envelope.origin?.clientId === clientId) return envelope;
  const action = projectAction(envelope.action, dialect);
  return action === envelope.action ? envelope : action && { ...envelope, action };
}

/** Numbers actions, sends each to the subscribers of its channel, and keeps the newest for replay. */
export class Sequencer {
  /** Each run starts at a random number, so that a cursor from another run is never taken for one of this run's. */
  #serverSeq = Math.floor(Math.random() * 2 ** 48);
  readonly #log: ReplayLog;
  readonly #subscribers = new Map<string, Set<Subscriber>>();

  constructor(limits: HostLimits) {
    this.#log = new ReplayLog(limits, this.#serverSeq);
  }

  get serverSeq(): number {
    return this.#serverSeq;
  }

  /** Takes a number for something that is not replayed. */
  next(): number {
    return ++this.#serverSeq;
  }

  subscribe(channel: string, subscriber: Subscriber): void {
    this.#subscribers.set(channel, (this.#subscribers.get(channel) ?? new Set()).add(subscriber));
  }

  unsubscribe(channel: string, subscriber: Subscriber): void {
    const subscribers = this.#subscribers.get(channel);
    subscribers?.delete(subscriber);
    subscriber.windows.delete(channel);
    if (subscribers?.size === 0) this.#subscribers.delete(channel);
  }

  /** `session` is the one that the channel belongs to. The root has none. */
  publish({ channel, action, origin, rejectionReason, onlyFor, olderOnly }: Unnumbered, session?: SessionRef): void {
    const envelope = { channel, action, serverSeq: this.next(), origin, rejectionReason };
    const entry = { envelope, onlyFor, olderOnly };
    const frame = notification("action", envelope);
    this.#log.add(entry, frame.length);
    let olderFrames: Partial<Record<Dialect, string>> | undefined;
    for (const subscriber of this.#subscribers.get(channel) ?? []) {
      const own = envelopeFor(entry, subscriber);
      // A rejection holds only what its client sent.
      if (!own || (rejectionReason === undefined && !subscriber.mayStillRead(session))) continue;
      if (own === envelope) {
        subscriber.send(frame);
        continue;
      }
      olderFrames ??= {};
      const projected = olderFrames[subscriber.dialect] ?? notification("action", own);
      olderFrames[subscriber.dialect] = projected;
      subscriber.send(projected);
    }
  }

  /** Sends an action to one subscriber, and keeps no copy. */
  whisper(subscriber: Subscriber, unnumbered: Omit<ActionEnvelope, "serverSeq">): void {
    const envelope = envelopeFor({ envelope: { ...unnumbered, serverSeq: this.next() } }, subscriber);
    if (envelope) subscriber.send(notification("action", envelope));
  }

  /** Sends a subscriber the turns from `start` up to those that it holds. */
  widen(subscriber: Subscriber, chat: ChatState, start: number): void {
    const channel = chat.resource;
    const window = subscriber.windows.get(channel);
    if (!window || start >= window.start) return;
    if (start > 0) subscriber.windows.set(channel, { ...window, start });
    else subscriber.windows.delete(channel);
    this.whisper(subscriber, { channel, action: turnsLoaded(chat, window, start) });
  }

  /** Before an action that names an old turn, sends that turn to each subscriber that lacks it. */
  prepareFor(chat: ChatState, action: ChatAction, session: SessionRef): void {
    const clearsAll = action.type === "chat/truncated" && action.turnId === undefined;
    const needed = turnNeededBy(chat, action);
    if (!clearsAll && needed < 0) return;
    for (const subscriber of this.#subscribers.get(chat.resource) ?? []) {
      if (clearsAll) subscriber.windows.delete(chat.resource);
      else if (subscriber.mayStillRead(session)) this.widen(subscriber, chat, needed);
    }
  }

  /** Sends news of a session to the root's subscribers that may list it. It is encoded once for each dialect. */
  announce(session: SessionRef, encode: (dialect: Dialect) => string | undefined): void {
    const frames = new Map<Dialect, string | undefined>();
    for (const subscriber of this.#subscribers.get(ROOT_URI) ?? []) {
      const { dialect } = subscriber;
      if (!frames.has(dialect)) frames.set(dialect, encode(dialect));
      const frame = frames.get(dialect);
      if (frame !== undefined && subscriber.mayList(session)) subscriber.send(frame);
    }
  }

  /** What a client has missed on these channels, or `undefined` if that can't be told. */
  replay(lastSeen: number, reader: Reader, channels: ReadonlySet<string>): ActionEnvelope[] | undefined {
    if (lastSeen > this.#serverSeq) return undefined;
    return this.#log
      .after(lastSeen)
      ?.flatMap((entry) => (channels.has(entry.envelope.channel) && envelopeFor(entry, reader)) || []);
  }

  /** A promise to wait on if every subscriber that still reads is behind. The quickest one sets the pace. */
  pace(channel: string): Promise<void> | undefined {
    const appetites = [...(this.#subscribers.get(channel) ?? [])].map((subscriber) => subscriber.appetite());
    const waits = appetites.filter((appetite) => typeof appetite !== "string");
    return waits.length === 0 || appetites.includes("ready") ? undefined : Promise.race(waits);
  }
}
