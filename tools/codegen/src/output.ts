import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));

/** Makes `folder` hold exactly `files`. One that is already right is left alone, so watchers and caches stay quiet. */
export function writeFolder(folder: string, files: Record<string, string>): void {
  const target = join(repository, folder);
  mkdirSync(target, { recursive: true });
  for (const name of readdirSync(target)) if (!(name in files)) rmSync(join(target, name));
  for (const [name, text] of Object.entries(files)) {
    const path = join(target, name);
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
  }
}

export function formatted(code: string, fileName: string): string {
  const biome = createRequire(join(repository, "package.json")).resolve("@biomejs/biome/bin/biome");
  const options = { cwd: repository, input: code, encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(process.execPath, [biome, "format", `--stdin-file-path=${fileName}`], options);
}

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
