import { readdir, readlink } from "node:fs/promises";
import { createTerminal, openTerminal, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { connectTo, connectViaRelay, joined, PATIENCE_MS, untilStatus } from "./support/client.js";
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

test.each([
  ["echo one", "echo one two; (exit 7)"],
  ["echo one two; (exit 1)", "echo one two; (exit 7)"],
])("after %j has timed out on a slow link, %j gives its own result", async (first, second) => {
  const { relay, terminal } = await newTerminal();
  unwrap(await terminal.run("true"));
  relay.delay(200);
  expect(await terminal.run(first, { timeoutMs: 50 })).toMatchObject({ problem: { code: "Timeout" } });
  const { output, exitCode } = unwrap(await terminal.run(second));
  expect({ output: output.trim(), exitCode }).toEqual({ output: "one two", exitCode: 7 });
});

/** How many of this machine's processes work in `path`. */
async function processesIn(path) {
  const pids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
  const folders = await Promise.all(pids.map((pid) => readlink(`/proc/${pid}/cwd`).catch(() => "")));
  return folders.filter((folder) => folder === path).length;
}

test.each([{}, { uri: "my-terminal:/aborted" }])(
  "a creation with %j that is aborted at once leaves no shell",
  async (options) => {
    const { host } = await connectTo(vscode.url);
    const folder = await newFolder(vscode);
    const listed = () => host.root.getSnapshot().state.terminals?.map(({ resource }) => resource) ?? [];
    const before = listed();
    const abort = new AbortController();
    const created = createTerminal(host, { ...options, cwd: folder.uri, signal: abort.signal });
    abort.abort();
    expect(await created).toMatchObject({ problem: { code: "Cancelled" } });

    // Once a later shell has run a command, the first has had time to start. It also shows that a shell can be seen.
    const later = await newFolder(vscode);
    const control = unwrap(await createTerminal(host, { cwd: later.uri }));
    unwrap(await control.run("true"));
    expect(await processesIn(later.path)).toBeGreaterThan(0);
    unwrap(await control.delete());
    const left = async () => ({ terminals: listed(), processes: await processesIn(folder.path) });
    await expect.poll(left, { timeout: PATIENCE_MS }).toEqual({ terminals: before, processes: 0 });
  },
);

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
