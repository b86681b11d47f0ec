import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { describe, expect, test } from "vitest";
import { repository } from "../../src/repository.js";
import { run, writeFiles } from "../support.js";
import { installed } from "./environments.js";
import { APPS, emptyProject } from "./project.js";

/** Yarn has a default registry of its own, so it is given the one that npm uses here. */
const npmRegistry = (await run("npm", ["config", "get", "registry"], repository)).trim();

/** `files` make a folder a project of that package manager. `frozen` installs from the lockfile alone. */
const MANAGERS = {
  npm: { program: "npm", version: /^\d/, frozen: ["ci", "--no-audit"], files: () => ({}) },
  pnpm: {
    program: "pnpm",
    version: /^10\./,
    frozen: ["install", "--frozen-lockfile"],
    files: () => ({ "pnpm-workspace.yaml": "packages: [apps/*]" }),
  },
  "Yarn 1": {
    program: "yarn",
    version: /^1\./,
    frozen: ["install", "--frozen-lockfile"],
    files: () => ({ "yarn.lock": "", ".yarnrc": `registry "${npmRegistry}"\ndisable-self-update-check true\n` }),
  },
  "Yarn 4": {
    program: "yarn",
    version: /^4\./,
    frozen: ["install", "--immutable"],
    files: (ahpRegistry) => ({
      "yarn.lock": "",
      ".yarnrc.yml": {
        yarnPath: installed("@yarnpkg/cli-dist/bin/yarn.js"),
        npmRegistryServer: npmRegistry,
        npmScopes: { ahp: { npmRegistryServer: ahpRegistry } },
        unsafeHttpWhitelist: ["127.0.0.1", new URL(npmRegistry).hostname],
      },
    }),
  },
  Bun: {
    program: "bun",
    version: /^1\./,
    frozen: ["install", "--frozen-lockfile"],
    files: () => ({ "bun.lock": { lockfileVersion: 1, workspaces: { "": {} }, packages: {} } }),
  },
};

const tracedBy = (api) => ({ "@opentelemetry/api": api, "@opentelemetry/sdk-trace-base": "2.12.2" });

/** Under Plug'n'Play there is no `node_modules`, so Node must be started through Yarn. */
const runNode = (project, args, env) =>
  existsSync(join(project.folder, ".pnp.cjs")) ? project.run("yarn", ["node", ...args], env) : project.node(args, env);

async function expectSpans(project, api) {
  project.add(`${APPS}/traced.mjs`);
  await using host = new TestHost();
  await using server = await serveWebSocket(host);
  const report = JSON.parse(await runNode(project, ["traced.mjs"], { AHP_URL: server.url }));
  expect(report).toEqual({ api, spans: expect.arrayContaining([expect.stringContaining("initialize")]) });
}

describe.each(Object.entries(MANAGERS))("%s", (_name, { program, version, frozen, files }) => {
  test("installs the packages, and they use the app's OpenTelemetry API 1.8", async () => {
    const manifest = { name: "app", private: true, dependencies: tracedBy("1.8.0") };
    const project = await emptyProject((registry) => ({ ...files(registry), "package.json": manifest }));
    expect(await project.run(program, ["--version"])).toMatch(version);
    await project.install(["client", "transport-ws"]);
    expect(readdirSync(project.folder).includes("package-lock.json")).toBe(program === "npm");

    for (const path of ["node_modules", ".pnp.cjs"])
      rmSync(join(project.folder, path), { recursive: true, force: true });
    await project.run(program, frozen);
    await expectSpans(project, "1.8.0");
    await project.expectNoRegistryRequest(program);
  });

  test("installs into a member of a workspace, and then adds a package", async () => {
    const project = await emptyProject((registry) => ({
      ...files(registry),
      "package.json": { name: "root", private: true, workspaces: ["apps/*"] },
      "apps/bot/package.json": { name: "bot", version: "1.0.0" },
    }));
    await project.install(["client"], "apps/bot");
    await project.install(["client", "multihost"], "apps/bot");
    const main = 'import { MultiHostClient } from "@ahp/multihost"; console.log(typeof MultiHostClient);';
    writeFiles(project.folder, { "apps/bot/main.mjs": main });
    expect(await runNode(project, ["apps/bot/main.mjs"])).toBe("function\n");
    await project.expectNoRegistryRequest(program);
  });
});

test("the oldest OpenTelemetry API that the client accepts gets its spans", async () => {
  const project = await emptyProject({ "package.json": { dependencies: tracedBy("1.3.0") } });
  await project.install(["client", "transport-ws"]);
  await expectSpans(project, "1.3.0");
});
