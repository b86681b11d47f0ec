import { createHash } from "node:crypto";
import { lstat, readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { AhpError, fail, ok, problem, type Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { contextOf } from "../support/context.js";
import { isObject } from "../support/plain-data.js";
import { invalidOption, messageOf } from "../support/problems.js";
import type { Plugin } from "../tools/types.js";
import { type ServedFolder, serveFolder } from "./serve-folder.js";
import { codeOf, unreadable } from "./unreadable.js";

const MANIFESTS = [".plugin/plugin.json", ".claude-plugin/plugin.json", "plugin.json"];

/** A host copies a plugin one file at a time. */
const MAX_ENTRIES = 10_000;

/** Throws if there is none: a host may call such a plugin loaded, and still give its agent nothing from it. */
async function readManifest(root: string): Promise<Record<string, unknown>> {
  for (const name of MANIFESTS) {
    const path = join(root, name);
    const stats = await stat(path).catch((cause) => {
      if (codeOf(cause) !== "ENOENT" && codeOf(cause) !== "ENOTDIR") throw cause;
    });
    if (!stats?.isFile()) continue;
    const text = new TextDecoder().decode(await readFile(path));
    try {
      const manifest: unknown = JSON.parse(text);
      if (isObject(manifest)) return manifest;
      throw new Error("It is not an object.");
    } catch (cause) {
      throw new AhpError(problem("ValidationFailed", `${path} is not a JSON object in UTF-8: ${messageOf(cause)}`));
    }
  }
  const remedy = `Add ${MANIFESTS[0]}, with a name: { "name": "my-plugin" }.`;
  throw new AhpError(problem("ValidationFailed", `${root} has no plugin manifest.`, { remedy }));
}

/** Differs whenever a file does, since a host keeps its copy of a plugin for as long as the nonce is the same. */
async function nonceOf(root: string): Promise<string> {
  const hash = createHash("sha256");
  const folders = [root];
  let count = 0;
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (++count > MAX_ENTRIES) {
        const remedy = "Give the plugin a folder of its own.";
        throw new AhpError(
          problem("LimitExceeded", `${root} holds over ${MAX_ENTRIES} files and folders.`, { remedy }),
        );
      }
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      const { size, mtimeNs, ctimeNs } = await lstat(path, { bigint: true });
      hash.update(`${path}\0${size} ${mtimeNs} ${ctimeNs}\0`);
    }
  }
  return hash.digest("hex").slice(0, 16);
}

interface Serving {
  readonly folder: Promise<Result<ServedFolder>>;
  users: number;
}

/** A connection serves a URI once, however many of its sessions use the plugin. */
async function serveShared(host: HostConnection, root: string, uri: string): Promise<Result<Disposable>> {
  const served = contextOf(host).shared(serveShared, () => new Map<string, Serving>());
  const serving = served.get(uri) ?? { folder: serveFolder(host, root, { uri }), users: 0 };
  served.set(uri, serving);
  serving.users++;
  const folder = await serving.folder;
  let isHeld = true;
  const release = (): void => {
    if (!isHeld) return;
    isHeld = false;
    if (--serving.users) return;
    served.delete(uri);
    if (folder.ok) folder.value.close();
  };
  if (!folder.ok) release();
  return folder.ok ? ok({ [Symbol.dispose]: release }) : folder;
}

/**
 * Makes a plugin of a local folder of skills, agents and MCP servers. While a session has it, the host can read all that
 * is in the folder and nothing outside it. Call this again to pick up edits. Gives `NotFound` for a missing folder, and
 * `ValidationFailed` if its manifest is missing or broken.
 *
 * @example
 * await createSession(host, { plugins: [unwrap(await pluginFolder("./plugin"))] });
 */
export async function pluginFolder(folder: string | URL): Promise<Result<Plugin>> {
  // An unset variable must not lend out the working directory.
  if (!folder) return fail(invalidOption("folder", "a path"));
  try {
    const root = await realpath(folder);
    if (!(await stat(root)).isDirectory()) return fail(invalidOption("folder", `a folder, which ${folder} is not`));
    const { name, version } = await readManifest(root);
    // The same folder is the same plugin on each run, and the host is not told where it is.
    const id = createHash("sha256").update(root).digest("hex").slice(0, 16);
    const uri = `virtual://plugins/${id}`;
    return ok({
      customization: {
        type: "plugin",
        id,
        uri,
        name: typeof name === "string" && name ? name : basename(root),
        ...(typeof version === "string" && { version }),
        nonce: await nonceOf(root),
      },
      serve: (host) => serveShared(host, root, uri),
    });
  } catch (cause) {
    return fail(AhpError.is(cause) ? cause.problem : unreadable(folder, cause));
  }
}
