import { spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";
import { startHost } from "./support.js";

/** Gives each test an empty home, and points every lookup into it. */
export function useScratchHome() {
  const scratch = { home: "", userData: (product = "Code") => join(scratch.home, "apps", product) };
  beforeEach(() => {
    scratch.home = mkdtempSync(join(tmpdir(), "ahp-"));
    vi.stubEnv("VSCODE_PORTABLE", undefined);
    vi.stubEnv("VSCODE_APPDATA", join(scratch.home, "apps"));
    vi.stubEnv("AHP_DATA_DIR", join(scratch.home, "data"));
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    rmSync(scratch.home, { recursive: true });
  });
  return scratch;
}

export const registryIn = (userData) => join(userData, "agent-host", "local-endpoint");

export const endedPid = () => spawnSync(process.execPath, ["--version"]).pid;

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, text, { mode: 0o600 });
  return path;
}

/** An entry as an editor writes it. Unless `fields` say otherwise, its socket is one that nothing has made. */
export const entryFor = (userData, fields = {}) => ({
  schemaVersion: 2,
  type: "editor",
  pid: process.pid,
  instanceId: randomUUID(),
  protocolVersion: "0.1.0",
  connectionToken: "s3cr3t",
  endpoint: { type: "socket", path: join(userData, "absent.sock") },
  ...fields,
});

/** Writes an entry where VS Code would, and returns the file's path. */
export function list(userData, fields = {}, toText = JSON.stringify) {
  const entry = entryFor(userData, fields);
  const name = createHash("sha256").update([entry.type, entry.pid, entry.instanceId].join("\0")).digest("hex");
  return write(join(registryIn(userData), "entries", `${name}.json`), toText(entry));
}

/** Starts a host that needs a token of its own and greets with `name`. Returns the fields of its entry. */
export async function greeter(name, path) {
  const connectionToken = `s3cr3t-${name}`;
  const verifyClient = ({ req }, done) => done(req.url === `/?tkn=${connectionToken}`, 403);
  const { port, sockets } = await startHost({ path, verifyClient });
  sockets.on("connection", (socket) => socket.send(name));
  return { connectionToken, endpoint: path ? { type: "socket", path } : { type: "tcp", host: "127.0.0.1", port } };
}

/** Makes one attempt, and gives the name of the host that it reached. */
export async function reached(factory, limits) {
  const transport = await factory(new AbortController().signal, limits);
  const name = await new Promise((resolve, reject) => transport.start({ frame: resolve, closed: reject }));
  await transport.close();
  return name;
}
