import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

const root = new URL(".", import.meta.url);

/** Tests import the packages by name and get their source, as the type checker does. */
export const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source = ""]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(source, root)),
}));

export default defineConfig({
  root: fileURLToPath(root),
  resolve: { alias },
  // Node 20 has no `await using`, so it is compiled away.
  oxc: { target: "node20" },
  test: {
    include: ["packages/*/test/**/*.test.ts", "tools/{codegen,checks}/test/**/*.test.ts", "examples/test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
