import { sqliteStore } from "@ahp/store-sqlite";
import { storeConformance } from "@ahp/testing";
import { test } from "vitest";
import { newPath } from "./support/files.js";

function fixture() {
  const path = newPath();
  return { open: () => sqliteStore(path) };
}

// The column takes only whole numbers.
const refusedChange = { type: "putSession", uri: "a:/refused", modifiedAt: 0.5, summary: "0", data: "0" };

for (const { rule, run } of storeConformance(fixture, { timeoutMs: 30_000, refusedChange })) test(rule, run);
