import { cpSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { connect, createSession, openSession, unwrap } from "@ahp/client";
import { createHost } from "@ahp/host";
import { sqliteStore } from "@ahp/store-sqlite";
import { webSocket } from "@ahp/transport-ws";
import { expect, test } from "vitest";
import { newPath } from "../../../packages/store-sqlite/test/support/files.js";
import { compile, start } from "../../../packages/store-sqlite/test/support/programs.js";
import { sql } from "../../../packages/store-sqlite/test/support/sql.js";

// This test is in this lane because it needs a namespace, in which it mounts a small disk of its own.
const ON_SMALL_DISK = ["--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"'];
const token = "a-token-for-this-test";

const program = await compile("echo-host.ts");

test("on a full disk the host refuses a prompt, and carries on once there is room", async () => {
  const path = newPath();
  const served = start("unshare", ...ON_SMALL_DISK, dirname(path), process.execPath, program);
  const { url } = await served.ask({ path, token });
  const disk = `/proc/${served.pid}/root${dirname(path)}`;
  await using client = connect({ transport: webSocket(url, { token }) });
  const session = unwrap(await createSession(client));
  unwrap(await session.chat.send("before").wait());

  expect(() => writeFileSync(join(disk, "ballast"), Buffer.alloc(2 ** 21))).toThrow("ENOSPC");
  const refused = await session.chat.send("refused").wait();
  expect(refused).toMatchObject({ ok: false, problem: { detail: expect.stringContaining("store is full") } });
  expect(refused.problem.detail).not.toContain(path);
  rmSync(join(disk, "ballast"));
  unwrap(await session.chat.send("after").wait());

  // The disk ends with its process, so what a crash would leave is copied off it.
  const copy = newPath();
  cpSync(disk, dirname(copy), { recursive: true });
  expect(sql(copy, "PRAGMA file.integrity_check")).toEqual([{ integrity_check: "ok" }]);
  await using restarted = createHost({ agents: [{ provider: "echo", run() {} }], store: sqliteStore(copy) });
  await using reader = connect({ transport: restarted.transport });
  const { turns } = unwrap(await openSession(reader, session.uri)).chat.getSnapshot().state;
  expect(turns.map(({ message, state }) => [message.text, state])).toEqual([
    ["before", "complete"],
    ["after", "complete"],
  ]);
});
