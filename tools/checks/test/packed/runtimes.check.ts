import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInContext } from "node:vm";
import { FakeClock, TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, test } from "vitest";
import { writeFiles } from "../support.js";
import { bareContext } from "./bare-context.js";
import { node24 } from "./environments.js";
import { fullProject } from "./project.js";

/** More than a socket's send queue holds, which shows that it drains where there is no `bufferedAmount`. */
const FRAMES = 12_000;
const IMPORT = 'import { streamedTurn } from "./streamed-turn.js";';

/**
 * Gives `launch` a project and the call that runs the app, and expects the app's report back. The second half of the
 * reply is written while the client is cut off, so only a reconnect can bring it.
 */
async function expectStreamedTurn(launch) {
  const clock = new FakeClock();
  const steps = [
    { kind: "text", text: "Before the cut, " },
    { kind: "wait", ms: 1000 },
    { kind: "text", text: "and after: żółć 🙂" },
  ];
  await using host = new TestHost({ clock, script: () => steps });
  await using server = await serveWebSocket(host, { token: "secret" });
  const seen = { cuts: 0, frames: 0 };
  host.handle("x-test/count", () => void seen.frames++);
  host.handle("x-test/cut", async () => {
    seen.cuts++;
    host.dropConnections();
    await clock.advance(1000);
  });
  host.handle("resourceRead", () => ({ encoding: "utf-8" }));

  const project = fullProject();
  await project.compile("streamed-turn.ts", { noCheck: true });
  const report = await launch(project, `streamedTurn("${server.url}", ${FRAMES})`);
  expect({ ...JSON.parse(report), ...seen }).toEqual({
    text: "Before the cut, and after: żółć 🙂",
    malformed: "ProtocolViolation",
    cuts: 1,
    frames: FRAMES,
  });
}

const asModule =
  (program, ...args) =>
  (project, call) => {
    writeFiles(project.folder, { "main.js": `${IMPORT} console.log(await ${call});` });
    return project.run(program, [...args, "main.js"]);
  };

async function bundle(project, source, ...flags) {
  writeFiles(project.folder, { "main.js": `${IMPORT} ${source}` });
  await project.run("esbuild", ["main.js", "--bundle", "--outfile=bundle.js", ...flags]);
  return readFileSync(join(project.folder, "bundle.js"), "utf8");
}

const inBareContext = (globals) => async (project, call) => {
  const flags = ["--format=iife", "--conditions=react-native"];
  const code = await bundle(project, `globalThis.report = ${call};`, ...flags);
  return runInContext(`${code}; report`, bareContext(globals));
};

test("this Node streams a strict turn through a reconnect", () => expectStreamedTurn(asModule(process.execPath)));

test("so does Node 24", async () => {
  const node = await node24();
  expect(await fullProject().run(node, ["--version"])).toMatch(/^v24\./);
  await expectStreamedTurn(asModule(node));
});

test("so does Bun", () => expectStreamedTurn(asModule("bun", "--no-install")));

test("so does Deno", () => expectStreamedTurn(asModule("deno", "run", "--allow-net=127.0.0.1", "--allow-env")));

test("so does workerd", () =>
  expectStreamedTurn(async (project, call) => {
    const worker = `export default { async test() { console.log(await ${call}); } };`;
    await bundle(project, worker, "--format=esm", "--conditions=workerd,worker,browser");
    return project.run("workerd", ["test", "worker.capnp"]);
  }));

test("so does CommonJS that requires the packages", () =>
  expectStreamedTurn(async (project, call) => {
    await project.run("esbuild", ["streamed-turn.js", "--format=cjs", "--outfile=required.cjs"]);
    return project.node(["--eval", `require("./required.cjs").${call}.then(console.log)`]);
  }));

test("so does a CommonJS bundle, as a VS Code extension is built", () =>
  expectStreamedTurn(async (project, call) => {
    const flags = ["--format=cjs", "--platform=node", "--target=node20"];
    writeFiles(project.folder, { "bundle.cjs": await bundle(project, `${call}.then(console.log);`, ...flags) });
    return project.node(["bundle.cjs"]);
  }));

test("so does an ES module bundle that gives `ws` a require", () =>
  expectStreamedTurn(async (project, call) => {
    const banner = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';
    const flags = ["--format=esm", "--platform=node", "--target=node20", `--banner:js=${banner}`];
    await bundle(project, `console.log(await ${call});`, ...flags);
    return project.node(["bundle.js"]);
  }));

test("so does a context without the built-ins that Hermes lacks", () =>
  expectStreamedTurn(
    inBareContext({ TextDecoder, crypto: { getRandomValues: (bytes) => crypto.getRandomValues(bytes) } }),
  ));

test("and one without crypto and TextDecoder as well", () => expectStreamedTurn(inBareContext({})));
