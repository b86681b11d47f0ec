import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { dialectOf, type HostConnection } from "@ahp/client";
import type { Context } from "../context.js";
import { usage } from "../failure.js";
import type { Address } from "../host/address.js";

/** A scheme of one letter is a Windows drive. */
const URI = /^[a-z][a-z\d+.-]+:\//i;
const WINDOWS_PATH = /^[a-z]:[\\/]/i;

/** The URI of the folder to work in. A remote host has none of this machine's, so by default it chooses. */
export async function workingFolder(
  { io, print, signal }: Context,
  host: HostConnection,
  { isLocal }: Address,
  cwd: string | undefined,
): Promise<string | undefined> {
  const path = isLocal && !URI.test(cwd ?? "") ? resolve(io.cwd, cwd ?? "") : undefined;
  const isHere = path !== undefined && isFolder(path);
  // A loopback address may be a tunnel or a container's port, so an absolute path may yet be the host's.
  if (path && !isHere && !(cwd && (isAbsolute(cwd) || WINDOWS_PATH.test(cwd)))) {
    throw usage(`${path} is not a folder. Check --cwd.`);
  }
  const uri = isHere ? pathToFileURL(path).href : cwd && hostsFolder(cwd);
  if (!uri) return undefined;

  if (isHere && !dialectOf(host).ignoresMissingDirectory) return uri;
  const found = await host.request("resourceResolve", { uri }, { signal });
  if (found.ok ? found.value.type === "file" : found.problem.code === "NotFound") {
    const complaint = `The host has no folder ${uri}. Give --cwd one that it has.`;
    // A test host has none of this machine's folders, and needs none.
    if (!isHere) throw usage(complaint);
    print.warning(complaint);
  }
  return uri;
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
  if (URI.test(path)) return path;
  const absolute = WINDOWS_PATH.test(path) ? `/${path.replaceAll("\\", "/")}` : path;
  if (!absolute.startsWith("/")) throw usage("The host is on another machine, so give --cwd an absolute path there.");
  return `file://${encodeURI(absolute).replace(/[?#]/g, encodeURIComponent)}`;
}
