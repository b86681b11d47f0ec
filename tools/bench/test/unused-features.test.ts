import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { weigh } from "../src/bundles.js";

/** Each feature's exports, and a pattern for the client's files that only it needs. */
const FEATURES = {
  "previewToolCall, openChanges, openAnnotations": /^changes\//,
  "createAutomation, listAutomations, openAutomation, openAutomationRun": /^automations\//,
  "attachText, attachBytes": /^attachments\//,
  openInbox: /^inputs\/inbox/,
  tool: /^tools\/tool\.ts/,
  followSubagent: /^turns\/follow-subagent/,
  listModels: /^sessions\/models/,
};
const APP = "connect, createSession, unwrap";

/** Bundles an app from the packages' source, and gives the code and the client's files that are in it. */
async function bundle(names, from = "@ahp/client") {
  const { metafile, outputFiles } = await build({
    stdin: {
      contents: `export { ${names} } from "${from}";`,
      resolveDir: fileURLToPath(new URL("..", import.meta.url)),
    },
    tsconfig: fileURLToPath(new URL("../../../tsconfig.json", import.meta.url)),
    bundle: true,
    minify: true,
    format: "esm",
    external: ["@opentelemetry/api", "node:*"],
    metafile: true,
    write: false,
  });
  const files = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /packages\/client\/src\/(.+)/.exec(path)?.[1] ?? []);
  return { files, code: outputFiles[0].text };
}

test.each(Object.entries(FEATURES))("only an app that imports %s bundles it", async (names, own) => {
  const filesOf = async (imports) => (await bundle(imports)).files.filter((file) => own.test(file));
  expect(await filesOf(APP)).toEqual([]);
  expect(await filesOf(`${APP}, ${names}`)).not.toEqual([]);
});

test("what those features know of VS Code is dropped with them", async () => {
  const [without, all] = [await bundle(APP), await bundle(`${APP}, ${Object.keys(FEATURES)}`)];
  for (const quirk of ["git-blob:", "vscode.agentFeedback", "automations locked"]) {
    expect({ quirk, without: without.code.includes(quirk), all: all.code.includes(quirk) }).toEqual({
      quirk,
      without: false,
      all: true,
    });
  }
});

test("serving a folder bundles neither attachFile nor pluginFolder", async () => {
  const filesOf = async (names) =>
    (await bundle(names, "@ahp/client/node")).files.filter((file) => /attach-file|plugin-folder/.test(file));
  expect(await filesOf("serveFolder")).toEqual([]);
  expect(await filesOf("attachFile, pluginFolder")).toHaveLength(2);
});

test("the built client is one module, and still gives a bundler nothing that an app did not import", async () => {
  const alone = await weigh({ source: 'export { unwrap } from "@ahp/abstractions";' });
  const throughClient = await weigh({ source: 'export { unwrap } from "@ahp/client";' });
  // The minifier may pick other names.
  expect(Math.abs(throughClient.bytes - alone.bytes)).toBeLessThan(10);
});
