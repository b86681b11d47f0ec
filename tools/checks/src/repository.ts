import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = resolve(fileURLToPath(import.meta.url), "../../../..");

export interface TextFile {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

export type ExportTarget = string | { readonly [condition: string]: ExportTarget };

export interface Manifest {
  readonly name: string;
  readonly exports: Record<string, ExportTarget>;
  readonly dependencies?: Record<string, string>;
  readonly peerDependencies?: Record<string, string>;
  readonly optionalDependencies?: Record<string, string>;
}

/** The names by which a package can be imported, such as `@ahp/client` and `@ahp/client/node`. */
export const importableNames = ({ name, exports }: Manifest): string[] =>
  Object.keys(exports).map((subpath) => name + subpath.slice(1));

/** A subpath under `./internal` is for the other packages of this workspace, and is no part of the public API. */
export const isInternal = (subpath: string): boolean => /^\.\/internal(\/|$)/.test(subpath);

/** Every file that is committed or could be. */
export function listFiles(root = repository): string[] {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const paths = execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\0");
  return paths.filter((path) => path !== "" && existsSync(join(root, path))).sort();
}

export function readFiles(pattern: RegExp, root = repository): TextFile[] {
  return listFiles(root)
    .filter((path) => pattern.test(path))
    .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
}

/** Each package's manifest, by the name of its folder. */
export function readManifests(root = repository): Map<string, Manifest> {
  const files = readFiles(/^packages\/[^/]+\/package\.json$/, root);
  return new Map(files.map(({ path, text }) => [path.split("/")[1] ?? "", JSON.parse(text)]));
}
