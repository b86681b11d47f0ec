import type { StoreChange } from "@ahp/host";
import {
  appendJournal,
  deleteChat,
  deleteSession,
  json,
  putChat,
  putSession,
  putValue,
  setTurns,
  wholeSession,
} from "./changes.js";
import { expectSame, type Trial } from "./trial.js";

/** Later releases may add rules. */
export type StoreRule =
  | "sessions"
  | "list order"
  | "paging"
  | "chats"
  | "turns"
  | "journal"
  | "values"
  | "chat removal"
  | "session removal"
  | "order of changes"
  | "exact text"
  | "exact names"
  | "large text"
  | "reads during a write"
  | "failed write"
  | "reopening"
  | "closing twice";

type Rule = (trial: Trial, settings: { largeTextBytes: number; refusedChange?: StoreChange }) => Promise<void>;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** JSON that changes if it is parsed and written again, normalized, trimmed or stored as a number. */
const AWKWARD_JSON = [
  ' { "b": 1.0, "a": 12345678901234567890, "a": 1e2 }\n',
  '"\\u0000 \\ud800 \\/ \'; --"',
  '"é e\u0301 € 😀 \u2028 \ufeff \uffff שלום 漢字"',
  "1.50",
  "null",
];

/** Names that a store confuses if it folds case, trims, decodes, normalizes, matches patterns or cuts them short. */
const SIMILAR_NAMES = [
  ...["a:/x", "a:/X", "a:/x ", "a:/%78", "a:/_", "a:/%", "a:/x/../x", "a:/'\"\\", "a:/é", "a:/e\u0301", "a:/😀"],
  ...["1", "01", "__proto__", `a:/${"long".repeat(200)}1`, `a:/${"long".repeat(200)}2`],
];

export const rules: Record<StoreRule, Rule> = {
  async sessions(trial) {
    await trial.expectContents();
    await trial.write(...wholeSession("a:/1"), ...wholeSession("a:/2"));
    await trial.write(putSession("a:/1", 2, "replaced"));
  },

  async "list order"(trial) {
    const times = [10, 9, -1, 0, 100, -20, 2 ** 31, 1_800_000_000_001, 1_800_000_000_000, 8.64e15, -8.64e15];
    await trial.write(...times.map((time, index) => putSession(`a:/${index}`, time)));
    await trial.write(...["b", "B", "a", "c", "a-b", "ab"].map((name) => putSession(`tie:/${name}`, 10)));
    await trial.write(putSession("a:/2", 50), putSession("a:/4", 1));
  },

  async paging(trial) {
    const rows = upTo(12).map((index) => ({ uri: `a:/${(index * 5) % 12}`, modifiedAt: Math.floor(index / 4) }));
    await trial.write(...rows.map(({ uri, modifiedAt }) => putSession(uri, modifiedAt)));
    await trial.expectPage({ limit: 5 });
    for (const after of rows) await trial.expectPage({ limit: 3, after });
    await trial.write(deleteSession("a:/1"), putSession("a:/6", 7));
    for (const after of rows) await trial.expectPage({ limit: 3, after });
  },

  async chats(trial) {
    await trial.write(...wholeSession("a:/1"), putSession("a:/2"), putChat("c:/1", "a:/1"), putChat("c:/2", "a:/2"));
    await trial.write(putChat("a:/1/chat", "a:/1", "replaced"));
  },

  async turns(trial) {
    await trial.write(...wholeSession("a:/1"), putChat("c:/1", "a:/1"), setTurns("c:/1", 0, ...upTo(120)));
    await trial.write(setTurns("c:/1", 120, "added", "added"));
    await trial.write(setTurns("c:/1", 121, "resumed"));
    await trial.write(setTurns("c:/1", 11));
    await trial.write(setTurns("c:/1", 11, "after the cut"));
    await trial.write(setTurns("c:/1", 0));
  },

  async journal(trial) {
    await trial.write(...wholeSession("a:/1"), putChat("c:/1", "a:/1"), appendJournal("c:/1", ...upTo(120)));
    await trial.write(
      appendJournal("c:/1", "same", "same"),
      appendJournal("a:/1/chat", "other"),
      appendJournal("c:/1"),
    );
    await trial.write(setTurns("c:/1", 0, "ended"));
    await trial.write(appendJournal("c:/1", "next"));
    await trial.write(setTurns("c:/1", 1));
  },

  async values(trial) {
    await trial.write(putSession("a:/1"), putValue("free"), putValue("owned", "a:/1"));
    await trial.write(putValue("free", undefined, "replaced"), putValue("owned", "a:/1", "replaced"));
  },

  async "chat removal"(trial) {
    await trial.write(
      putSession("a:/1"),
      putChat("c:/1", "a:/1"),
      setTurns("c:/1", 0, "stays"),
      ...wholeSession("a:/1"),
    );
    await trial.write(deleteChat("a:/1/chat"), deleteChat("c:/unknown"));
    await trial.write(putChat("a:/1/chat", "a:/1", "made again"));
  },

  async "session removal"(trial) {
    await trial.write(...wholeSession("a:/10"), ...wholeSession("a:/1"), putChat("c:/1", "a:/1"), putValue("free"));
    await trial.write(deleteSession("a:/1"), deleteSession("a:/unknown"));
    await trial.write(putSession("a:/1"), putChat("a:/1/chat", "a:/1", "made again"));
  },

  async "order of changes"(trial) {
    await trial.write();
    await trial.write(
      ...wholeSession("a:/1"),
      deleteSession("a:/1"),
      putSession("a:/1", 2, "made again"),
      putChat("c:/1", "a:/1"),
      appendJournal("c:/1", "emptied"),
      setTurns("c:/1", 0, "ended"),
      appendJournal("c:/1", "kept"),
      putValue("key"),
      putValue("key", undefined, "last"),
    );
  },

  async "exact text"(trial) {
    for (const text of AWKWARD_JSON) await writeEverywhere(trial, text);
  },

  async "exact names"(trial) {
    const everything = (name: string, index: number) => [
      putSession(name, index),
      putChat(name, name),
      putValue(name, name),
    ];
    await trial.write(...SIMILAR_NAMES.flatMap(everything));
    await trial.write(deleteSession("a:/%"), deleteChat("a:/_"), deleteSession("a:/X"));
  },

  async "large text"(trial, { largeTextBytes }) {
    const text = JSON.stringify("".padEnd(largeTextBytes - 2, "abcdefghijklmnopqrstuvwxyz0123456789_"));
    await writeEverywhere(trial, text, json("summary"));
  },

  async "reads during a write"(trial) {
    const round = (count: number) => [
      putChat("c:/1", "a:/1", String(count)),
      setTurns("c:/1", 0, ...upTo(count)),
      appendJournal("c:/1", ...upTo(count)),
    ];
    await trial.write(putSession("a:/1"), ...round(0));
    for (const count of upTo(10)) {
      let isWriting = true;
      const writing = trial.writeUnchecked(round(count + 1)).finally(() => {
        isWriting = false;
      });
      const reading = (async () => {
        // A store that answers reads from a cache never lets its own write proceed in this loop, so it has a bound.
        for (let reads = 0; isWriting && reads < 100; reads++) {
          const chat = await trial.call("readChat()", (store) => store.readChat("c:/1"));
          const seen = chat?.turns.length;
          const whole = { data: json("chat", "c:/1", String(seen)), journal: { length: seen } };
          expectSame(`in the middle of a write, with ${seen} turns, the chat`, chat, whole);
        }
      })();
      await Promise.all([writing, reading]);
    }
  },

  async "failed write"(trial, { refusedChange }) {
    await trial.write(...wholeSession("a:/1"), ...wholeSession("a:/2"));
    const changes = [deleteSession("a:/1"), setTurns("a:/2/chat", 0), ...wholeSession("a:/3")];
    trial.watch(changes);
    const isRefused = await trial
      .call("write()", (store) => store.write(refusedChange ? [...changes, refusedChange] : changes))
      .then(
        () => false,
        () => true,
      );
    if (!isRefused) throw new Error("a write that held refusedChange did not fail");
    await trial.expectContents();
    await trial.write(putValue("afterwards"));
    await trial.close();
    await trial.expectContents();
  },

  async reopening(trial) {
    await trial.write(...wholeSession("a:/1"), ...wholeSession("a:/2"), ...wholeSession("a:/3"), deleteSession("a:/3"));
    await trial.close();
    await trial.expectContents();
    await trial.writeUnchecked([appendJournal("a:/1/chat", "later"), deleteSession("a:/2"), putValue("free")]);
    await trial.close();
    await trial.expectContents();
  },

  async "closing twice"(trial) {
    await trial.write(putValue("key"));
    await trial.call("close()", (store) => store.close());
    await trial.close();
    await trial.expectContents();
  },
};

function writeEverywhere(trial: Trial, text: string, summary = text): Promise<void> {
  return trial.write(
    { type: "putSession", uri: "a:/1", modifiedAt: 1, summary, data: text },
    { type: "putChat", uri: "c:/1", session: "a:/1", data: text },
    { type: "setTurns", chat: "c:/1", keep: 0, turns: [text] },
    { type: "appendJournal", chat: "c:/1", entries: [text] },
    { type: "putValue", key: "key", value: text },
  );
}
