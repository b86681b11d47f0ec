import {
  fail,
  type ListSessionsResult,
  ok,
  type Problem,
  type Result,
  type SessionAddedParams,
  type SessionRemovedParams,
  type SessionSummary,
  type SessionSummaryChangedParams,
  type Store,
} from "@ahp/abstractions";
import type { NotificationEvent, Rpc } from "../rpc/rpc.js";
import { Backlog, backlogBytes } from "../support/backlog.js";
import type { Backoff } from "../support/backoff.js";
import { ownTimeoutMs } from "../support/limits.js";
import { sizeOf } from "../support/plain-data.js";
import { backlogOverflow, malformed } from "../support/problems.js";
import { Changes, keepIfSame, LOADING } from "../support/store.js";
import type { Synced } from "../support/types.js";
import { awaitingSnapshot, listTooLong } from "./problems.js";
import type { ChannelServices } from "./services.js";
import { SessionRows } from "./session-rows.js";

const PATCHES = ["root/sessionAdded", "root/sessionRemoved", "root/sessionSummaryChanged"];

/** Applies a notification. Says whether it is of a kind that can make a paged listing skip a session. */
function patch(rows: SessionRows, { method, params }: NotificationEvent): boolean {
  const { summary, session, changes } = params as SessionAddedParams &
    SessionRemovedParams &
    SessionSummaryChangedParams;
  if (method === "root/sessionAdded") rows.put(summary);
  else if (method === "root/sessionRemoved") return rows.delete(session);
  else {
    const known = rows.get(session);
    if (!known) return true;
    // These three never change, whatever a host says.
    const { resource: _, provider: __, createdAt: ___, ...changeable } = changes as Partial<SessionSummary>;
    const summary = { ...known, ...changeable };
    // A literal null clears a field.
    for (const [key, value] of Object.entries(changeable)) if (value === null) Reflect.deleteProperty(summary, key);
    rows.put(summary);
  }
  return false;
}

/** The list of a host's sessions: listed on first use and after each reconnect, and patched in between. */
export class SessionList {
  readonly #services: ChannelServices;
  readonly #changes: Changes;
  readonly #backoff: Backoff;
  readonly #mayMissRemovals: () => boolean;
  #used = false;
  #rows?: SessionRows;
  /** Why the list may be wrong. It is set until a listing has succeeded on the current connection. */
  #problem?: Problem = awaitingSnapshot();
  /** The listing under way, as the notifications that have come since it began. */
  #listing?: Backlog<NotificationEvent>;
  #slowTries = 0;
  /** When the first of the listings that have failed in a row began. */
  #failingSince?: number;
  #isStalled = false;
  #synced: Synced<readonly SessionSummary[]> = LOADING;

  readonly store: Store<Synced<readonly SessionSummary[]>> = {
    getSnapshot: () => {
      this.#use();
      this.#synced = keepIfSame(this.#synced, this.#current());
      return this.#synced;
    },
    subscribe: (onChange) => {
      this.#use();
      return this.#changes.on(onChange);
    },
  };

  constructor(services: ChannelServices, mayMissRemovals: () => boolean) {
    this.#mayMissRemovals = mayMissRemovals;
    this.#services = services;
    this.#changes = new Changes(services.runtime.report);
    this.#backoff = services.status.newBackoff();
    services.status.onChange(() => {
      this.#problem ??= awaitingSnapshot();
      this.#listing = this.#failingSince = undefined;
      this.#isStalled = false;
      this.#backoff.cancel();
      this.#changes.announce();
      void this.#list();
    });
  }

  notification(event: NotificationEvent): void {
    if (!PATCHES.includes(event.method)) return;
    if (this.#listing?.add(event) === false) this.invalidate(backlogOverflow());
    if (!this.#rows) return;
    patch(this.#rows, event);
    this.#changes.announce();
  }

  /** A notification may have been lost. */
  invalidate(problem: Problem): void {
    if (!this.#used || (this.#problem && !this.#listing)) return;
    this.#listing = undefined;
    this.#retry(problem);
  }

  #current(): Synced<readonly SessionSummary[]> {
    const { status } = this.#services;
    const state = this.#rows?.list;
    const problem = status.problem ?? this.#problem;
    if (problem && status.isClosed) return { status: "ended", state, problem };
    if (!state) return LOADING;
    if (problem && this.#isStalled) return { status: "stale", state, problem, stalled: true };
    return problem ? { status: "stale", state, problem } : { status: "live", state };
  }

  #use(): void {
    if (this.#used) return;
    this.#used = true;
    void this.#list();
  }

  async #list(): Promise<void> {
    const { status, runtime } = this.#services;
    const rpc = status.connected?.rpc;
    if (!rpc || !this.#used || this.#listing) return;
    const since = new Backlog<NotificationEvent>(runtime.limits);
    this.#listing = since;
    const startedAt = runtime.clock.now();
    this.#failingSince ??= startedAt;
    const rows = new SessionRows();
    const pages = await this.#fetch(rpc, rows, () => this.#listing === since);
    this.#slowTries = !pages.ok && rpc.mayHaveBeenSlow(pages.problem, startedAt) ? this.#slowTries + 1 : 0;
    if (this.#listing !== since) return;
    this.#listing = undefined;
    if (!pages.ok) {
      this.#rows ??= new SessionRows();
      this.#isStalled = runtime.clock.now() - this.#failingSince >= ownTimeoutMs(runtime.limits);
      this.#retry(pages.problem);
      runtime.report(pages.problem);
      return;
    }
    // A session that was announced and yet is not listed may be newer than the listing, or removed with no notice.
    const mayHoldGhost =
      this.#mayMissRemovals() &&
      since.items.some(
        ({ method, params }) =>
          method === "root/sessionAdded" && !rows.get((params as SessionAddedParams).summary.resource),
      );
    const mayHaveSkipped = since.items.map((event) => patch(rows, event)).includes(true) && pages.value > 1;
    this.#rows = rows;
    this.#problem = this.#failingSince = undefined;
    this.#isStalled = false;
    this.#backoff.succeeded();
    this.#changes.announce();
    if (mayHaveSkipped || mayHoldGhost) this.#retry(awaitingSnapshot());
  }

  /** Gives the number of pages. */
  async #fetch(rpc: Rpc, rows: SessionRows, isWanted: () => boolean): Promise<Result<number>> {
    const { call, runtime } = this.#services;
    const cursors = new Set<string | undefined>();
    let cursor: string | undefined;
    let bytes = 0;
    do {
      if (cursors.has(cursor)) return fail(malformed("the same listSessions cursor twice"));
      if (bytes > backlogBytes(runtime.limits)) return fail(listTooLong(bytes));
      cursors.add(cursor);
      const page = await new Promise<Result<unknown>>((resolve) =>
        call(rpc, "listSessions", { cursor }, { slowTries: this.#slowTries, mustEnd: true }, resolve),
      );
      if (!page.ok) return page;
      const { items, nextCursor } = page.value as ListSessionsResult;
      for (const summary of items) rows.put(summary);
      cursor = nextCursor;
      if (cursor) bytes += sizeOf(page.value);
    } while (cursor && isWanted());
    return ok(cursors.size);
  }

  #retry(problem: Problem): void {
    this.#problem = problem;
    this.#changes.announce();
    if (this.#backoff.failed() === 1) queueMicrotask(() => void this.#list());
    else this.#backoff.wait(() => void this.#list());
  }
}
