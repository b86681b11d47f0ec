import { expect, test } from "vitest";
import { apiReports, entryPoints } from "../src/api-report.js";
import { scratchFolder } from "./support.js";

test("each subpath and export condition with types is an entry point, unless it is internal", () => {
  const typed = { types: "./a.d.ts", default: "./a.js" };
  const exports = {
    ".": { node: typed, default: typed },
    "./compile": typed,
    "./stores/memory": typed,
    "./internal": typed,
    "./internal/node": typed,
    "./package.json": "./package.json",
  };
  const names = entryPoints("a", { name: "@ahp/a", exports }).map(({ name }) => name);
  expect(names).toEqual(["a.node", "a", "a.compile", "a.stores.memory"]);
});

test("a report holds signatures, flags an unexported type, and refuses a stripped one", () => {
  const manifest = { name: "sample", type: "module", exports: { ".": { types: "./index.d.ts" } } };
  const folder = scratchFolder({
    "package.json": manifest,
    "index.d.ts": 'export { begin } from "./begin.js";',
    "begin.d.ts": "export interface Hidden { a: 1 }\nexport declare function begin(how: Hidden): void;",
    "stripped.d.ts": "export declare function end(how: Stripped): void;",
  });
  const [entry] = entryPoints(folder, manifest);
  const [report] = apiReports([entry]);
  expect(report.text).toContain("export function begin(how: Hidden): void;");
  expect(report.text).toMatch(/\ninterface Hidden {[^}]+a: 1.+not exported here\n\n- `Hidden`\n$/s);
  expect(report.faults).toEqual([]);
  expect(() => apiReports([{ ...entry, types: `${folder}/stripped.d.ts` }])).toThrow("Stripped");
}, 240_000);
