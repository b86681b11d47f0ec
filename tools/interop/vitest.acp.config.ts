import { defineConfig } from "vitest/config";
import interop from "./vitest.config.js";

/** The lane of the real ACP agents. Each test installs what it needs, and runs one agent at a time. */
export default defineConfig({
  ...interop,
  test: { include: ["test/acp/*.test.ts"], fileParallelism: false, testTimeout: 180_000, hookTimeout: 900_000 },
});
