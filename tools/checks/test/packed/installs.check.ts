import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, test } from "vitest";
import { readManifests, repository } from "../../src/repository.js";
import { writeFiles } from "../support.js";
import { emptyProject } from "./project.js";

const APPS = "tools/checks/test/packed/apps";
const REPLY = "Hello from the test agent. You said: Say hello";
const NO_EVAL = "--disallow-code-generation-from-strings";

test("the abstractions pull in nothing else, and a custom transport type-checks against them", async () => {
  const project = await emptyProject();
  await project.install("abstractions");
  expect(project.installed()).toEqual(["@ahp/abstractions"]);
  await project.compile(`${APPS}/own-transport.ts`);
  expect(await project.node(["own-transport.js"])).toBe("ahp-root://\nclosed\n");
  await project.expectNoRegistryRequest();
});

test("the client and the WebSocket transport run the quickstart without ajv", async () => {
  const project = await emptyProject();
  await project.install();
  expect(project.installed()).toEqual([
    "@ahp/abstractions",
    "@ahp/client",
    "@ahp/reducers",
    "@ahp/transport-ws",
    "@opentelemetry/api",
    "ws",
  ]);
  await project.compile("examples/quickstart.ts", ["node"]);
  await using host = new TestHost();
  await using server = await serveWebSocket(host, { token: "secret" });
  expect(await project.node(["quickstart.js"], { AHP_URL: server.url, AHP_TOKEN: "secret" })).toContain(REPLY);
  await project.expectNoRegistryRequest();
});

test("all the packages type-check for every consumer, and work where no code may be generated", async () => {
  const project = await emptyProject();
  await project.install(...readManifests().keys());
  await project.compile(`${APPS}/every-entry.ts`);
  expect(await project.node([NO_EVAL, "every-entry.js"])).toBe("");
  await project.compile(`${APPS}/everything.ts`, ["node"]);
  expect((await project.node([NO_EVAL, "everything.js"])).trim().split("\n")).toEqual([
    "handshake: 1.1.0",
    "replayed: true",
    "reduced: After",
    "request: 42",
    "notification: x-test/helloBack",
    `host's request: {"data":"file:///a","encoding":"utf-8"}`,
    "validation: ProtocolViolation",
  ]);
  expect(await project.node([NO_EVAL, "node_modules/.bin/ahp", "run", "--strict", "Say hello"])).toContain(REPLY);
  await project.expectNoRegistryRequest();
});

test("an existing project keeps its settings, has old tarballs replaced, and installs again without the clone", async () => {
  const project = await emptyProject();
  const old = "vendor/ahp/ahp-reducers-0.0.1-00000000.tgz";
  const own = { name: "app", scripts: { start: "node ." }, overrides: { other: "1.0.0" } };
  writeFiles(project.folder, {
    "package.json": { ...own, devDependencies: { "@ahp/reducers": `file:${old}` } },
    [old]: "",
    "vendor/ahp/notes.txt": "",
  });
  await project.install("@ahp/transport-ws");
  const manifest = project.read("package.json");
  expect(manifest).toMatchObject(own);
  expect(Object.keys(manifest.devDependencies)).toEqual(["@ahp/reducers"]);
  const used = Object.values({ ...manifest.dependencies, ...manifest.devDependencies });
  const vendored = readdirSync(join(project.folder, "vendor/ahp")).map((file) => `file:vendor/ahp/${file}`);
  expect(vendored.sort()).toEqual([...used, "file:vendor/ahp/notes.txt"].sort());

  await project.npm(["ci", "--no-audit"]);
  for (const path of ["node_modules", "package-lock.json"]) rmSync(join(project.folder, path), { recursive: true });
  await project.npm(["install", "--no-audit"]);
  expect(project.installed()).toEqual(["@ahp/abstractions", "@ahp/reducers", "@ahp/transport-ws", "ws"]);
  await project.expectNoRegistryRequest();
});

test("an install of the last commit from git gives a working command", async () => {
  const project = await emptyProject();
  writeFiles(project.folder, { "package.json": {} });
  await project.npm(["install", "--no-audit", `git+${pathToFileURL(repository)}`]);
  expect(await project.npm(["exec", "--no", "--", "ahp", "run", "--strict", "--stats", "Say hello"])).toContain(REPLY);
  await project.expectNoRegistryRequest();
});
