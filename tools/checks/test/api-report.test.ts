import { expect, test } from "vitest";
import { apiReports, entryPoints } from "../src/api-report.js";
import { readManifests } from "../src/repository.js";
import { scratchFolder } from "./support.js";

test("each subpath and export condition with types is an entry point", () => {
  const names = (folder) => entryPoints(folder, readManifests().get(folder)).map(({ name }) => name);
  expect(names("client")).toEqual(["client", "client.node"]);
  expect(names("transport-ws")).toEqual(["transport-ws.node", "transport-ws"]);
  expect(names("serializer-ajv")).toEqual(["serializer-ajv", "serializer-ajv.compile"]);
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
