import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unwrap } from "@ahp/client";
import { serveFolder } from "@ahp/client/node";
import { onTestFinished } from "vitest";
import { connected } from "../terminals/setup.js";

export const BASE = "virtual://me/served";
export const at = (path) => `${BASE}/${path}`;

/** Serves `served`, in a scratch folder. Paths in `files` and `links` are relative to `served`. */
export async function served({ files = {}, links = {}, ...options } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), "ahp-served-"));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const root = join(scratch, "served");
  const prepared = (name) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    return join(root, name);
  };
  mkdirSync(root);
  for (const [name, content] of Object.entries(files)) writeFileSync(prepared(name), content);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, prepared(name));
  const { host, server } = await connected();
  const folder = unwrap(await serveFolder(host, root, { uri: BASE, writable: true, ...options }));
  return {
    host,
    server,
    root,
    folder,
    /** The result, or the code of the error. */
    ask: (method, params) => server.request(method, params).catch((error) => error.code),
    read: (name) => readFileSync(join(root, name), "utf8"),
    list: (name = "") => readdirSync(join(root, name)).sort(),
  };
}
