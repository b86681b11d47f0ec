import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

/** Tests import the packages by name and get their source, as the type checker does through `tsconfig.json`. */
export const alias = [
  { find: /^@ahp\/transport-ws$/, replacement: `${root}packages/transport-ws/src/node` },
  { find: /^@ahp\/([\w-]+)((?:\/[\w-]+)*)$/, replacement: `${root}packages/$1/src$2` },
];

export default defineConfig({
  root,
  resolve: { alias },
  // Node 20 has no `await using`, so it is compiled away.
  oxc: { target: "node20", jsx: { runtime: "automatic" } },
  test: {
    include: ["{packages/*,tools/bench,tools/codegen,tools/checks,examples}/test/**/*.test.{ts,tsx}"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
