import { createTerminal, openTerminal, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { connectTo, connectViaRelay, joined, untilStatus } from "./support/client.js";
import { expectFresh } from "./support/fresh-snapshot.js";
import { newFolder, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();
const gone = { status: "ended", problem: { code: "NotFound" } };

async function newTerminal() {
  const client = await connectViaRelay(vscode);
  const folder = await newFolder(vscode);
  return { ...client, folder, terminal: unwrap(await createTerminal(client.host, { cwd: folder.uri })) };
}

test("each command gives its output and exit code", async () => {
  const { host, folder, terminal } = await newTerminal();
  const first = unwrap(await terminal.run("pwd"));
  expect([first.output.trim(), first.exitCode]).toEqual([folder.path, 0]);
  const second = unwrap(await terminal.run("echo $((6 * 7)); (exit 3)"));
  expect([second.output.trim(), second.exitCode]).toEqual(["42", 3]);
  await expectFresh(vscode.url, host, host.channel("terminal", terminal.uri));
});

test("the output stream goes on through a cut, and finishes when the shell exits", async () => {
  const { host, relay, terminal } = await newTerminal();
  const output = joined(terminal.output());
  const other = unwrap(await openTerminal((await connectTo(vscode.url)).host, terminal.uri));

  relay.block();
  await untilStatus(host.state, "reconnecting");
  unwrap(await other.run("echo $((6 * 7))nd"));
  relay.restore();
  unwrap(await terminal.write("exit 5\r"));
  expect(unwrap(await terminal.waitForExit())).toEqual({ exitCode: 5 });
  expect((await output).match(/42nd/g)).toHaveLength(1);
});

test("a terminal that another client disposes of ends", async () => {
  const { terminal } = await newTerminal();
  const { host: other } = await connectTo(vscode.url);
  unwrap(await other.request("disposeTerminal", { channel: terminal.uri }));
  expect(await untilStatus(terminal, "ended")).toMatchObject(gone);
});

test("a terminal that is lost in a restart ends", async () => {
  const { terminal } = await newTerminal();
  await vscode.restart();
  expect(await untilStatus(terminal, "ended")).toMatchObject(gone);
});
