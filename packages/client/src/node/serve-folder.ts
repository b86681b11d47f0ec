import { realpath, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { AhpError, fail, ok, problem, type Result } from "@ahp/abstractions";
import { parseAddress } from "@ahp/abstractions/internal/folders";
import { contextOf } from "../support/context.js";
import { withDefaults } from "../support/limits.js";
import { invalidOption, messageOf } from "../support/problems.js";
import type { RequestServer } from "../support/types.js";
import { FolderServer } from "./folder-server.js";

export interface ServeFolderOptions {
  /** The URI by which the host knows the folder. Default: its `file:` URL. */
  uri?: string;
  /** Lets the host write, copy, move and delete in the folder. Default `false`. */
  writable?: boolean;
  /** The largest file, or range of one, to read into memory. Default 64 MiB, which fits in a frame as base64. */
  maxFileBytes?: number;
}

export interface ServedFolder extends Disposable {
  readonly uri: string;
  /** Stops serving it. Closing twice is harmless. */
  close(): void;
}

/**
 * Answers the host's `resource*` requests from a local folder, and from nothing outside it. Fails with `NotFound` if
 * the folder can't be read, with `ValidationFailed` for a bad option, and with `Conflict` if its URI is served already.
 *
 * @example
 * using folder = unwrap(await serveFolder(host, "./my-plugin", { uri: "virtual://me/plugin" }));
 */
export async function serveFolder(
  connection: RequestServer,
  folder: string | URL,
  options: ServeFolderOptions = {},
): Promise<Result<ServedFolder>> {
  try {
    // An unset variable must not serve the working directory.
    if (!folder) return fail(invalidOption("folder", "a path"));
    const { maxFileBytes } = withDefaults({ maxFileBytes: 67_108_864 }, options);
    const root = await realpath(folder);
    if (!(await stat(root)).isDirectory()) return fail(invalidOption("folder", `a folder, which ${folder} is not`));
    const uri = options.uri ?? (typeof folder === "string" ? pathToFileURL(folder) : folder).href;
    const address = parseAddress(uri);
    // A connection has one handler a method, so its folders share a server.
    const server = contextOf(connection).shared(FolderServer, () => new FolderServer());
    if (server.has(address))
      return fail(problem("Conflict", `${uri} is served already.`, { remedy: "Close that first." }));
    const close = server.mount(connection, { address, root, maxFileBytes, writable: options.writable === true });
    return ok({ uri, close, [Symbol.dispose]: close });
  } catch (cause) {
    return fail(
      AhpError.is(cause)
        ? problem("ValidationFailed", cause.message, { errors: cause.problem.errors })
        : problem("NotFound", `The folder cannot be served: ${messageOf(cause)}`),
    );
  }
}
