import { createHash, randomUUID } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readBytes, readText, unwrap, writeBytes } from "@ahp/client";
import { discoverHosts, localHost } from "@ahp/transport-ws/discovery";
import { expect, test } from "vitest";
import { connectTo, until } from "./support/client.js";
import { newFolder, useVsCode } from "./support/vscode.js";

const vscode = useVsCode({ token: "first-token" });
const userDataDir = () => join(vscode.home, "desktop-data");

/** VS Code's server lists itself nowhere, so this writes the entry that the desktop app would. */
async function listHost({ socket, token }) {
  const entry = {
    schemaVersion: 2,
    type: "editor",
    pid: vscode.pid(),
    instanceId: randomUUID(),
    protocolVersion: "0.9.0",
    connectionToken: token,
    endpoint: { type: "socket", path: socket },
  };
  const name = createHash("sha256").update([entry.type, entry.pid, entry.instanceId].join("\0")).digest("hex");
  const folder = join(userDataDir(), "agent-host/local-endpoint/entries");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, `${name}.json`), JSON.stringify(entry), { mode: 0o600 });
}

test("the host is found, and followed across a restart with a new socket and token", async () => {
  const where = { userDataDir: userDataDir() };
  await listHost({ socket: vscode.socket, token: "first-token" });
  const [found, ...others] = await discoverHosts(where);
  expect({ pid: found.pid, others }).toEqual({ pid: vscode.pid(), others: [] });
  const clients = await Promise.all(
    [localHost(where), found.transport].map((transport) => connectTo(vscode.url, { transport })),
  );
  const file = `${(await newFolder(vscode)).uri}/large`;
  const bytes = Uint8Array.from({ length: 5_000_000 }, (_, index) => 97 + (index % 26));
  unwrap(await writeBytes(clients[0].host, file, bytes));

  // A crash leaves the old entry behind.
  const moved = { socket: join(dirname(vscode.socket), "moved.sock"), token: "second-token" };
  await vscode.restart(moved);
  expect(await discoverHosts(where)).toEqual([]);
  await listHost(moved);
  for (const { host } of clients) {
    await until(host.state, ({ status, generation }) => status === "connected" && generation > 1);
    expect(unwrap(await readText(host, file, { position: 27, length: 3 }))).toBe("bcd");
  }
  expect(Buffer.compare(unwrap(await readBytes(clients[1].host, file)), bytes)).toBe(0);
  expect(await discoverHosts(where)).toMatchObject([{ pid: vscode.pid() }]);
});
