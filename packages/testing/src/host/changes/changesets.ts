import type { ChangesetFile, StateAction } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import type { FileSystem } from "../files/file-system.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Channels } from "../state/channels.js";
import { changesetsOf, isReviewable, operationsOf, parseChangesetUri } from "./catalogue.js";
import type { Change } from "./change.js";
import type { Contents } from "./contents.js";
import { Ledger, type Scope } from "./ledger.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly sessions: Sessions;
  readonly files: FileSystem;
  readonly contents: Contents;
}

/** A changeset that some client has named. */
export interface OpenChangeset {
  readonly session: string;
  readonly ledger: Ledger;
  readonly scope: Scope;
  /** The content that each file had when it was last listed. A review mark lasts only while that stays. */
  listed: ReadonlyMap<string, Uint8Array | undefined>;
}

/** How long VS Code takes to start computing a changeset after a turn, and then to compute it. */
const NOTICE_MS = 300;
const COMPUTE_MS = 200;

const TURN_STARTS = ["chat/turnStarted", "chat/turnResume"];
const TURN_ENDS = ["chat/turnComplete", "chat/turnCancelled", "chat/error"];

/** Keeps each session's changesets in step with the agent's edits. */
export class Changesets {
  readonly #env: Environment;
  readonly #channels: Channels;
  readonly #sessions: Sessions;
  readonly #files: FileSystem;
  readonly #contents: Contents;
  readonly #ledgers = new Map<string, Ledger>();
  readonly #open = new Map<string, OpenChangeset>();
  readonly #timers = new Set<() => void>();

  constructor({ env, channels, sessions, files, contents }: Needs) {
    this.#env = env;
    this.#channels = channels;
    this.#sessions = sessions;
    this.#files = files;
    this.#contents = contents;
    sessions.onCreated.add((session) => env.options.changesets && this.#ledgerOf(session));
    channels.onWanted.add((uri) => this.#add(uri));
    channels.onApplied.add(({ kind, uri }, action) => kind === "chat" && this.#chatChanged(uri, action));
    channels.onRemoved.add(({ uri }) => this.#open.delete(uri) || this.#ledgers.delete(uri));
  }

  find(uri: string): OpenChangeset | undefined {
    return this.#open.get(uri);
  }

  /** Writes the files. VS Code's changesets have them only some time after the turn. */
  record(session: string, turnId: string | undefined, changes: readonly Change[]): void {
    const ledger = this.#ledgerOf(session);
    for (const change of changes) {
      this.#files.set(change.uri, change.after);
      ledger.add(change, turnId);
    }
    if (!this.#env.vscode) this.refresh(session);
  }

  refresh(session: string): void {
    this.#ledgers.get(session)?.catchUp();
    for (const [uri, open] of this.#openIn(session)) this.#publish(uri, open);
  }

  turnRenamed(chat: string, oldId: string, newId: string): void {
    this.#ledgers.get(this.#sessions.ownerOf(chat) ?? "")?.renameTurn(oldId, newId);
  }

  refusalOf(uri: string, { type }: StateAction): string | undefined {
    const kind = this.#open.get(uri)?.scope.kind;
    const refused = type === "changeset/filesReviewChanged" && kind && !isReviewable(this.#env, kind);
    return refused ? "Only the branch's changeset can be reviewed." : undefined;
  }

  close(): void {
    for (const cancel of this.#timers) cancel();
    this.#timers.clear();
  }

  #ledgerOf(session: string): Ledger {
    const ledger = this.#ledgers.get(session) ?? new Ledger();
    this.#ledgers.set(session, ledger);
    this.#advertise(session);
    return ledger;
  }

  /** Before a session's first turn, VS Code lists only what is uncommitted. A later one lists a turn's under its chat. */
  #advertise(session: string): void {
    const { vscode, laterVscode } = this.#env;
    const state = this.#channels.require("session", session);
    const usedChats = state.chats
      .flatMap(({ resource }) => this.#channels.state("chat", resource) ?? [])
      .filter(({ activeTurn, turns }) => activeTurn || turns.length > 0);
    const changesets = changesetsOf(this.#env, session).filter(({ changeKind }) =>
      vscode && usedChats.length === 0 ? changeKind === "uncommitted" : !(laterVscode && changeKind === "turn"),
    );
    if (state.changesets?.length !== changesets.length) {
      this.#channels.apply(session, { type: "session/changesetsChanged", changesets });
    }
    for (const chat of laterVscode ? usedChats.filter((one) => !one.changesets) : []) {
      const own = changesetsOf(this.#env, chat.resource).filter(({ changeKind }) => changeKind === "turn");
      this.#channels.apply(chat.resource, { type: "chat/changesetsChanged", changesets: own });
    }
  }

  #add(uri: string): void {
    const parsed = parseChangesetUri(uri);
    const session = parsed && (this.#sessions.ownerOf(parsed.owner) ?? parsed.owner);
    const ledger = session && this.#ledgers.get(session);
    if (!parsed || !session || !ledger) return;
    const open = { session, ledger, scope: parsed.scope, listed: new Map() };
    this.#open.set(uri, open);
    if (this.#env.vscode && open.scope.kind === "uncommitted") {
      this.#channels.add("changeset", uri, { status: "computing", files: [] });
      this.#after(COMPUTE_MS, () => this.refresh(session));
    } else this.#channels.add("changeset", uri, { status: "ready", ...this.#contentOf(uri, open) });
  }

  #chatChanged(chat: string, action: StateAction): void {
    const ends = TURN_ENDS.includes(action.type);
    if (!ends && !TURN_STARTS.includes(action.type)) return;
    const session = this.#sessions.ownerOf(chat) ?? "";
    const ledger = this.#ledgers.get(session);
    if (!ledger) return;
    this.#advertise(session);
    for (const [uri, open] of this.#openIn(session)) {
      if (open.scope.kind !== "uncommitted" || !this.#channels.state("changeset", uri)?.operations) continue;
      this.#channels.apply(uri, { type: "changeset/operationsChanged", operations: this.#operationsOf(open) });
    }
    if (!ends || !("turnId" in action) || action.turnId === undefined) return;
    ledger.endTurn(action.turnId);
    if (!this.#env.vscode) this.refresh(session);
    else if (ledger.behind) this.#after(NOTICE_MS, () => this.#recompute(session));
  }

  #recompute(session: string): void {
    // `recomputing` came with 1.0.0.
    const status = this.#env.options.habits === "vscode" ? "computing" : "recomputing";
    for (const [uri] of this.#openIn(session)) {
      this.#channels.apply(uri, { type: "changeset/statusChanged", status });
    }
    this.#after(COMPUTE_MS, () => this.refresh(session));
  }

  #publish(uri: string, open: OpenChangeset): void {
    const { status, files, operations } = this.#channels.require("changeset", uri);
    const content = this.#contentOf(uri, open);
    if (JSON.stringify(content) !== JSON.stringify({ files, operations })) {
      this.#channels.apply(uri, { type: "changeset/contentChanged", ...content });
    }
    if (status !== "ready") this.#channels.apply(uri, { type: "changeset/statusChanged", status: "ready" });
  }

  #contentOf(uri: string, open: OpenChangeset) {
    const { ledger, scope, listed } = open;
    const marks = new Map(this.#channels.state("changeset", uri)?.files.map(({ id, reviewed }) => [id, reviewed]));
    const changes = ledger.changesIn(scope);
    // For these two, VS Code points at the file itself rather than at a copy.
    const isLive = this.#env.vscode && (scope.kind === "branch" || scope.kind === "uncommitted");
    const files = changes.map((change): ChangesetFile => {
      const { uri: id, after } = change;
      const edit = this.#contents.describe(change, "changeset");
      return {
        id,
        edit: isLive && after ? { ...edit, after: { uri: id, content: { uri: id } } } : edit,
        nonce: this.#env.modern ? (after ? this.#contents.idOf(after) : "deleted") : undefined,
        reviewed: listed.get(id) === after ? marks.get(id) : undefined,
      };
    });
    open.listed = new Map(changes.map((change) => [change.uri, change.after]));
    return { files, operations: this.#operationsOf(open) };
  }

  #operationsOf({ session, scope }: OpenChangeset) {
    const { chats } = this.#channels.require("session", session);
    return operationsOf(
      scope,
      chats.some(({ resource }) => this.#channels.state("chat", resource)?.activeTurn),
    );
  }

  #openIn(session: string): [string, OpenChangeset][] {
    return [...this.#open].filter(([, open]) => open.session === session);
  }

  #after(delayMs: number, work: () => void): void {
    const cancel = this.#env.clock.setTimer(delayMs, () => {
      this.#timers.delete(cancel);
      work();
    });
    this.#timers.add(cancel);
  }
}
