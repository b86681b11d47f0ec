import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, inject, test } from "vitest";
import { repository } from "../../src/repository.js";
import { writeFiles } from "../support.js";
import { APPS, CONSUMERS, emptyProject, fullProject } from "./project.js";

const REPLY = "Hello from the test agent. You said: Say hello";
const NO_EVAL = "--disallow-code-generation-from-strings";

test("the abstractions pull in nothing else, and a custom transport type-checks against them", async () => {
  const project = await emptyProject();
  await project.install(["abstractions"]);
  expect(project.installed()).toEqual(["@ahp/abstractions"]);
  project.add(`${APPS}/own-transport.ts`);
  for (const consumer of Object.keys(CONSUMERS)) await project.compile("own-transport.ts", { consumer });
  expect(await project.node(["own-transport.js"])).toBe("ahp-root://\nclosed\n");
  await project.expectNoRegistryRequest();
});

test("the client and the WebSocket transport run the quickstart without ajv", async () => {
  const project = await emptyProject();
  await project.installInto();
  expect(project.installed()).toEqual([
    "@ahp/abstractions",
    "@ahp/client",
    "@ahp/reducers",
    "@ahp/transport-ws",
    "@opentelemetry/api",
    "ws",
  ]);
  project.add("examples/quickstart.ts");
  await project.compile("quickstart.ts");
  await using host = new TestHost();
  await using server = await serveWebSocket(host, { token: "secret" });
  expect(await project.node(["quickstart.js"], { AHP_URL: server.url, AHP_TOKEN: "secret" })).toContain(REPLY);
  await project.expectNoRegistryRequest();
});

test("all the packages install together, and work where no code may be generated", async () => {
  expect(inject("packed").requests).toEqual([]);
  const project = fullProject();
  await project.compile("everything.ts");
  expect((await project.node([NO_EVAL, "everything.js"])).trim().split("\n")).toEqual([
    "handshake: 1.1.0",
    "replayed: true",
    "reduced: After",
    "request: 42",
    "notification: x-test/helloBack",
    `host's request: {"data":"file:///a","encoding":"utf-8"}`,
    "validation: ProtocolViolation",
  ]);
  const ahp = join(inject("packed").project, "node_modules/.bin/ahp");
  expect(await project.run(ahp, ["run", "--strict", "Say hello"], { NODE_OPTIONS: NO_EVAL })).toContain(REPLY);
});

test("an existing project keeps its settings, has old tarballs replaced, and installs again without the clone", async () => {
  const project = await emptyProject();
  const old = "vendor/ahp/ahp-reducers-0.0.1-00000000.tgz";
  const own = { name: "app", scripts: { start: "node ." }, overrides: { other: "1.0.0" } };
  writeFiles(project.folder, {
    "package.json": {
      ...own,
      devDependencies: { "@ahp/reducers": `file:${old}` },
      overrides: { ...own.overrides, "@ahp/reducers": "$@ahp/reducers" },
      resolutions: { "@ahp/reducers": `file:${old}` },
    },
    [old]: "",
    "vendor/ahp/notes.txt": "",
  });
  await project.installInto("@ahp/transport-ws");
  const manifest = project.read("package.json");
  expect(manifest).toMatchObject(own);
  expect({ ...manifest.overrides, ...manifest.resolutions }).toEqual(own.overrides);
  expect(Object.keys(manifest.devDependencies)).toEqual(["@ahp/reducers"]);
  const used = Object.values({ ...manifest.dependencies, ...manifest.devDependencies });
  const vendored = readdirSync(join(project.folder, "vendor/ahp")).map((file) => `file:vendor/ahp/${file}`);
  expect(vendored.sort()).toEqual([...used, "file:vendor/ahp/notes.txt"].sort());

  await project.run("npm", ["ci", "--no-audit"]);
  for (const path of ["node_modules", "package-lock.json"]) rmSync(join(project.folder, path), { recursive: true });
  await project.run("npm", ["install", "--no-audit"]);
  expect(project.installed()).toEqual(["@ahp/abstractions", "@ahp/reducers", "@ahp/transport-ws", "ws"]);
  await project.expectNoRegistryRequest();
});

test("packing alone leaves the manifest as it is, and prints the dependencies that install", async () => {
  const project = await emptyProject({ "package.json": { name: "app" } });
  const output = await project.installInto("reducers", "--pack-only");
  expect(readdirSync(project.folder).sort()).toEqual([".npmrc", "package.json", "vendor"]);
  expect(project.read("package.json")).toEqual({ name: "app" });

  writeFiles(project.folder, { "package.json": output.slice(output.search(/^{$/m)) });
  await project.run("npm", ["install", "--no-audit"]);
  expect(project.installed()).toEqual(["@ahp/abstractions", "@ahp/reducers"]);
  await project.expectNoRegistryRequest();
});

test("an install of the last commit from git gives a working command", async () => {
  const project = await emptyProject();
  writeFiles(project.folder, { "package.json": {} });
  await project.run("npm", ["install", "--no-audit", `git+${pathToFileURL(repository)}`]);
  expect(await project.run("npm", ["exec", "--no", "--", "ahp", "run", "--strict", "--stats", "Say hello"])).toContain(
    REPLY,
  );
  await project.expectNoRegistryRequest();
});
