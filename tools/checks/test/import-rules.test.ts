import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { importFaults } from "../src/imports.js";
import { scratchFolder } from "./support.js";

test("every package and layer imports only what it may, and no files form a cycle", async () => {
  expect(await importFaults()).toEqual([]);
}, 240_000);

const manifest = (folder, dependencies = [], subpaths = []) => ({
  [`${folder}/package.json`]: {
    name: `@ahp/${folder}`,
    exports: Object.fromEntries([".", ...subpaths].map((subpath) => [subpath, "./dist/index.js"])),
    dependencies: Object.fromEntries(dependencies.map((name) => [name, "*"])),
  },
});

const CLIENT_FILES = `index.ts dialect.ts support/b.ts rpc/b.ts raw-client/b.ts channels/b.ts channels/types.ts
  connection/b.ts connection/types.ts connection/problems.ts sessions/b.ts turns/b.ts node/b.ts extra/b.ts`.split(
  /\s+/,
);

const WORKSPACE = {
  ...manifest("abstractions", [], ["./internal", "./internal/folders"]),
  ...manifest("reducers", ["@ahp/abstractions"]),
  ...manifest("client", ["@ahp/abstractions"], ["./node"]),
  ...manifest("transport-ws", ["ws"], ["./discovery"]),
  ...manifest("serializer-ajv", ["ajv"]),
  ...manifest("multihost", ["@ahp/client"]),
  ...manifest("store-sqlite", ["libsql"]),
  ...manifest("cli", ["@ahp/client", "@ahp/transport-ws", "commander"]),
  ...Object.fromEntries(CLIENT_FILES.map((path) => [`client/src/${path}`, ""])),
  "serializer-ajv/src/compile/b.ts": "",
  "transport-ws/src/discovery/b.ts": "",
  "reducers/src/imports-a.ts": 'import type { A } from "./a.js";',
  "reducers/src/imports-further.ts": 'export * from "./imports-a.js";',
  "reducers/src/a.ts": "",
  "reducers/test/b.ts": "",
};

/** The faults of a small workspace, with these files added under `packages/`. */
function faultsWith(files) {
  const entries = Object.entries({ ...WORKSPACE, ...files }).map(([path, content]) => [`packages/${path}`, content]);
  const root = scratchFolder(Object.fromEntries(entries));
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  return importFaults(root);
}

test.each([
  ["reducers/src/a.ts", 'import type { B } from "./imports-a.js";', "no-cycle"],
  ["reducers/src/a.ts", 'type B = import("./imports-further.js").B;', "no-cycle"],
  ["abstractions/src/a.ts", 'import { chatReducer } from "@ahp/reducers";', "only-declared-dependencies"],
  ["reducers/src/a.ts", 'import type { Channel } from "@ahp/client";', "only-declared-dependencies"],
  ["client/src/rpc/a.ts", 'export * from "@ahp/reducers";', "only-declared-dependencies"],
  ["cli/src/a.ts", 'import "commander-extra";', "only-declared-dependencies"],
  ["client/src/support/a.ts", 'import "../dialect.js";', "client-layers"],
  ["client/src/dialect.ts", 'import "./rpc/b.js";', "client-layers"],
  ["client/src/rpc/a.ts", 'import "../channels/types.js";', "client-layers"],
  ["client/src/raw-client/a.ts", 'import "../channels/b.js";', "client-layers"],
  ["client/src/channels/a.ts", 'import "../raw-client/b.js";', "client-layers"],
  ["client/src/channels/a.ts", 'import type { A } from "../connection/types.js";', "client-layers"],
  ["client/src/connection/a.ts", 'type A = import("../turns/b.js").A;', "client-layers"],
  ["client/src/rpc/a.ts", 'import "../index.js";', "client-layers"],
  ["client/src/turns/a.ts", 'import "../extra/b.js";', "client-layers"],
  ["client/src/extra/a.ts", 'import "../turns/b.js";', "client-file-needs-a-layer"],
  ["client/src/turns/a.ts", 'import "../connection/b.js";', "features-use-only-types-and-problems"],
  ["client/src/tools/a.ts", 'import type { A } from "../channels/b.js";', "features-use-only-types-and-problems"],
  ["client/src/index.ts", 'export * from "./node/b.js";', "node-only"],
  ["reducers/src/a.ts", 'await import("node:fs");', "node-only"],
  ["reducers/src/a.ts", 'require("fs");', "node-only"],
  ["transport-ws/src/a.ts", 'import type { WebSocket } from "ws";', "node-only"],
  ["transport-ws/src/a.tsx", 'import "./discovery/b.js";', "node-only"],
  ["multihost/src/a.ts", 'import "@ahp/client/node";', "node-only"],
  ["client/src/rpc/a.ts", 'import "@ahp/abstractions/internal/folders";', "node-only"],
  ["serializer-ajv/src/a.ts", 'import { type Ajv } from "ajv";', "ajv-only-in-compile"],
  ["serializer-ajv/src/a.js", 'import "ajv/dist/2020.js";', "ajv-only-in-compile"],
  ["serializer-ajv/src/a.ts", 'import "./compile/b.js";', "ajv-only-in-compile"],
  ["cli/src/a.ts", 'import "../../client/src/rpc/b.js";', "stay-in-own-src"],
  ["reducers/src/a.ts", 'import "../test/b.js";', "stay-in-own-src"],
  ["reducers/src/a.ts", 'import "./gone.js";', "no-missing-file"],
  ["cli/src/a.ts", 'import "@ahp/client/rpc";', "only-entry-points"],
  ["reducers/src/a.ts", "await import(name);", "no-computed-import"],
])("in %s, `%s` breaks %s", async (path, text, rule) => {
  expect(await faultsWith({ [path]: text })).toEqual([expect.stringContaining(`${rule}: packages/${path} -> `)]);
});

test("what the architecture allows is no fault", async () => {
  const faults = await faultsWith({
    "client/src/turns/a.ts": 'import "../sessions/b.js"; import "../channels/types.js"; import "../dialect.js";',
    "client/src/sessions/a.ts": 'import "../turns/b.js"; import "../connection/problems.js";',
    "client/src/connection/a.ts": 'import "../channels/b.js"; import "@ahp/abstractions/internal";',
    "client/src/node/a.ts": 'import "node:fs"; import "../turns/b.js";',
    "transport-ws/src/discovery/a.ts": 'import "node:fs"; import "ws";',
    "serializer-ajv/src/a.ts": 'import type { Ajv } from "ajv";',
    "serializer-ajv/src/compile/a.ts": 'import "ajv/dist/2020.js";',
    "store-sqlite/src/a.ts": 'import "node:fs"; import "libsql";',
    "cli/src/a.ts": 'import "@ahp/transport-ws/discovery"; await import("commander");',
    "reducers/src/a.ts": "const text = 'import \"ws\"'; // import 'ws'",
  });
  expect(faults).toEqual([]);
});

test.each([
  [manifest("reducers", ["ws"]), "declares ws: the package may not depend on it"],
  [{ "react/package.json": { exports: {}, peerDependencies: { vue: "3" } } }, "declares vue"],
  [manifest("react", ["react"]), "declares react: it must be a peer"],
  [manifest("extra"), "has no import rules"],
])("a manifest is checked too (%#)", async (files, fault) => {
  expect(await faultsWith(files)).toEqual([expect.stringContaining(fault)]);
});
