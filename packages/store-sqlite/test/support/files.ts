import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "@ahp/store-sqlite";
import { onTestFinished } from "vitest";

/** A path in a folder that lasts for the current test. */
export function newPath(name = "sessions.db") {
  const folder = mkdtempSync(join(tmpdir(), "ahp-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** A store that is closed when the current test ends. */
export function openStore(path) {
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  return store;
}

export function problemFrom(work) {
  try {
    work();
  } catch (error) {
    return error.problem ?? error;
  }
  return undefined;
}

export const value = (key, text = '"kept"') => ({ type: "putValue", key, value: text });
