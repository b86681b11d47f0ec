import { ROOT_URI, type SessionSummary } from "@ahp/abstractions";
import { projectSummary } from "../rules/dialects.js";
import type { Catalogue } from "../sessions/catalogue.js";
import { notification, type Sequencer } from "../state/sequencer.js";
import type { SessionRef } from "../state/subscriber.js";
import type { Peer } from "./peer.js";

const REMEMBERED_ROWS = 1_000;
const ROWS_AFTER_RESTART = 200;

interface News {
  readonly ref: SessionRef;
  /** Absent once the session has been removed. */
  readonly summary?: SessionSummary;
  readonly serverSeq: number;
}

/**
 * Tells a VS Code window what it missed of the list of sessions. The protocol has a client list them again when it comes
 * back, but the window never does, so its rows would stay as they were: one might spin for ever.
 */
export class ListCatchUp {
  readonly #catalogue: Catalogue;
  readonly #sequencer: Sequencer;
  /** The latest news of each session, oldest first. */
  readonly #news = new Map<string, News>();

  constructor(catalogue: Catalogue, sequencer: Sequencer) {
    this.#catalogue = catalogue;
    this.#sequencer = sequencer;
    catalogue.listen({
      committed: ({ ref, summary }) => {
        if (summary && summary !== this.#news.get(ref.uri)?.summary) this.#note(ref, summary);
      },
      removed: ({ ref, isDraft }, _chats, whole) => {
        if (whole && !isDraft) this.#note(ref, undefined);
      },
    });
  }

  /** Sends what has changed in this run since a cursor. */
  since(peer: Peer, cursor: number): void {
    if (!isListening(peer)) return;
    for (const { ref, summary, serverSeq } of this.#news.values()) if (serverSeq >= cursor) tell(peer, ref, summary);
  }

  /** What changed in the last run isn't known, so this sends the newest rows, where interrupted turns will be. */
  async afterRestart(peer: Peer): Promise<void> {
    if (!isListening(peer)) return;
    // The storage has reported a failure, and the handshake has been answered.
    const rows = await this.#catalogue.page(ROWS_AFTER_RESTART, undefined).catch(() => []);
    for (const { owner, summary } of rows) {
      const { resource: uri, provider } = summary;
      if (!this.#news.has(uri)) tell(peer, { uri, owner, provider }, summary);
    }
    this.since(peer, 0);
  }

  #note(ref: SessionRef, summary: SessionSummary | undefined): void {
    this.#news.delete(ref.uri);
    this.#news.set(ref.uri, { ref, summary, serverSeq: this.#sequencer.serverSeq });
    const [oldest] = this.#news.keys();
    if (oldest !== undefined && this.#news.size > REMEMBERED_ROWS) this.#news.delete(oldest);
  }
}

const isListening = (peer: Peer): boolean => peer.client.isWindow && peer.subscriptions.has(ROOT_URI);

/** The window may or may not have the row, so it is told both ways. */
function tell(peer: Peer, ref: SessionRef, row: SessionSummary | undefined): void {
  if (!peer.mayList(ref)) return;
  const about = { channel: ROOT_URI, session: ref.uri };
  if (!row) {
    peer.send(notification("root/sessionRemoved", about));
    return;
  }
  const summary = projectSummary(row, peer.dialect);
  const { resource: _resource, provider: _provider, createdAt: _createdAt, ...changes } = summary;
  peer.send(notification("root/sessionAdded", { channel: ROOT_URI, summary }));
  peer.send(notification("root/sessionSummaryChanged", { ...about, changes }));
}
