// Runs the CLI in a clone that has not been built. One bundle starts sooner than a loader that compiles file by file.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { repository } from "./workspace.js";

// The CLI looks for its manifest one folder up.
const outfile = join(repository, "packages/cli/.bundle/bin.js");

await build({
  entryPoints: [join(repository, "packages/cli/src/bin.ts")],
  tsconfig: join(repository, "tsconfig.json"),
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  // The bundled CommonJS packages call `require` for Node's own modules.
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
});
await import(pathToFileURL(outfile).href);
