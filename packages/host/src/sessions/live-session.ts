import { ROOT_URI, type SessionSummary } from "@ahp/abstractions";
import { changesBetween, summarizeSession } from "../rules/consequences.js";
import { projectSummary } from "../rules/dialects.js";
import { notification, type Sequencer } from "../state/sequencer.js";
import type { SessionRef } from "../state/subscriber.js";
import { encodeSession, type SessionRecord } from "../store/records.js";
import type { Storage } from "../store/storage.js";
import type { Lanes } from "../support/lanes.js";
import { sessionNotFound } from "../support/problems.js";
import { Change } from "./change.js";
import { LiveChat, type Save } from "./live-chat.js";

export interface SessionServices {
  readonly storage: Storage;
  readonly sequencer: Sequencer;
  /** All that touches a session takes its turn in the lane of the session's URI. */
  readonly lanes: Lanes;
  /** Called in the same step as a change's broadcast. */
  committed(session: LiveSession, change: Change): void;
}

type Edit<T> = (change: Change) => T;

/** A draft can't leave memory, since the store doesn't have it. One that grows past this becomes an ordinary session. */
const MAX_DRAFT_SIZE = 64 * 1024;

/** What clients have put in a draft, besides their tools, which have limits of their own. */
function sizeOfDraft(change: Change): number {
  const { state } = change.record;
  const chats = state.chats.map(({ resource }) => change.find(resource)?.state);
  return JSON.stringify([state.config?.values, state.workingDirectories, chats]).length;
}

/** A session in memory, with those of its chats that are loaded. All changes to them go through it. */
export class LiveSession {
  readonly ref: SessionRef;
  readonly chats = new Map<string, LiveChat>();
  record: SessionRecord;
  isDraft: boolean;
  /** The row that clients have been told of. A draft has none. */
  summary: SessionSummary | undefined;
  /** Whether something has been committed that the store lacks. */
  isAheadOfStore = false;
  #isGone = false;
  #savedRecord: SessionRecord | undefined;
  #savedData = "";
  readonly #services: SessionServices;

  /** `stored` is the text that the record was read from. Without it the session is new, and starts as a draft. */
  constructor(services: SessionServices, record: SessionRecord, stored?: string) {
    this.#services = services;
    this.record = record;
    this.ref = Object.freeze({ uri: record.uri, owner: record.owner, provider: record.state.provider });
    this.isDraft = stored === undefined;
    if (stored === undefined) return;
    this.#savedRecord = record;
    this.#savedData = stored;
    this.summary = summarizeSession(record.uri, record.state, record.createdAt);
  }

  get size(): number {
    return this.#savedData.length;
  }

  get isGone(): boolean {
    return this.#isGone;
  }

  markGone(): void {
    this.#isGone = true;
  }

  /** Stores a change, and only then commits and broadcasts it. If `edit` or the store throws, nothing has changed. */
  change<T>(edit: Edit<T>): Promise<T> {
    return this.inLane(() => this.changeInLane(edit));
  }

  /** Runs a task after all the changes that have been asked for so far, and before any later one. */
  inLane<T>(task: () => T | Promise<T>): Promise<T> {
    return this.#services.lanes.run(this.ref.uri, task);
  }

  /** `change`, for a caller that already has the session's lane. */
  async changeInLane<T>(edit: Edit<T>): Promise<T> {
    const change = this.#begin();
    const result = edit(change);
    if (change.isDraft && sizeOfDraft(change) > MAX_DRAFT_SIZE) change.isDraft = false;
    const added = new Map<string, LiveChat>();
    for (const [uri, chat] of change.chats) if (chat && !this.chats.has(uri)) added.set(uri, new LiveChat(chat));
    let saves: Save[] = [];
    const plan = () => {
      saves = this.#plan(change, added);
      return saves.flatMap((save) => save.changes);
    };
    if (!change.isDraft) await this.#services.storage.write(plan);
    for (const save of saves) save.done();
    for (const [uri, live] of added) this.chats.set(uri, live);
    this.isAheadOfStore = false;
    this.#commit(change);
    return result;
  }

  /** Commits and broadcasts a change ahead of the store. It is synchronous unless other changes are waiting. */
  changeEagerly(edit: Edit<void>): Promise<void> | undefined {
    if (this.#services.lanes.isBusy(this.ref.uri)) return this.inLane(() => this.changeEagerlyInLane(edit));
    this.changeEagerlyInLane(edit);
    return undefined;
  }

  changeEagerlyInLane(edit: Edit<void>): void {
    const change = this.#begin();
    edit(change);
    if (change.steps.length === 0) return;
    for (const step of change.steps) {
      if (step.kind === "chat" && step.before.activeTurn !== step.after.activeTurn) {
        this.chats.get(step.after.resource)?.remember(step.action);
      }
    }
    this.isAheadOfStore = !this.isDraft;
    this.#commit(change);
  }

  #begin(): Change {
    if (this.#isGone) throw sessionNotFound("The session has been disposed of.");
    return new Change(this.record, this.isDraft, (uri) => this.chats.get(uri)?.chat);
  }

  #plan(change: Change, added: ReadonlyMap<string, LiveChat>): Save[] {
    const saves = [this.#planSession(change.record)];
    for (const [uri, live] of [...this.chats, ...added]) {
      const next = change.find(uri);
      const save = next && live.plan(this.ref.uri, next, change.steps);
      if (save) saves.push(save);
    }
    const removals = [...change.chats].flatMap(([uri, chat]) => (chat ? [] : [{ type: "deleteChat", uri } as const]));
    return [...saves, { changes: [...removals, ...change.values], done() {} }];
  }

  #planSession(record: SessionRecord): Save {
    if (record === this.#savedRecord) return { changes: [], done() {} };
    const put = encodeSession(record);
    return {
      changes: put.data === this.#savedData ? [] : [put],
      done: () => {
        this.#savedRecord = record;
        this.#savedData = put.data;
      },
    };
  }

  #commit(change: Change): void {
    const { sequencer, committed } = this.#services;
    const mayDiffer = change.record !== this.record || change.isDraft !== this.isDraft;
    this.record = change.record;
    this.isDraft = change.isDraft;
    for (const [uri, chat] of change.chats) {
      const live = this.chats.get(uri);
      if (live && chat) live.chat = chat;
      else this.chats.delete(uri);
    }
    for (const step of change.steps) {
      const { action } = step;
      const origin = step.cause?.origin;
      if (step.kind === "session") {
        sequencer.publish({ channel: this.ref.uri, action, origin }, this.ref);
        continue;
      }
      sequencer.prepareFor(step.before, step.action, this.ref);
      sequencer.publish({ channel: step.after.resource, action, origin, olderOnly: step.olderOnly }, this.ref);
    }
    if (mayDiffer && !this.isDraft) this.#announce();
    committed(this, change);
  }

  #announce(): void {
    const { uri, state, createdAt } = this.record;
    const before = this.summary;
    const summary = summarizeSession(uri, state, createdAt);
    this.summary = summary;
    this.#services.sequencer.announce(this.ref, (dialect) => {
      const after = projectSummary(summary, dialect);
      if (!before) return notification("root/sessionAdded", { channel: ROOT_URI, summary: after });
      const changes = changesBetween(before, after);
      return changes && notification("root/sessionSummaryChanged", { channel: ROOT_URI, session: uri, changes });
    });
  }
}
