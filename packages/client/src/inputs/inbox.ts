import { type Problem, problem, type SessionState, type SessionSummary } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import { objectsIn } from "../support/plain-data.js";
import { invalidOption } from "../support/problems.js";
import { Changes, failureOf, keepIfSame, LOADING } from "../support/store.js";
import type { Synced } from "../support/types.js";
import { openInboxes } from "../turns/turn-inputs.js";
import { difference } from "./list-difference.js";
import { SessionInputs, saysInputNeeded, waitingChatsOf } from "./session-inputs.js";
import type { Inbox, InboxOptions, PendingInput } from "./types.js";

/** How long a session or chat that failed to load is left before it is tried again. */
const RETRY_MS = 5_000;

const summarySaysInputNeeded = (summary: SessionSummary): boolean =>
  saysInputNeeded(summary) || objectsIn(summary.chats).some(saysInputNeeded);

const waitingIn = (summaries: SessionSummary[]): string[] =>
  objectsIn(summaries)
    .filter((summary) => typeof summary.resource === "string" && summarySaysInputNeeded(summary))
    .map(({ resource }) => resource);

const waitsForPerson = (session?: SessionState): boolean =>
  objectsIn(session?.inputNeeded).some(({ kind }) => kind !== "toolClientExecution") ||
  objectsIn(session?.chats).some(saysInputNeeded);

/** One that has been removed waits for nothing, so the inbox is right without it. */
const isAccountedFor = (synced: Synced<unknown>): boolean =>
  synced.status === "live" || (synced.status === "ended" && synced.problem.code === "NotFound");

/** Each chat is followed by itself, so that a change to one costs nothing for the others. */
interface HeldChat {
  readonly uri: string;
  readonly inputs: SessionInputs;
  /** Its share of the inbox. */
  shown: readonly PendingInput[];
}

interface HeldSession {
  readonly uri: string;
  readonly channel: Channel<"session">;
  readonly stop: () => void;
  readonly chats: Map<string, HeldChat>;
  /** The chats that the session showed as waiting when it was last live. */
  waiting: ReadonlySet<string>;
  wasLive: boolean;
  /** How many of the inbox's requests are its chats'. */
  shownCount: number;
}

type Doubts = Map<HeldSession | HeldChat, Synced<unknown>>;

class InboxStore {
  readonly changes: Changes;
  readonly #host: HostConnection;
  readonly #options: InboxOptions;
  /** The one session that it covers, if it doesn't cover all. */
  readonly #only?: string;
  readonly #held = new Map<string, HeldSession>();
  /** The sessions that the host's list shows as waiting. */
  readonly #listed = new Set<string>();
  /** The version of the host's list that `#listed` was made from. */
  #lastList: readonly SessionSummary[] = [];
  readonly #shown = new Set<PendingInput>();
  /** A copy of `#shown`, made when it is read. */
  #list?: readonly PendingInput[];
  /** For each session or chat whose share may be wrong, the state that says why. A read needs the first of each kind. */
  readonly #doubtful: Record<"failed" | "stale" | "loading", Doubts> = {
    failed: new Map(),
    stale: new Map(),
    loading: new Map(),
  };
  readonly #stillLoading = problem("RuntimeHostUnavailable", "A session that needs input is still being loaded.");
  readonly #cleanups: (() => void)[] = [];
  #stopRetry?: () => void;
  #ending?: Problem;
  #synced: Synced<readonly PendingInput[]> = LOADING;

  constructor(host: HostConnection, options: InboxOptions) {
    const context = contextOf(host);
    const { session, signal } = options;
    const coverage = { session: typeof session === "string" ? session : session?.uri };
    this.changes = new Changes(context.report);
    this.#host = host;
    this.#options = options;
    this.#only = coverage.session;
    openInboxes(context).add(coverage);
    this.#cleanups.push(() => openInboxes(context).delete(coverage));
    if (signal) this.#cleanups.push(onAbort(signal, () => this.release()));
    if (signal?.aborted) this.release();
    // A mistake here must not let the handlers answer for the whole host.
    else if (session !== undefined && typeof this.#only !== "string")
      this.release(invalidOption("session", "a session or its URI"));
    else if (this.#only !== undefined) this.#hold(this.#only);
    else {
      this.#cleanups.push(host.sessions.subscribe(() => this.#readList()));
      this.#readList();
    }
  }

  getSnapshot(): Synced<readonly PendingInput[]> {
    this.#synced = keepIfSame(this.#synced, this.#current());
    return this.#synced;
  }

  release(ending = problem("Cancelled", "The inbox was released.")): void {
    if (this.#ending) return;
    this.#ending = ending;
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#stopRetry?.();
    for (const uri of this.#held.keys()) this.#letGo(uri);
    this.changes.announce();
  }

  #current(): Synced<readonly PendingInput[]> {
    this.#list ??= [...this.#shown];
    const state = this.#list;
    if (this.#ending) return { status: "ended", state, problem: this.#ending };
    const source = this.#only === undefined ? this.#host.sessions : this.#held.get(this.#only)?.channel.confirmed;
    const firstOfEach = Object.values(this.#doubtful).flatMap((doubts) => doubts.values().next().value ?? []);
    const doubts = [source?.getSnapshot() ?? LOADING, ...firstOfEach].filter(({ status }) => status !== "live");
    if (!doubts.length && !this.#isBehindList) return { status: "live", state };
    const failure = doubts.map(failureOf).find(Boolean);
    if (failure) return { status: "stale", state, problem: failure, stalled: true };
    const stale = doubts.find((doubt) => doubt.status === "stale");
    if (!stale && !state.length && this.#synced.status === "loading") return LOADING;
    return { status: "stale", state, problem: stale?.problem ?? this.#stillLoading };
  }

  /** Another listener of the host's list may read the inbox before the inbox has heard of a session that waits. */
  get #isBehindList(): boolean {
    const list = this.#only === undefined ? this.#host.sessions.getSnapshot().state : undefined;
    const { added } = difference(this.#lastList, list ?? this.#lastList);
    return waitingIn(added).some((uri) => !this.#held.has(uri));
  }

  #readList(): void {
    const list = this.#host.sessions.getSnapshot();
    if (list.status === "ended") this.release(list.problem);
    if (list.status === "live" && !this.#ending) {
      const { gone, added } = difference(this.#lastList, list.state);
      const waited = waitingIn(gone);
      const waiting = waitingIn(added);
      this.#lastList = list.state;
      for (const uri of waited) this.#listed.delete(uri);
      for (const uri of waiting) this.#listed.add(uri);
      for (const uri of waiting) if (!this.#held.has(uri) && !this.#ending) this.#hold(uri);
      for (const uri of waited) if (!this.#listed.has(uri)) this.#update(uri);
    }
    this.changes.announce();
  }

  #hold(uri: string): void {
    const channel = this.#host.channel("session", uri);
    const stop = channel.subscribe(() => this.#update(uri));
    this.#held.set(uri, { uri, channel, stop, chats: new Map(), waiting: new Set(), wasLive: false, shownCount: 0 });
    this.#update(uri);
  }

  #holdChat(held: HeldSession, uri: string): HeldChat {
    const onChange = (): void => {
      this.#updateChat(held, chat);
      this.#letGoIfDone(held);
    };
    const inputs = new SessionInputs({ host: this.#host, session: held.channel, handlers: this.#options, onChange });
    const chat = { uri, inputs, shown: [] };
    held.chats.set(uri, chat);
    return chat;
  }

  #update(uri: string): void {
    const held = this.#held.get(uri);
    if (!held) return;
    const session = held.channel.confirmed.getSnapshot();
    this.changes.announce();
    if (session.status === "ended" && uri === this.#only) {
      this.release(session.problem);
      return;
    }
    this.#setDoubt(held, session);
    const { waiting: before, wasLive } = held;
    held.wasLive = session.status === "live";
    if (session.status === "ended") for (const chat of held.chats.values()) this.#letGoOfChat(held, chat);
    if (session.status === "live") {
      held.waiting = new Set(waitingChatsOf(session.state));
      const { gone } = difference([...before], [...held.waiting]);
      const unheld = [...held.waiting].filter((chat) => !held.chats.has(chat));
      // No chat is let go while its session is not live, so after such a time each is looked at.
      const changed = (wasLive ? gone : [...held.chats.keys()]).flatMap((chat) => held.chats.get(chat) ?? []);
      for (const chat of [...unheld.map((chat) => this.#holdChat(held, chat)), ...changed])
        this.#updateChat(held, chat);
    }
    this.#letGoIfDone(held);
  }

  #updateChat(held: HeldSession, chat: HeldChat): void {
    const { uri, inputs } = chat;
    if (held.chats.get(uri) !== chat) return;
    this.changes.announce();
    inputs.update(() => (held.waiting.has(uri) ? [uri] : []));
    // A request's signal runs the app's code, which may have released the inbox.
    if (held.chats.get(uri) !== chat) return;
    if (!inputs.holds(uri)) this.#letGoOfChat(held, chat);
    else {
      this.#show(held, chat, inputs.chats[0]?.unanswered ?? []);
      this.#setDoubt(chat, inputs.statuses[0]);
    }
  }

  /** The list lags behind a session's own state, so both must say that nothing waits. */
  #letGoIfDone({ uri, channel, shownCount }: HeldSession): void {
    if (uri === this.#only || this.#listed.has(uri) || this.#held.get(uri)?.channel !== channel) return;
    const { status, state } = channel.confirmed.getSnapshot();
    if (status === "ended" || !(shownCount || waitsForPerson(state))) this.#letGo(uri);
  }

  /** Notes how far a session or chat can be trusted. One that has ended is tried again later. */
  #setDoubt(held: HeldSession | HeldChat, synced: Synced<unknown> | undefined): void {
    const kind = synced && !isAccountedFor(synced) && (failureOf(synced) ? "failed" : synced.status);
    for (const [name, doubts] of Object.entries(this.#doubtful)) {
      if (synced && name === kind) doubts.set(held, synced);
      else doubts.delete(held);
    }
    if (synced?.status === "ended")
      this.#stopRetry ??= contextOf(this.#host).clock.setTimer(RETRY_MS, () => this.#retry());
  }

  #show(held: HeldSession, chat: HeldChat, inputs: readonly PendingInput[]): void {
    const { gone, added } = difference(chat.shown, inputs);
    if (!gone.length && !added.length) return;
    for (const input of gone) this.#shown.delete(input);
    for (const input of added) this.#shown.add(input);
    held.shownCount += added.length - gone.length;
    chat.shown = inputs;
    this.#list = undefined;
  }

  #retry(): void {
    this.#stopRetry = undefined;
    for (const [uri, held] of [...this.#held]) {
      if (this.#held.get(uri) !== held) continue;
      if (held.channel.confirmed.getSnapshot().status === "ended") {
        this.#letGo(uri);
        if (!this.#ending) this.#hold(uri);
        continue;
      }
      for (const chat of [...held.chats.values()]) {
        const [synced] = chat.inputs.statuses;
        // A chat whose requests cannot be read shows no state here. Loading it again would not help.
        const hasEnded = synced?.status === "ended" && synced.state === chat.inputs.stateOf(chat.uri);
        if (hasEnded) this.#letGoOfChat(held, chat);
      }
      this.#update(uri);
    }
  }

  #letGoOfChat(held: HeldSession, chat: HeldChat): void {
    held.chats.delete(chat.uri);
    this.#setDoubt(chat, undefined);
    this.#show(held, chat, []);
    chat.inputs.release();
  }

  #letGo(uri: string): void {
    const held = this.#held.get(uri);
    if (!held) return;
    this.#held.delete(uri);
    this.#setDoubt(held, undefined);
    held.stop();
    for (const chat of held.chats.values()) this.#letGoOfChat(held, chat);
    held.channel.release();
  }
}

/**
 * A store of every approval, question and sign-in that waits for a person, on the whole host or in one session,
 * whoever started the turn. It returns at once, and lasts across reconnects and restarts. While a session that needs
 * input cannot be loaded, it is `stale` with the host's error, and still lists the requests of the others.
 *
 * @example
 * using inbox = openInbox(host, {
 *   onConfirm: (call) => (call.toolCall.toolName === "view" ? call.approve() : undefined),
 * });
 * inbox.subscribe(() => console.log(inbox.getSnapshot().state?.length, "requests wait"));
 */
export function openInbox(host: HostConnection, options: InboxOptions = {}): Inbox {
  const store = new InboxStore(host, options);
  const release = (): void => store.release();
  return {
    context: contextOf(host),
    getSnapshot: () => store.getSnapshot(),
    subscribe: store.changes.on,
    release,
    [Symbol.dispose]: release,
  };
}
