// Runs in a package before it is packed. Neither tsc nor turbo removes the output of a source file that is gone.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

if (!existsSync("dist")) throw new Error(`${process.cwd()} is not built. Run \`pnpm build\` first.`);

for (const file of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  const stem = /^(.+)\.(?:js|d\.ts)$/.exec(file)?.[1];
  if (stem === undefined) continue;
  if (![file, `${stem}.ts`].some((source) => existsSync(join("src", source)))) rmSync(join("dist", file));
}
