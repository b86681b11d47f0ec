import { createSession, unwrap } from "@ahp/client";
import { MultiHostClient } from "@ahp/multihost";
import { TestHost } from "@ahp/testing";
import { webSocket } from "@ahp/transport-ws";
import { expect, onTestFinished, test } from "vitest";
import { GREETING, MODEL_ID, startRelay } from "../src/index.js";
import { strictOptions, until } from "./support/client.js";
import { newFolder, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

test("one client holds VS Code and a TestHost, and an outage of one leaves the other alone", async () => {
  const testHost = new TestHost();
  const relay = await startRelay(vscode.socket);
  onTestFinished(() => Promise.all([testHost.close(), relay.close()]));
  await using hosts = new MultiHostClient(strictOptions().options);
  const real = unwrap(await hosts.addHost({ id: "real", transport: webSocket(relay.url), auth: () => "any-token" }));
  const fake = unwrap(await hosts.addHost({ id: "fake", transport: testHost.transport }));

  const onReal = unwrap(await createSession(real, { workingDirectories: [(await newFolder(vscode)).uri] }));
  const onFake = unwrap(await createSession(fake, { uri: onReal.uri }));
  expect(unwrap(await onReal.chat.send("Hello", { model: MODEL_ID }).wait()).text).toBe(GREETING);
  expect(unwrap(await onFake.chat.send("Hello").wait()).status).toBe("completed");

  const rows = (sessions) => sessions.map(({ hostId, stale, summary }) => [hostId, stale, summary.resource]).sort();
  const expectedRows = (isRealStale) => [
    ["fake", false, onReal.uri],
    ["real", isRealStale, onReal.uri],
  ];
  expect(rows(await until(hosts.sessions, ({ length }) => length === 2))).toEqual(expectedRows(false));
  expect(new Set(hosts.agents.getSnapshot().map(({ hostId }) => hostId))).toEqual(new Set(["real", "fake"]));

  relay.block();
  expect(rows(await until(hosts.sessions, (all) => all.some(({ stale }) => stale)))).toEqual(expectedRows(true));
  expect(unwrap(await onFake.chat.send("Still there?").wait()).status).toBe("completed");

  relay.restore();
  expect(rows(await until(hosts.sessions, (all) => all.every(({ stale }) => !stale)))).toEqual(expectedRows(false));
});
