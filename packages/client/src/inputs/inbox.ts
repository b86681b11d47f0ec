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
import { SessionInputs, saysInputNeeded } from "./session-inputs.js";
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

interface HeldSession {
  readonly channel: Channel<"session">;
  readonly inputs: SessionInputs;
  readonly stop: () => void;
  /** Its share of the inbox. */
  shown: readonly PendingInput[];
}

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
  /** For each session whose share may be wrong, the state that says why. A read needs only the first of each kind. */
  readonly #doubtful = {
    failed: new Map<string, Synced<unknown>>(),
    stale: new Map<string, Synced<unknown>>(),
    loading: new Map<string, Synced<unknown>>(),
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
    const host = this.#host;
    const channel = host.channel("session", uri);
    const onChange = (): void => this.#update(uri);
    const inputs = new SessionInputs({ host, session: channel, handlers: this.#options, onChange });
    this.#held.set(uri, { channel, inputs, stop: channel.subscribe(onChange), shown: [] });
    onChange();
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
    if (session.status === "ended") held.inputs.release();
    else held.inputs.update();
    // A request's signal runs the app's code, which may have released the inbox.
    if (this.#ending) return;
    // With many requests, `flatMap` would cost more than all the rest.
    this.#show(held, ([] as PendingInput[]).concat(...held.inputs.chats.map((chat) => chat.unanswered)));
    const statuses = [session, ...held.inputs.statuses];
    const doubts = statuses.filter((synced) => !isAccountedFor(synced));
    this.#setDoubt(uri, doubts.find(failureOf) ?? doubts[0]);

    // The list lags behind a session's own state, so both must say that nothing waits.
    const stillWaits = session.status !== "ended" && (held.shown.length || waitsForPerson(session.state));
    if (uri !== this.#only && !this.#listed.has(uri) && !stillWaits) this.#letGo(uri);
    else if (statuses.some(({ status }) => status === "ended")) {
      this.#stopRetry ??= contextOf(this.#host).clock.setTimer(RETRY_MS, () => this.#retry());
    }
  }

  #setDoubt(uri: string, doubt: Synced<unknown> | undefined): void {
    const kind = doubt && (failureOf(doubt) ? "failed" : doubt.status);
    for (const [name, doubts] of Object.entries(this.#doubtful)) {
      if (doubt && name === kind) doubts.set(uri, doubt);
      else doubts.delete(uri);
    }
  }

  #show(held: HeldSession, inputs: readonly PendingInput[]): void {
    const { gone, added } = difference(held.shown, inputs);
    if (!gone.length && !added.length) return;
    for (const input of gone) this.#shown.delete(input);
    for (const input of added) this.#shown.add(input);
    held.shown = inputs;
    this.#list = undefined;
  }

  #retry(): void {
    this.#stopRetry = undefined;
    for (const [uri, { channel, inputs }] of [...this.#held]) {
      if (channel.confirmed.getSnapshot().status === "ended") {
        this.#letGo(uri);
        this.#hold(uri);
      } else {
        inputs.release("ended");
        this.#update(uri);
      }
    }
  }

  #letGo(uri: string): void {
    const held = this.#held.get(uri);
    if (!held) return;
    this.#held.delete(uri);
    this.#setDoubt(uri, undefined);
    this.#show(held, []);
    held.stop();
    held.inputs.release();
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
