import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { weigh } from "../../../tools/bench/src/bundles.js";
import { catalog, schema } from "../../../tools/codegen/test/samples.js";

test("a turn is validated where no code may be generated, and a malformed frame is still caught", () => {
  const script = fileURLToPath(new URL("validated-turn.js", import.meta.url));
  const output = execFileSync(process.execPath, ["--disallow-code-generation-from-strings", script], {
    encoding: "utf8",
    timeout: 50_000,
  });
  expect(JSON.parse(output)).toEqual({ text: "Checked all the way.", errors: { "/result/data": ["is required"] } });
});

test("the schema and the catalog ship with the package", () => {
  const require = createRequire(import.meta.url);
  expect(require("@ahp/serializer-ajv/schema/ahp.schema.json")).toEqual(schema);
  expect(require("@ahp/serializer-ajv/schema/catalog.json")).toEqual(catalog);
});

test("it adds at most 45 kB to the quickstart's gzipped browser bundle", async () => {
  const source = `export { connect, createSession, unwrap } from "@ahp/client";
    export { webSocket } from "@ahp/transport-ws";`;
  const plain = await weigh({ source });
  const validated = await weigh({ source: `${source} export { AjvSerializer } from "@ahp/serializer-ajv";` });
  expect(validated.bytes - plain.bytes).toBeLessThanOrEqual(45_000);
});
