import type { ActionEnvelope, ChangesetState, ChatState, StateAction, TerminalState, Turn } from "@ahp/abstractions";
import type { Job } from "./jobs.js";

/** The least that a client could keep of a script. */
export interface Tally {
  take(envelope: ActionEnvelope): void;
  outcome(): string;
}

/** The actions that a host streams, and how to tell that a client took them all in. */
export interface Script<State = unknown> {
  readonly kind: "chat" | "terminal" | "changeset";
  readonly snapshot: State;
  readonly length: number;
  action(index: number): StateAction;
  tally(): Tally;
  /** What `Tally.outcome` gives, read from each channel's state. */
  outcomeOf(states: State[]): string;
}

export const SCROLLBACK = 1_000_000;
export const SESSION_URI = "ahp-session:/bench";
export const NOON = "2026-01-01T12:00:00.000Z";
const uuids: string[] = [];

/** As long as a real host's ids. V8 interns very short strings, which would make them unduly quick to compare. */
export function uuid(index: number): string {
  uuids[index] ??=
    `${(Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0")}-5b1c-4e7a-9d20-6f3a8c41e0b7`;
  return uuids[index];
}
const TURN = uuid(0);
export const message = { text: "Go on", origin: { kind: "user" } } as const;

export const channelUri = (index: number): string => `ahp-chat:/${uuid(index)}`;
export const channelUris = ({ channels = 1 }: Job): string[] => times(channels, channelUri);
export const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

export const envelopeAt = (script: Script, { channels = 1, burst = 1 }: Job, index: number): ActionEnvelope => ({
  channel: channelUri(Math.floor(index / burst) % channels),
  action: script.action(index),
  serverSeq: index + 1,
});

/** Each piece differs, so that one that is lost, repeated or misplaced changes the outcome. */
const piece = (index: number, chars: number): string => `${index} `.padStart(chars, "word ");
const partId = uuid;
const markdown = (index: number, content = "") => ({ kind: "markdown", id: partId(index), content }) as const;
const textOf = (turn?: Pick<Turn, "responseParts">): string =>
  turn?.responseParts.map((part) => (part.kind === "markdown" ? part.content : "")).join("") ?? "";

function chat({ parts = 10, history = 0 }: Job): ChatState {
  const turn = { startedAt: NOON, message };
  return {
    resource: channelUri(0),
    title: "Chat",
    status: 8,
    modifiedAt: NOON,
    turns: times(history, (index) => ({
      ...turn,
      id: uuid(index + 1),
      responseParts: [markdown(0, piece(index, 200))],
      state: "complete",
    })),
    activeTurn: { ...turn, id: TURN, responseParts: times(parts, markdown) },
  };
}

/** Appends every piece to one string. */
function appending(field: "content" | "data", keep = Infinity): Tally {
  let text = "";
  return {
    take({ action }) {
      text += (action as Partial<Record<typeof field, string>>)[field] ?? "";
    },
    outcome: () => text.slice(-keep),
  };
}

/** Appends each piece to one of several strings. */
function appendingBy(keys: string[], keyOf: (envelope: ActionEnvelope) => string): Tally {
  const texts = new Map(keys.map((key) => [key, { text: "" }]));
  return {
    take(envelope) {
      const entry = texts.get(keyOf(envelope));
      if (entry && envelope.action.type === "chat/delta") entry.text += envelope.action.content;
    },
    outcome: () => [...texts.values()].map(({ text }) => text).join(""),
  };
}

function deltas(job: Job): Script<ChatState> {
  const { size, parts = 10, alternate, channels = 1, chars = 12 } = job;
  return {
    kind: "chat",
    snapshot: chat(job),
    length: size,
    action: (index) => ({
      type: "chat/delta",
      turnId: TURN,
      partId: partId(alternate ? index % parts : parts - 1),
      content: piece(index, chars),
    }),
    tally() {
      if (alternate) return appendingBy(times(parts, partId), ({ action }) => (action as { partId: string }).partId);
      return channels > 1 ? appendingBy(channelUris(job), ({ channel }) => channel) : appending("content");
    },
    outcomeOf: (states) => states.map((state) => textOf(state.activeTurn)).join(""),
  };
}

/** Each turn starts, gets a part and seven deltas, and completes. */
const turns = (job: Job): Script<ChatState> => ({
  kind: "chat",
  snapshot: { ...chat(job), activeTurn: undefined },
  length: job.size * 10,
  action(index) {
    const turnId = uuid(Math.floor(index / 10));
    if (index % 10 === 0) return { type: "chat/turnStarted", turnId, startedAt: NOON, message };
    if (index % 10 === 1) return { type: "chat/responsePart", turnId, part: markdown(0) };
    if (index % 10 === 9) return { type: "chat/turnComplete", turnId, duration: 1 };
    return { type: "chat/delta", turnId, partId: partId(0), content: piece(index, 12) };
  },
  tally: () => appending("content"),
  outcomeOf: (states) => states.flatMap((state) => state.turns.map(textOf)).join(""),
});

/** Each action replaces what the one before it set. */
const usage = (job: Job): Script<ChatState> => ({
  kind: "chat",
  snapshot: chat(job),
  length: job.size,
  action: (index) => ({ type: "chat/usage", turnId: TURN, usage: { outputTokens: index } }),
  tally() {
    let last: unknown;
    return {
      take({ action }) {
        if (action.type === "chat/usage") last = action.usage;
      },
      outcome: () => JSON.stringify(last),
    };
  },
  outcomeOf: ([state]) => JSON.stringify(state?.activeTurn?.usage),
});

const terminal = ({ size, chars = 80 }: Job): Script<TerminalState> => ({
  kind: "terminal",
  snapshot: { title: "Shell", content: [], lifecycle: { status: "running" }, claim: { kind: "client", clientId: "c" } },
  length: size,
  action: (index) => ({ type: "terminal/data", data: piece(index, chars) }),
  tally: () => appending("data", SCROLLBACK),
  outcomeOf: ([state]) => state?.content.map((part) => (part.type === "command" ? "" : part.value)).join("") ?? "",
});

/** Every file is added, and then every file is changed. */
const changeset = ({ size }: Job): Script<ChangesetState> => ({
  kind: "changeset",
  snapshot: { status: "computing", files: [] },
  length: size * 2,
  action(index) {
    const uri = `file:///project/src/file-${index % size}.ts`;
    return {
      type: "changeset/fileSet",
      file: { id: uri, edit: { after: { uri, content: { uri: `blob:${index}` } } } },
    };
  },
  tally() {
    const files = new Map<string, unknown>();
    return {
      take({ action }) {
        if (action.type === "changeset/fileSet") files.set(action.file.id, action.file);
      },
      outcome: () => JSON.stringify([...files.values()]),
    };
  },
  outcomeOf: ([state]) => JSON.stringify(state?.files),
});

export function scriptFor(job: Job): Script {
  if (job.work === "requests" || job.work === "sessions") return deltas({ ...job, size: 0 });
  return { deltas, turns, usage, terminal, changeset }[job.work](job);
}
