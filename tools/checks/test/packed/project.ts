import { once } from "node:events";
import { copyFileSync, readFileSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { repository } from "../../src/repository.js";
import { run, runTool, scratchFolder, writeFiles } from "../support.js";

const NODE_TYPES = realpathSync(join(repository, "node_modules/@types/node/index.d.ts"));

/** A user's compiler settings. Without `lib`, TypeScript has the DOM and lacks `Disposable`. */
const CONSUMERS = {
  browser: { files: [], options: { module: "preserve", moduleResolution: "bundler" } },
  "node without its types": { files: [], options: { module: "nodenext" } },
  "node without the DOM": { files: [NODE_TYPES], options: { module: "nodenext", lib: ["es2022"] } },
  node: { files: [NODE_TYPES], options: { module: "nodenext" } },
};

/** An empty folder whose registry for `@ahp` is a local server that has nothing and notes each request. */
export async function emptyProject() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(decodeURIComponent(request.url));
    response.writeHead(404).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const registry = `http://127.0.0.1:${server.address().port}/`;
  const folder = scratchFolder({ ".npmrc": `@ahp:registry=${registry}\n` });
  // The variable also reaches the installs that npm starts in folders of its own.
  const npm = (args, cwd = folder) => run("npm", args, cwd, { "npm_config_@ahp:registry": registry });
  const read = (path) => JSON.parse(readFileSync(join(folder, path), "utf8"));

  return {
    folder,
    npm,
    read,
    install: (...names) => npm(["run", "install-into", "--", folder, ...names], repository),
    installed: () => Object.keys(read("node_modules/.package-lock.json").packages).map(withoutNodeModules),
    node: (args, env) => run(process.execPath, args, folder, env),

    /** Copies a file of the repository in, and compiles it there as each of the named consumers. */
    async compile(source, consumers = Object.keys(CONSUMERS)) {
      copyFileSync(join(repository, source), join(folder, basename(source)));
      for (const name of consumers) {
        const { files, options } = CONSUMERS[name];
        const compilerOptions = {
          target: "es2022",
          strict: true,
          skipLibCheck: false,
          skipDefaultLibCheck: true,
          types: [],
          ...options,
        };
        writeFiles(folder, { [`${name}.json`]: { compilerOptions, files: [basename(source), ...files] } });
        await runTool("tsc", ["--project", `${name}.json`], folder);
      }
    },

    async expectNoRegistryRequest() {
      expect(requests).toEqual([]);
      // This shows that a request would have been seen.
      await expect(run("npm", ["view", "@ahp/client"], folder)).rejects.toThrow("404");
      expect(requests).toEqual(["/@ahp/client"]);
    },
  };
}

const withoutNodeModules = (path) => path.replace(/^node_modules\//, "");
