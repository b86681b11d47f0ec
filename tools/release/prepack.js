// Runs in a package before it is packed, which publishing also does.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** @param {string} reason */
function refuse(reason) {
  console.error(reason);
  process.exit(1);
}

if (process.env.npm_command === "publish") {
  refuse("The @ahp scope is not this project's, so its packages must not be published. See docs/releasing.md.");
}
if (!existsSync("dist")) refuse(`${process.cwd()} is not built. Run \`pnpm build\` first.`);

// Neither tsc nor turbo removes the output of a source file that is gone.
for (const file of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  const stem = /^(.+)\.(?:js|js\.map|d\.ts)$/.exec(file)?.[1];
  // `bundle.js` writes `shared.js` from many source files.
  if (stem === undefined || stem === "shared") continue;
  const sources = [file, `${stem}.ts`, `${stem}.tsx`];
  if (!sources.some((source) => existsSync(join("src", source)))) rmSync(join("dist", file));
}
