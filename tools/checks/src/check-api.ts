import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { apiReports, entryPoints } from "./api-report.js";
import { readFiles, readManifests, repository } from "./repository.js";

const { update } = parseArgs({ options: { update: { type: "boolean" } } }).values;

const entries = [...readManifests()].flatMap(([folder, manifest]) =>
  entryPoints(join(repository, "packages", folder), manifest),
);
const reports = apiReports(entries);
const faults = reports.flatMap((report) => report.faults);

const current = new Map(reports.map(({ name, text }) => [`api/${name}.api.md`, text]));
const committed = new Map(readFiles(/^api\/.+\.api\.md$/).map(({ path, text }) => [path, text]));

if (update) mkdirSync(join(repository, "api"), { recursive: true });
for (const path of new Set([...current.keys(), ...committed.keys()])) {
  const text = current.get(path);
  if (text === committed.get(path)?.replaceAll("\r\n", "\n")) continue;
  if (!update) faults.push(`${path} differs from the build. Run \`pnpm api\`, and review the diff.`);
  else if (text === undefined) rmSync(join(repository, path));
  else writeFileSync(join(repository, path), text);
}

if (faults.length === 0) console.log(`The ${reports.length} API reports are up to date.`);
else {
  console.error(faults.join("\n"));
  process.exitCode = 1;
}
