// Joins a package's source files into one module for each entry point named on the command line, in `dist/`. Node pays
// for each file that it imports, and the client's would take longer to find than to run.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

for (const file of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  if (/\.js(\.map)?$/.test(file)) rmSync(join("dist", file));
}

await build({
  entryPoints: process.argv.slice(2),
  tsconfig: "tsconfig.build.json",
  outbase: "src",
  outdir: "dist",
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "neutral",
  target: "es2023",
  sourcemap: true,
  // What two entry points both use must exist once, as it may hold state.
  splitting: true,
  chunkNames: "shared",
});
