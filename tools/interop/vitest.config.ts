import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { alias } from "../../vitest.config.js";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  resolve: { alias },
  oxc: { target: "node20" },
  test: {
    include: ["test/*.test.ts"],
    globalSetup: "test/support/install.ts",
    // Each file runs a host of its own, and one is enough to keep two cores busy.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 150_000,
  },
});
