import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { sqliteStore } from "@ahp/store-sqlite";
import { describe, expect, test } from "vitest";
import { newPath, openStore, problemFrom, value } from "./support/files.js";
import { sql } from "./support/sql.js";

const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);
const session = { type: "putSession", uri: "a:/1", modifiedAt: 1, summary: "1", data: "2" };

function closedStore(...changes) {
  const path = newPath();
  const store = sqliteStore(path);
  store.write([value("key"), ...changes]);
  store.close();
  return path;
}

/** Expects a refusal that leaves the file as it was, and does not hold on to it. */
function expectRefused(path, code, detail) {
  const look = () => ({ bytes: readFileSync(path, "hex"), mode: modeOf(path), files: readdirSync(dirname(path)) });
  const before = look();
  for (const _attempt of [1, 2]) {
    expect(problemFrom(() => sqliteStore(path))).toMatchObject({ code, detail: expect.stringContaining(detail) });
  }
  expect(look()).toEqual(before);
}

describe("the path", () => {
  test.each(["with space/and/folders.db", "é😀 'quoted' ?mode=ro#%20.db", "no-extension"])("may be %s", (name) => {
    const path = newPath(name);
    openStore(path).write([value("key")]);
    expect(existsSync(`${path}-wal`)).toBe(true);
  });

  test("may be relative, or a link, and is the same store under each name", () => {
    const path = closedStore();
    symlinkSync(path, `${path}.link`);
    expect(openStore(relative(".", `${path}.link`)).readValue("key")).toBe('"kept"');
    expect(problemFrom(() => sqliteStore(path))?.code).toBe("Conflict");
  });

  test.each(["", ":memory:", undefined])("may not be %j", (path) => {
    expect(problemFrom(() => sqliteStore(path))?.detail).toContain("needs the path of a file");
  });

  test("may not be a folder, or lie under a file", () => {
    const path = closedStore();
    expect(problemFrom(() => sqliteStore(dirname(path)))?.detail).toContain("is not a session store");
    expect(problemFrom(() => sqliteStore(join(path, "sessions.db")))?.detail).toContain("Could not open");
  });
});

describe("only the owner can read", () => {
  test("a new store, its log and its folder", () => {
    const path = newPath("new/sessions.db");
    openStore(path).write([value("key")]);
    expect([path, `${path}-wal`, dirname(path)].map(modeOf)).toEqual(["600", "600", "700"]);
  });

  test("a store that was restored with wider permissions", () => {
    const path = closedStore();
    chmodSync(path, 0o664);
    openStore(path).write([value("other")]);
    expect([path, `${path}-wal`].map(modeOf)).toEqual(["600", "600"]);
  });
});

describe("a file that is already there", () => {
  test.each([
    ["is empty", (path) => writeFileSync(path, "")],
    ["was left by a crash before its tables were made", (path) => sql(path, "PRAGMA file.journal_mode = WAL")],
  ])("becomes a store if it %s", (_, prepare) => {
    const path = newPath();
    prepare(path);
    const store = openStore(path);
    store.write([value("key")]);
    expect({ kept: store.readValue("key"), mode: modeOf(path) }).toEqual({ kept: '"kept"', mode: "600" });
  });

  test.each([
    ["text", (path) => writeFileSync(path, "Dear diary,\n".repeat(500))],
    ["short text", (path) => writeFileSync(path, "{}\n")],
    ["one byte", (path) => writeFileSync(path, "\n")],
    ["another program's database", (path) => sql(path, "CREATE TABLE file.sessions (id)")],
    ["such a database with a log", (path) => sql(path, "PRAGMA file.journal_mode = WAL", "CREATE TABLE file.t (id)")],
    ["a database with our version number", (path) => sql(path, "PRAGMA file.user_version = 1")],
    ["a database with another program's id", (path) => sql(path, "PRAGMA file.application_id = 7")],
  ])("is refused, and left alone, if it holds %s", (_, prepare) => {
    const path = newPath();
    prepare(path);
    expectRefused(path, "ValidationFailed", `${path} is not a session store`);
  });

  test("is refused, and left alone, if its format is newer", () => {
    const path = closedStore();
    sql(path, "PRAGMA file.user_version = 2");
    expectRefused(path, "ValidationFailed", "has format 2, and this release reads formats up to 1. Upgrade");
  });

  test("is refused, and left alone, if it was cut short", () => {
    const path = closedStore();
    writeFileSync(path, readFileSync(path).subarray(0, 10_000));
    expectRefused(path, "HostError", "Restore the store's file from a backup");
  });

  test("fails only the reads that reach a damaged page", () => {
    const path = closedStore(value("large", JSON.stringify("x".repeat(100_000))));
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0xff, bytes.length - 40_960, bytes.length - 20_480));
    const store = openStore(path);
    expect(problemFrom(() => store.readValue("large"))?.detail).toMatch(/^Could not read .* from a backup\.$/);
    expect(store.readValue("key")).toBe('"kept"');
  });
});

describe("a closed store", () => {
  test("is one whole file", () => {
    expect(readdirSync(dirname(closedStore()))).toEqual(["sessions.db"]);
  });

  test("refuses every call", () => {
    const { close, ...methods } = sqliteStore(newPath());
    close();
    for (const method of Object.values(methods)) expect(problemFrom(() => method([]))?.detail).toContain("is closed");
  });
});

test("changes to a session that is gone store nothing, and do not fail the rest of their write", () => {
  const store = openStore(newPath());
  store.write([
    { type: "putChat", uri: "c:/1", session: "a:/gone", data: "1" },
    { type: "setTurns", chat: "c:/1", keep: 0, turns: ["1"] },
    { type: "appendJournal", chat: "c:/1", entries: ["1"] },
    { ...value("orphan"), session: "a:/gone" },
    value("key"),
  ]);
  expect({ chat: store.readChat("c:/1"), orphan: store.readValue("orphan"), key: store.readValue("key") }).toEqual({
    key: '"kept"',
  });
});

test("a kind of change that it does not know fails the whole write", () => {
  const store = openStore(newPath());
  expect(problemFrom(() => store.write([session, { type: "putTerminal" }]))?.detail).toContain('"putTerminal"');
  expect(store.listSessions({ limit: Number.POSITIVE_INFINITY })).toEqual([]);
});
