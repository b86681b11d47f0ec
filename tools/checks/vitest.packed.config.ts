import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  ...base,
  root: fileURLToPath(new URL(".", import.meta.url)),
  test: {
    include: ["test/packed/*.check.ts"],
    globalSetup: "test/packed/setup.ts",
    maxWorkers: 2,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
