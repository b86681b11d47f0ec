import { expect, test } from "vitest";
import { importFaults } from "../src/import-rules.js";
import { readFiles, readManifests } from "../src/repository.js";

const manifests = readManifests();
const faultsOf = (path, text) => importFaults([{ path: `packages/${path}`, text }], manifests);
const withManifest = (folder, fields) => new Map(manifests).set(folder, { ...manifests.get(folder), ...fields });

test("every package and layer imports only what it may", () => {
  const sources = readFiles(/^packages\/[^/]+\/src\/.+\.[cm]?[jt]sx?$/);
  expect(new Set(sources.map(({ path }) => path.split("/")[1]))).toEqual(new Set(manifests.keys()));
  expect(importFaults(sources, manifests)).toEqual([]);
});

test.each([
  ["abstractions/src/a.ts", 'import { chatReducer } from "@ahp/reducers";', "may not depend"],
  ["testing/src/a.ts", 'import type { Channel } from "@ahp/client";', "may not depend"],
  ["client/src/wire/a.ts", 'export * from "ajv";', "may not depend"],
  ["client/src/wire/a.ts", 'import "../host/connect.js";', "wire layer may not use the host layer"],
  ["client/src/host/a.ts", 'type A = import("../agent/types.js").A;', "host layer may not use the agent layer"],
  ["client/src/wire/a.ts", 'import "../index.js";', "layers"],
  ["client/src/extra/a.ts", 'import "../agent/chat.js";', "layers"],
  ["client/src/index.ts", 'export * from "./node/index.js";', "may use Node"],
  ["reducers/src/a.ts", 'await import("node:fs");', "may use Node"],
  ["reducers/src/a.ts", 'require("fs");', "may use Node"],
  ["transport-ws/src/a.ts", 'import type { WebSocket } from "ws";', "may use Node"],
  ["multihost/src/a.ts", 'import "@ahp/client/node";', "may use Node"],
  ["serializer-ajv/src/a.ts", 'import { type Ajv } from "ajv";', "src/compile/"],
  ["serializer-ajv/src/a.ts", 'import "./compile/index.js";', "src/compile/"],
  ["cli/src/a.ts", 'import "../../client/src/host/hub.js";', "outside"],
  ["cli/src/a.ts", 'import "@ahp/client/dist/host/hub.js";', "not a public entry point"],
  ["reducers/src/a.ts", "await import(name);", "cannot be checked"],
])("in %s, `%s` is refused", (path, text, reason) => {
  expect(faultsOf(path, `\n${text}`)).toEqual([expect.stringMatching(`^packages/${path}:2 .*${reason}`)]);
});

test.each([
  ["client/src/agent/a.ts", 'import "../wire/rpc.js";'],
  ["client/src/node/a.ts", 'import "node:fs";'],
  ["serializer-ajv/src/compile/a.ts", 'import "ajv/dist/2020.js";'],
  ["cli/src/a.ts", 'import "@ahp/testing/node";'],
  ["reducers/src/a.ts", "const text = 'import \"ws\"'; // import 'ws'"],
])("in %s, `%s` is allowed", (path, text) => {
  expect(faultsOf(path, text)).toEqual([]);
});

test("a dependency must be both allowed and declared", () => {
  const source = { path: "packages/reducers/src/a.ts", text: 'import "@ahp/abstractions";' };
  expect(importFaults([source], withManifest("reducers", { dependencies: {}, peerDependencies: { ws: "8" } }))).toEqual(
    [expect.stringContaining("declares ws"), expect.stringContaining("not among the package's dependencies")],
  );
});

test("a new package needs rules", () => {
  expect(importFaults([], withManifest("extra", {}))).toEqual([expect.stringContaining("no import rules")]);
});
