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
import type { Hub } from "../connection/hub.js";
import type { NotificationEvent, Rpc } from "../rpc/rpc.js";
import type { Backoff } from "../support/backoff.js";
import { malformed } from "../support/problems.js";
import { Changes, keepIfSame, LOADING } from "../support/store.js";
import type { Synced } from "../support/types.js";
import { awaitingSnapshot } from "./problems.js";

interface Row {
  readonly summary: SessionSummary;
  readonly modifiedAt: number;
}

type Rows = Map<string, Row>;

function put(rows: Rows, summary: SessionSummary): void {
  const { resource, modifiedAt } = summary;
  rows.set(resource, { summary, modifiedAt: (typeof modifiedAt === "string" && Date.parse(modifiedAt)) || 0 });
}

/** Applies a notification. Says whether it is of a kind that can make a paged listing skip a session. */
function patch(rows: Rows, { method, params }: NotificationEvent): boolean {
  const { summary, session, changes } = params as SessionAddedParams &
    SessionRemovedParams &
    SessionSummaryChangedParams;
  if (method === "root/sessionAdded") put(rows, summary);
  else if (method === "root/sessionRemoved") return rows.delete(session);
  else {
    const known = rows.get(session)?.summary;
    if (!known) return true;
    put(rows, { ...known, ...changes, resource: session });
  }
  return false;
}

const PATCHES = ["root/sessionAdded", "root/sessionRemoved", "root/sessionSummaryChanged"];

/** The list of a host's sessions: listed on first use and after each reconnect, and patched in between. */
export class Catalogue {
  readonly #hub: Hub;
  readonly #changes: Changes;
  readonly #backoff: Backoff;
  #used = false;
  #rows?: Rows;
  #sorted?: readonly SessionSummary[];
  /** Set until a listing has succeeded on the current connection. */
  #mark?: Problem = awaitingSnapshot();
  /** The listing under way, as the notifications that have come since it began. */
  #listing?: NotificationEvent[];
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

  constructor(hub: Hub) {
    this.#hub = hub;
    this.#changes = new Changes(hub.runtime.report);
    this.#backoff = hub.link.newBackoff();
    hub.link.transitions.on(() => {
      this.#mark ??= awaitingSnapshot();
      this.#listing = undefined;
      this.#backoff.cancel();
      this.#changes.announce();
      void this.#list();
    });
  }

  notification(event: NotificationEvent): void {
    if (!PATCHES.includes(event.method)) return;
    this.#listing?.push(event);
    if (!this.#rows) return;
    patch(this.#rows, event);
    this.#sorted = undefined;
    this.#changes.announce();
  }

  /** A notification may have been lost. */
  invalidate(problem: Problem): void {
    const underWay = this.#listing;
    if (!this.#used || (this.#mark && !underWay)) return;
    this.#listing = undefined;
    this.#retry(problem);
  }

  #current(): Synced<readonly SessionSummary[]> {
    const { link } = this.#hub;
    if (this.#rows) {
      this.#sorted ??= [...this.#rows.values()].sort((a, b) => b.modifiedAt - a.modifiedAt).map((row) => row.summary);
    }
    const state = this.#sorted;
    const problem = link.problem ?? this.#mark;
    if (problem && link.state.status === "closed") return { status: "ended", state, problem };
    if (!state) return LOADING;
    return problem ? { status: "stale", state, problem } : { status: "live", state };
  }

  #use(): void {
    if (this.#used) return;
    this.#used = true;
    void this.#list();
  }

  async #list(): Promise<void> {
    const { rpc } = this.#hub.link;
    if (!rpc || !this.#used || this.#listing) return;
    const since: NotificationEvent[] = [];
    this.#listing = since;
    const rows: Rows = new Map();
    const pages = await this.#fetch(rpc, rows, since);
    if (this.#listing !== since) return;
    this.#listing = undefined;
    if (!pages.ok) {
      this.#rows ??= new Map();
      this.#retry(pages.problem);
      this.#hub.runtime.report(pages.problem);
      return;
    }
    const mayHaveSkipped = since.map((event) => patch(rows, event)).includes(true) && pages.value > 1;
    this.#rows = rows;
    this.#sorted = undefined;
    this.#mark = undefined;
    this.#backoff.succeeded();
    this.#changes.announce();
    if (mayHaveSkipped) this.#retry(awaitingSnapshot());
  }

  /** Gives the number of pages. */
  async #fetch(rpc: Rpc, rows: Rows, listing: NotificationEvent[]): Promise<Result<number>> {
    const cursors = new Set<string | undefined>();
    let cursor: string | undefined;
    do {
      if (cursors.has(cursor)) return fail(malformed("the same listSessions cursor twice"));
      cursors.add(cursor);
      const page = await new Promise<Result<unknown>>((resolve) =>
        this.#hub.auth.call(rpc, "listSessions", { cursor }, {}, resolve),
      );
      if (!page.ok) return page;
      const { items, nextCursor } = page.value as ListSessionsResult;
      for (const summary of items) put(rows, summary);
      cursor = nextCursor;
    } while (cursor && this.#listing === listing);
    return ok(cursors.size);
  }

  #retry(problem: Problem): void {
    this.#mark = problem;
    this.#changes.announce();
    if (this.#backoff.failed() === 1) queueMicrotask(() => void this.#list());
    else this.#backoff.wait(() => void this.#list());
  }
}
