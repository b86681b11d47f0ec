import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { repository } from "../src/output.js";
import { buildProtocol } from "../src/schema/protocol.js";
import { readTypes } from "../src/schema/read-types.js";
import { channelMaps } from "../src/typescript/maps.js";
import { rules } from "../src/typescript/values.js";
import { wireTypes } from "../src/typescript/wire-types.js";

const NEW_ACTION = `/** @clientDispatchable */
export interface CanvasZoomedAction { type: "canvas/zoomed"; factor: number }`;

let types = {};

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "ahp-types-"));
  try {
    cpSync(join(repository, "types"), folder, { recursive: true });
    writeFileSync(join(folder, "canvas/zoom.ts"), NEW_ACTION);
    types = readTypes(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

const action = (type) => ({ type: "object", properties: { type: { const: type } }, required: ["type"] });

test("declaring an action is all it takes to add it everywhere", () => {
  const protocol = buildProtocol(types);
  expect(protocol.schema.$defs.StateAction.properties.type["x-known"]).toContain("canvas/zoomed");
  expect(protocol.schema.$defs.ClientAction.properties.type["x-known"]).toContain("canvas/zoomed");
  expect(channelMaps(protocol.catalog)).toMatch(/type CanvasAction = .*CanvasZoomedAction/);
  expect(channelMaps(protocol.catalog)).toContain('"canvas": wire.CanvasZoomedAction;');
  expect(rules(protocol)).toContain('"canvas/zoomed"');
});

test("an action of no channel, or one whose type is taken, stops the generator", () => {
  expect(() => buildProtocol({ ...types, Stray: action("cnavas/zoomed") })).toThrow('no channel kind is "cnavas"');
  expect(() => buildProtocol({ ...types, Twin: action("canvas/zoomed") })).toThrow("CanvasZoomedAction and Twin");
});

test("a partial type keeps the types of inherited fields, and lets only the named one be null", () => {
  const { changes } = types.SessionSummaryChangedParams.properties;
  const { properties } = types.SessionSummary;
  expect(changes.properties).toEqual({ ...properties, activity: { ...properties.activity, type: ["string", "null"] } });
  expect(changes.required).toBeUndefined();
});

test("the wire types have no enums, numbered copies or bases, and only a tool's schema is open-ended", async () => {
  const code = await wireTypes(buildProtocol(types));
  const names = code.match(/(?<=^export (interface|type) )\w+/gm);
  expect(names.length).toBeGreaterThan(400);
  expect(names.filter((name) => /(\d|Base|Fields)$/.test(name))).toEqual([]);
  expect(code).not.toMatch(/^export (const )?enum/m);
  const indexed = code.split(/^(?=export )/m).filter((declaration) => declaration.includes("[k: string]"));
  expect(indexed.map((declaration) => declaration.split(" ")[2])).toEqual(["ToolSchema"]);
});
