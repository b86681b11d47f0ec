import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, onTestFinished, test } from "vitest";
import { installed } from "./environments.js";
import { fullProject } from "./project.js";

/** Gives a served host a second address, on a Unix socket. */
async function forward(path, url) {
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    near
      .on("error", () => far.destroy())
      .pipe(far.on("error", () => near.destroy()))
      .pipe(near);
  });
  await once(server.listen(path), "listening");
  onTestFinished(() => void server.close());
  return `ws+unix://${encodeURI(path)}`;
}

// Bun 1.3 ignores `createConnection`, and left to itself sends such a URL to a TCP port, token included. It runs with no
// network here, so that a Unix socket is all that it can reach.
test.skipIf(process.platform !== "linux").each([
  ["1.5", "bun", "connected"],
  ["1.3", "bun-1.3", "ValidationFailed"],
])("Bun %s reaches a Unix socket, or refuses a path that it cannot", async (_version, name, withSpace) => {
  await using host = new TestHost();
  await using server = await serveWebSocket(host, { token: "secret" });
  const folder = mkdtempSync(join(tmpdir(), "ahp-socket-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const urls = await Promise.all(["plain", "with space"].map((file) => forward(join(folder, file), server.url)));

  const bun = [installed(`${name}/bin/bun.exe`), "--no-install", "local-socket.mjs", ...urls];
  const output = await fullProject().run("unshare", ["--map-root-user", "--net", ...bun]);
  expect(output.trim().split("\n")).toEqual(["connected", withSpace]);
});
