import { memoryStore } from "@ahp/host";
import { storeConformance } from "@ahp/testing";
import { describe, expect, test } from "vitest";

const refusedChange = { type: "putValue", key: "refused", value: "0" };

/** A fixture whose store is a sound one with some members replaced. */
const fixtureWith =
  (replace = () => ({})) =>
  () => {
    const sound = memoryStore();
    return { open: () => ({ ...sound, ...replace(sound) }) };
  };

/** Replaces each change of one type with none, one or several others. */
const rewriting = (type, rewrite) => (sound) => ({
  write: (changes) => {
    for (const change of changes) sound.write(change.type === type ? [rewrite(change, sound)].flat() : [change]);
  },
});

const check = (rule, create, options) =>
  storeConformance(create, { largeTextBytes: 100_000, refusedChange, ...options })
    .find((each) => each.rule === rule)
    .run();

describe("memoryStore", () => {
  for (const { rule, run } of storeConformance(fixtureWith(), { timeoutMs: 30_000 })) test(rule, run);
});

describe("a store that answers with promises, and refuses a write whole", () => {
  const later = (sound) => ({
    ...Object.fromEntries(Object.entries(sound).map(([name, method]) => [name, async (input) => method(await input)])),
    async write(changes) {
      if ((await changes).includes(refusedChange)) throw new Error("refused");
      sound.write(changes);
    },
  });
  for (const { rule, run } of storeConformance(fixtureWith(later), { timeoutMs: 30_000, refusedChange }))
    test(rule, run);
});

const faults = [
  {
    rule: "sessions",
    fault: "drops a session's chats when it is replaced",
    says: 'sessionOfChat("a:/1/chat") is undefined, not "a:/1"',
    replace: rewriting("putSession", (change) => [{ type: "deleteSession", uri: change.uri }, change]),
  },
  {
    rule: "sessions",
    fault: "answers null for what it lacks",
    says: "is null, not undefined",
    replace: (sound) => ({ readSession: (uri) => sound.readSession(uri) ?? null }),
  },
  {
    rule: "list order",
    fault: "keeps times in 32 bits",
    says: "[0].uri is",
    replace: rewriting("putSession", (change) => ({ ...change, modifiedAt: change.modifiedAt | 0 })),
  },
  {
    rule: "list order",
    fault: "breaks ties by a language's alphabet",
    says: '.uri is "tie:/B"',
    replace: (sound) => ({
      listSessions: (page) =>
        sound.listSessions(page).sort((a, b) => b.modifiedAt - a.modifiedAt || b.uri.localeCompare(a.uri)),
    }),
  },
  {
    rule: "paging",
    fault: "pages by time alone",
    says: '"after":',
    replace: (sound) => ({
      listSessions: ({ limit, after }) => sound.listSessions({ limit, after: after && { ...after, uri: "" } }),
    }),
  },
  {
    rule: "paging",
    fault: "needs the cursor's session to exist",
    says: '"uri":"a:/1"',
    replace: (sound) => ({
      listSessions: (page) => (page.after && !sound.readSession(page.after.uri) ? [] : sound.listSessions(page)),
    }),
  },
  {
    rule: "chats",
    fault: "drops a chat's turns when it is replaced",
    says: ".turns.length is 0, not 2",
    replace: rewriting("putChat", (change) => [{ type: "deleteChat", uri: change.uri }, change]),
  },
  {
    rule: "turns",
    fault: "only ever appends",
    says: ".turns.length is 123, not 122",
    replace: rewriting("setTurns", (change) => ({ ...change, keep: Number.POSITIVE_INFINITY })),
  },
  {
    rule: "journal",
    fault: "keeps the journal when a turn ends",
    says: ".journal.length is 122, not 0",
    replace: rewriting("setTurns", (change, sound) => [
      change,
      { type: "appendJournal", chat: change.chat, entries: sound.readChat(change.chat).journal },
    ]),
  },
  {
    rule: "values",
    fault: "never replaces a value",
    says: 'readValue("free")',
    replace: rewriting("putValue", (change, sound) => (sound.readValue(change.key) ? [] : change)),
  },
  {
    rule: "chat removal",
    fault: "ignores it",
    says: 'is "a:/1", not undefined',
    replace: rewriting("deleteChat", () => []),
  },
  {
    rule: "session removal",
    fault: "leaves the session's values behind",
    says: 'readValue("a:/1/key")',
    replace: rewriting("putValue", ({ session, ...change }) => change),
  },
  {
    rule: "order of changes",
    fault: "makes removals last",
    says: ".length is 0, not 1",
    replace: (sound) => ({
      write: (changes) =>
        sound.write(changes.toSorted((a, b) => a.type.startsWith("delete") - b.type.startsWith("delete"))),
    }),
  },
  {
    rule: "exact text",
    fault: "keeps JSON parsed",
    says: 'readValue("key")',
    replace: rewriting("putValue", (change) => ({ ...change, value: JSON.stringify(JSON.parse(change.value)) })),
  },
  {
    rule: "exact names",
    fault: "ignores case",
    says: 'readSession("a:/X")',
    replace: (sound) => ({ readSession: (uri) => sound.readSession(uri.toLowerCase()) }),
  },
  {
    rule: "large text",
    fault: "cuts text at 64 KiB",
    says: 'readValue("key")',
    replace: rewriting("putValue", (change) => ({ ...change, value: change.value.slice(0, 65_535) })),
  },
  {
    rule: "reads during a write",
    fault: "shows each change as it is made",
    says: "in the middle of a write",
    replace: (sound) => ({
      async write(changes) {
        for (const change of changes) {
          sound.write([change]);
          for (let tick = 0; tick < 10; tick++) await null;
        }
      },
    }),
  },
  {
    rule: "failed write",
    fault: "keeps the changes before the one that failed",
    says: '[0].uri is "a:/3", not "a:/2"',
    replace: rewriting("putValue", (change) => {
      if (change === refusedChange) throw new Error("refused");
      return change;
    }),
  },
  { rule: "failed write", fault: "hides the failure", says: "did not fail", replace: () => ({}) },
  { rule: "reopening", fault: "starts empty each time", says: ".length is 0, not 2", replace: () => memoryStore() },
  {
    rule: "closing twice",
    fault: "throws the second time",
    says: "already closed",
    replace: () => {
      let closings = 0;
      return {
        close() {
          if (closings++) throw new Error("already closed");
        },
      };
    },
  },
];

describe("a broken store", () => {
  test.each(faults)('that $fault breaks "$rule"', async ({ rule, says, replace }) => {
    const error = await check(rule, fixtureWith(replace), { timeoutMs: 30_000 }).catch((thrown) => thrown);
    expect(error?.message).toContain(`The store breaks the rule "${rule}"`);
    expect(error.message).toContain(says);
  });

  test("is known for every rule", () => {
    const rules = storeConformance(fixtureWith(), { refusedChange }).map(({ rule }) => rule);
    expect(new Set(faults.map(({ rule }) => rule))).toEqual(new Set(rules));
  });

  test("that never answers fails in time, and is still cleaned up", async () => {
    const done = [];
    const store = { ...memoryStore(), write: () => new Promise(() => {}), close: () => done.push("close") };
    const create = () => ({ open: () => store, dispose: () => done.push("dispose") });
    await expect(check("values", create, { timeoutMs: 20 })).rejects.toThrow("still waiting for write() after 20 ms");
    expect(done).toEqual(["close", "dispose"]);
  });
});

test("a fixture that fails is not blamed on the store", async () => {
  const fail = () => Promise.reject(new Error("no database"));
  await expect(check("values", fail)).rejects.toThrow('Could not check the store rule "values": no database');
  await expect(check("values", () => ({ open: memoryStore, dispose: fail }))).rejects.toThrow("Could not clean up");
});

test("an option that is not a positive number is refused", () => {
  expect(() => storeConformance(fixtureWith(), { timeoutMs: 0 })).toThrow("timeoutMs must be");
});
