import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

// Without the conformance cases: their data is not in the repository, so they cannot be relied on.
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["packages/reducers/test/*.test.ts"],
    exclude: ["**/conformance.test.ts"],
    coverage: {
      enabled: true,
      include: ["packages/reducers/src/**"],
      reporter: ["text"],
      reportsDirectory: "packages/reducers/coverage",
      thresholds: { branches: 95 },
    },
  },
});
