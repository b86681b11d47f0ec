import { copyFileSync, cpSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { editManifest, withDependencies } from "../../../release/workspace.js";
import { repository } from "../../src/repository.js";
import { emptyRegistry } from "../registry.js";
import { run, scratchFolder, writeFiles } from "../support.js";
import { installed, PINNED_ENV } from "./environments.js";
import { installPacked } from "./install-packed.js";

export const APPS = "tools/checks/test/packed/apps";

const NODE_TYPES = realpathSync(join(repository, "node_modules/@types/node/index.d.ts"));

const COMPILERS = {
  "5.0": installed("typescript-5.0/bin/tsc"),
  "5.9": installed("typescript-5.9/bin/tsc"),
  "6": join(repository, "node_modules/typescript/bin/tsc"),
  "7": join(repository, "node_modules/typescript-native/bin/tsc"),
};

/** A user's compiler settings. Without `lib`, TypeScript has the DOM and lacks `Disposable`. */
export const CONSUMERS = {
  browser: { files: [], options: { module: "esnext", moduleResolution: "bundler" } },
  "node without its types": { files: [], options: { module: "nodenext" } },
  "node without the DOM": { files: [NODE_TYPES], options: { module: "nodenext", lib: ["es2022"] } },
  node: { files: [NODE_TYPES], options: { module: "nodenext" } },
};

function projectIn(folder, env) {
  return {
    folder,
    read: (path) => JSON.parse(readFileSync(join(folder, path), "utf8")),
    /** Copies a file of the repository in. */
    add: (source) => copyFileSync(join(repository, source), join(folder, basename(source))),
    run: (program, args, added) => run(program, args, folder, { ...env, ...added }),
    node: (args, added) => run(process.execPath, args, folder, { ...env, ...added }),

    /** Compiles a file of the project, with the settings of one of the `CONSUMERS`. */
    async compile(file, { consumer = "node", typescript = "7", ...overrides } = {}) {
      const { files, options } = CONSUMERS[consumer];
      const strict = { target: "es2022", strict: true, skipLibCheck: false, skipDefaultLibCheck: true, types: [] };
      const config = { compilerOptions: { ...strict, ...options, ...overrides }, files: [file, ...files] };
      writeFiles(folder, { "compile.json": config });
      await run(process.execPath, [COMPILERS[typescript], "--project", "compile.json"], folder);
    },
  };
}

/** A folder with the apps in it, inside the project where npm has installed every package. */
export function fullProject() {
  const folder = mkdtempSync(join(inject("packed").project, "app-"));
  cpSync(join(repository, APPS), folder, { recursive: true });
  return projectIn(folder, PINNED_ENV);
}

/** A folder whose registry for `@ahp`, in every package manager, is a local server that notes each request. */
export async function emptyProject(files = {}) {
  const registry = await emptyRegistry();
  onTestFinished(registry.close);
  const folder = scratchFolder({ ".npmrc": `@ahp:registry=${registry.url}\n` });
  writeFiles(folder, typeof files === "function" ? await files(registry.url) : files);
  // The variable also reaches the installs that npm starts in folders of its own.
  const env = { ...PINNED_ENV, CI: "true", "npm_config_@ahp:registry": registry.url };
  const project = projectIn(folder, env);
  const packed = inject("packed");

  return {
    ...project,
    installInto: (...args) => run("npm", ["run", "install-into", "--", folder, ...args], repository, env),
    installed: () => Object.keys(project.read("node_modules/.package-lock.json").packages).map(withoutNodeModules),

    /** Installs from the tarballs that the checks share, into the folder or a member of its workspace. */
    install(names, member = ".") {
      const needed = withDependencies(names.map((name) => `@ahp/${name}`)).map(({ name }) => name);
      const tarballs = packed.tarballs.filter(({ name }) => needed.includes(name));
      return installPacked(join(folder, member), packed.folder, tarballs, env);
    },

    async expectNoRegistryRequest(manager = "npm") {
      expect(registry.requests).toEqual([]);
      // This shows that a request would have been seen.
      editManifest(folder, (manifest) => Object.assign(manifest, { dependencies: { "@ahp/absent": "1.0.0" } }));
      const unfrozen = { npm_config_frozen_lockfile: "false", YARN_ENABLE_IMMUTABLE_INSTALLS: "false" };
      await expect(project.run(manager, ["install"], unfrozen)).rejects.toThrow();
      expect(registry.requests).toContain("GET /@ahp/absent");
    },
  };
}

const withoutNodeModules = (path) => path.replace(/^node_modules\//, "");
