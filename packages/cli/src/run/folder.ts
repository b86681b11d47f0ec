import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Context } from "../context.js";
import { usage } from "../failure.js";
import type { Address } from "../host/address.js";

/** A scheme of one letter is a Windows drive. */
const URI = /^[a-z][a-z\d+.-]+:\//i;
const WINDOWS_PATH = /^[a-z]:[\\/]/i;

/** The URI of the folder to work in. A remote host has none of this machine's, so by default it chooses. */
export function workingFolder({ io, print }: Context, { isLocal }: Address, cwd?: string): string | undefined {
  if (cwd && URI.test(cwd)) return cwd;
  if (!isLocal || (cwd && WINDOWS_PATH.test(cwd))) return cwd === undefined ? undefined : hostsFolder(cwd);
  const path = resolve(io.cwd, cwd ?? "");
  if (!isFolder(path)) {
    if (!cwd || !isAbsolute(cwd)) throw usage(`${path} is not a folder. Check --cwd.`);
    // A loopback address may be a tunnel, or a container's port.
    print.warning(`${path} is not a folder on this machine, so it is taken to be one of the host's.`);
  }
  return pathToFileURL(path).href;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Goes by the path's own form, since the host may run on another system. */
function hostsFolder(path: string): string {
  const absolute = WINDOWS_PATH.test(path) ? `/${path.replaceAll("\\", "/")}` : path;
  if (!absolute.startsWith("/")) throw usage("The host is on another machine, so give --cwd an absolute path there.");
  return `file://${encodeURI(absolute).replace(/[?#]/g, encodeURIComponent)}`;
}
