import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROTOCOL_VERSIONS } from "@ahp/abstractions";
import { expect, test } from "vitest";
import { readManifest, workspacePackages } from "../../release/workspace.js";
import { readFiles, repository } from "../src/repository.js";
import { run, runTool, scratchFolder, writeFiles } from "./support.js";

const root = readManifest(repository);

test("`tsc` is the native compiler, although the TypeScript that tools import has that command too", async () => {
  expect(await runTool("tsc", ["--version"], repository)).toMatch(/^Version 7\./);
});

test("no script runs turbo with its telemetry on", () => {
  const turbo = Object.values(root.scripts).filter((script) => /\bturbo\b/.test(script));
  expect(turbo).toEqual([expect.stringMatching(/^TURBO_TELEMETRY_DISABLED=1 turbo /)]);
});

test("a release gives every package one new version, and a changelog that names the protocol versions", async () => {
  const files = readFiles(/^((packages\/[^/]+\/)?package\.json|pnpm-workspace\.yaml|\.changeset\/config\.json)$/);
  const folder = scratchFolder(Object.fromEntries(files.map(({ path, text }) => [path, text])));
  writeFiles(folder, { ".changeset/mend.md": '---\n"@ahp/client": patch\n---\n\nMend a thing.\n' });
  await run("git", ["init", "--quiet"], folder);
  const record = () => runTool("tsx", [join(repository, "tools/release/record-release.js")], folder);
  await runTool("changeset", ["version"], folder);
  await record();
  await record();

  const { version } = readManifest(folder);
  expect(version).not.toBe(root.version);
  for (const each of workspacePackages(folder)) {
    const changelog = readFileSync(join(each.folder, "CHANGELOG.md"), "utf8");
    expect(each.version).toBe(version);
    expect(changelog).toContain(`## ${version}\n\nProtocol versions offered: ${PROTOCOL_VERSIONS.join(", ")}.\n`);
    expect(changelog.match(/Protocol versions/g)).toHaveLength(1);
    expect(changelog.includes("Mend a thing.")).toBe(each.name === "@ahp/client");
  }
}, 240_000);
