import { sqliteStore } from "@ahp/store-sqlite";
import { describe, expect, test } from "vitest";
import { newPath, openStore, problemFrom, value } from "./support/files.js";
import { compile, start } from "./support/programs.js";
import { sql } from "./support/sql.js";

const program = await compile("remote-store.ts");
const otherProcess = () => start(process.execPath, program);
const inUse = { code: "Conflict", detail: expect.stringContaining("is in use") };

describe("a store that is open", () => {
  test("is refused to another process until it closes, even after a refusal in its own", async () => {
    const path = newPath();
    const other = otherProcess();
    openStore(path).close();
    const store = openStore(path);
    expect(problemFrom(() => sqliteStore(path))).toMatchObject(inUse);
    expect(await other.ask(["open", path])).toMatchObject({ problem: inUse });
    store.write([value("key")]);
    store.close();
    await other.ask(["open", path]);
    expect(await other.ask(["readValue", "key"])).toEqual({ value: '"kept"' });
  });

  test("is free, with its last write, once its process is killed", async () => {
    const path = newPath();
    const other = otherProcess();
    await other.ask(["open", path]);
    await other.ask(["write", [value("key")]]);
    expect(problemFrom(() => sqliteStore(path))).toMatchObject(inUse);
    await other.kill();
    expect(openStore(path).readValue("key")).toBe('"kept"');
  });
});

test("of two processes that open a file at once, exactly one gets it", async () => {
  const rivals = [otherProcess(), otherProcess()];
  for (let file = 0; file < 10; file++) {
    const path = newPath();
    for (const _state of ["new", "existing"]) {
      const answers = await Promise.all(rivals.map((rival) => rival.ask(["open", path])));
      expect(answers.flatMap(({ problem }) => problem ?? [])).toMatchObject([inUse]);
      await rivals[answers.findIndex(({ problem }) => !problem)].ask(["close"]);
    }
  }
});

test("a disk that refuses to take more fails that write alone, and damages nothing", async () => {
  const path = newPath();
  const limited = start("sh", "-c", 'ulimit -f 2048 && exec "$@"', "sh", process.execPath, program);
  await limited.ask(["open", path]);
  await limited.ask(["write", [value("before")]]);

  // SQLite meets the smaller one as it commits, and the larger while it is still making changes.
  for (const length of [1_500_000, 6_000_000]) {
    const tooMuch = [value("before", "0"), value("large", JSON.stringify("x".repeat(length)))];
    const { problem } = await limited.ask(["write", tooMuch]);
    expect(problem?.detail).toMatch(/^Could not write to the session store: disk I\/O error\. Check the host's disk/);
    expect(await limited.ask(["readValue", "before"])).toEqual({ value: '"kept"' });
    expect(await limited.ask(["write", [value("after"), value("large", "0")]])).toEqual({});
  }
  await limited.kill();

  expect(sql(path, "PRAGMA file.integrity_check")).toEqual([{ integrity_check: "ok" }]);
  expect(["before", "after", "large"].map(openStore(path).readValue)).toEqual(['"kept"', '"kept"', "0"]);
});
