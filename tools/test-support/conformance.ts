import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const folder = resolve(repository, process.env.AHP_CONFORMANCE_DIR ?? "../shared/conformance");

/** The conformance data is not part of the repository. Tests that need it use `skipIf(!hasConformance)`. */
export const hasConformance = existsSync(folder);

if (!hasConformance && process.env.AHP_REQUIRE_CONFORMANCE) {
  throw new Error(`No conformance data in ${folder}. Set AHP_CONFORMANCE_DIR to its folder.`);
}

/** One file's text. Throws where the data is absent. */
export const conformanceFile = (path: string): string => readFileSync(join(folder, path), "utf8");

/** Each file of one subfolder, in name order; none where the data is absent. */
export function conformanceFiles(subfolder: string): { name: string; path: string; text: string }[] {
  if (!hasConformance) return [];
  return readdirSync(join(folder, subfolder))
    .sort()
    .map((name) => {
      const path = join(folder, subfolder, name);
      return { name, path, text: readFileSync(path, "utf8") };
    });
}

/** The protocol's wire samples, of every version. */
export const roundTripSamples = () =>
  ["round-trips", "after-2026-08-04/round-trips-1.0.0", "after-2026-08-04/round-trips-draft"].flatMap(conformanceFiles);
