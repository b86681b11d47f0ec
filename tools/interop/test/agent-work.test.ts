import { execFileSync } from "node:child_process";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  createSession,
  followSubagent,
  JsonSerializer,
  listModels,
  openInbox,
  subagentOf,
  unwrap,
  waitFor,
} from "@ahp/client";
import { pluginFolder } from "@ahp/client/node";
import { expect, test, vi } from "vitest";
import { COUNTING, GREETING, MODEL_ID } from "../src/index.js";
import { connectTo, failure, joined, untilStatus } from "./support/client.js";
import { call, newFolder, newSession, startCounting, untilSaved, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

const MAKE_FILE = call("bash", { command: "touch made.txt", description: "Create a file" });
const delegate = (prompt) =>
  call("task", { name: "helper", description: "Delegate", agent_type: "general-purpose", mode: "sync", prompt });
const approve = (confirmation) => confirmation.approve();
const stock = (run, more = {}) => ({
  stock: { description: "Counts crates.", inputSchema: { type: "object" }, run, ...more },
});

function deferred() {
  const made = {};
  made.promise = new Promise((resolve) => Object.assign(made, { resolve }));
  return made;
}

test("listModels waits for the models that come after the token", async () => {
  const { host } = await connectTo(vscode.url);
  expect(unwrap(await listModels(host)).map(({ id }) => id)).toContain(MODEL_ID);
});

test("a subagent's approval pauses its parent's turn, and its own reply can be followed", async () => {
  const { send, session, chat, folder } = await newSession(vscode);
  const turn = send(delegate(MAKE_FILE));
  const { status, pending, toolCalls } = unwrap(await turn.wait());
  expect({ status, pending }).toMatchObject({
    status: "paused",
    pending: [{ toolCall: { toolName: "bash" }, session: session.uri, chat: subagentOf(toolCalls[0]) }],
  });
  expect(pending[0].chat).not.toBe(chat.uri);

  using helper = unwrap(await followSubagent(session, toolCalls[0]));
  unwrap(await pending[0].approve());
  expect(await joined(helper.text())).toContain("Result:");
  expect(unwrap(await turn.wait()).status).toBe("completed");
  expect(await readdir(folder.path)).toEqual(["made.txt"]);
});

test("the approval of a subagent's subagent reaches the first turn's handler", async () => {
  const { send, folder } = await newSession(vscode);
  const onConfirm = vi.fn(approve);
  expect(unwrap(await send(delegate(delegate(MAKE_FILE)), { onConfirm }).wait()).status).toBe("completed");
  expect(onConfirm.mock.calls).toMatchObject([[{ toolCall: { toolName: "bash" } }]]);
  expect(await readdir(folder.path)).toEqual(["made.txt"]);
});

test("another client's inbox finds a subagent's approval, and lets go of the session once it is answered", async () => {
  const { send, session } = await newSession(vscode);
  const turn = send(delegate(MAKE_FILE));
  const [asked] = unwrap(await turn.wait()).pending;
  const { host } = await connectTo(vscode.url);
  using inbox = openInbox(host);
  const [input] = unwrap(await waitFor(inbox, (inputs) => inputs.length, { timeoutMs: 60_000 }));
  expect(input).toMatchObject({ id: asked.id, session: session.uri, chat: asked.chat });

  unwrap(await input.approve());
  await expect.poll(() => asked.signal.aborted, { timeout: 60_000 }).toBe(true);
  expect(unwrap(await turn.wait()).status).toBe("completed");
  await expect.poll(() => host.subscriptions, { timeout: 60_000 }).toEqual(["ahp-root://"]);
});

test.each([[{ structuredContent: { crates: 4711 } }], [{ success: true, crates: 4711 }]])(
  "the model reads %j from a client tool",
  async (output) => {
    const { send } = await newSession(vscode, { tools: stock(() => output) });
    expect(unwrap(await send(call("stock", {}), { onConfirm: approve }).wait()).text).toContain("4711");
  },
);

test("a result with isError is a failed call", async () => {
  const content = [{ type: "text", text: "The store is shut." }];
  const { send } = await newSession(vscode, { tools: stock(() => ({ content, isError: true })) });
  expect(unwrap(await send(call("stock", {}), { onConfirm: approve }).wait())).toMatchObject({
    text: expect.stringContaining("The store is shut."),
    toolCalls: [{ success: false }],
  });
});

test.each([
  ["the agent", call("stock", {})],
  ["a subagent", delegate(call("stock", {}))],
])("a tool with autoApprove runs unasked when %s calls it", async (_, prompt) => {
  const run = vi.fn(() => "4711");
  const { send } = await newSession(vscode, { tools: stock(run, { autoApprove: true }) });
  expect(unwrap(await send(prompt).wait())).toMatchObject({
    status: "completed",
    text: expect.stringContaining("4711"),
  });
  expect(run).toHaveBeenCalledTimes(1);
});

test("a tool's call is completed under the new client id that follows an unanswered handshake", async () => {
  const [running, finished, swallowed] = [deferred(), deferred(), deferred()];
  const run = vi.fn(() => {
    running.resolve();
    return finished.promise;
  });
  const serializer = new JsonSerializer();
  const encode = serializer.encode;
  let swallows = true;
  // In place of the first reconnect goes a harmless notification, so that handshake is never answered.
  serializer.encode = (message) => {
    if (message.method !== "reconnect" || !swallows) return encode(message);
    swallows = false;
    swallowed.resolve();
    return encode({ jsonrpc: "2.0", method: "unsubscribe", params: { channel: "nothing:/" } });
  };
  const { host, session, send } = await newSession(vscode, {
    connection: { serializer },
    tools: stock(run, { autoApprove: true }),
  });
  const oldId = host.clientId;
  const turn = send(call("stock", {}));
  await running.promise;
  void host.reconnect();
  await swallowed.promise;
  unwrap(await host.reconnect());
  expect(host.clientId).not.toBe(oldId);

  finished.resolve("4711");
  expect(unwrap(await turn.wait()).text).toContain("4711");
  unwrap(
    await waitFor(session, ({ activeClients }) => `${activeClients.map(({ clientId }) => clientId)}` === host.clientId),
  );
  expect(unwrap(await send(call("stock", {})).wait()).text).toContain("4711");
  expect(run).toHaveBeenCalledTimes(2);
});

test("a plugin stays beside the tools after a reconnect", async () => {
  const { path } = await newFolder(vscode);
  await mkdir(join(path, ".plugin"));
  await mkdir(join(path, "skills/haiku"), { recursive: true });
  await writeFile(join(path, ".plugin/plugin.json"), '{"name":"poems","version":"1.0.0"}');
  await writeFile(
    join(path, "skills/haiku/SKILL.md"),
    "---\nname: haiku\ndescription: Writes one.\n---\nCount syllables.",
  );
  const plugin = unwrap(await pluginFolder(path));
  const { host, session } = await newSession(vscode, { tools: stock(() => "1"), plugins: [plugin] });
  const { uri } = plugin.customization;
  unwrap(await waitFor(session, (state) => state.customizations?.some((item) => item.uri === uri && item.children)));

  unwrap(await host.reconnect());
  unwrap(await session.rename("After the offer"));
  expect(unwrap(await session.channel.refresh())).toMatchObject({
    activeClients: [{ tools: [{ name: "stock" }], customizations: [{ uri }] }],
    customizations: expect.arrayContaining([expect.objectContaining({ uri })]),
  });
});

test("text on both sides of a tool call is kept apart, and the usage covers both model calls", async () => {
  const { send } = await newSession(vscode);
  const one = unwrap(await send("Hello").wait()).usage;
  const turn = send(`SAY "Let me do that." ${MAKE_FILE}`, { onConfirm: approve });
  const { text, usage } = unwrap(await turn.wait());
  expect(text).toMatch(/^Let me do that\.\n\nResult:/);
  expect(await joined(turn.text())).toBe(text);
  expect(usage).toMatchObject({ inputTokens: 2 * one.inputTokens, outputTokens: 2 * one.outputTokens });
});

test("a chat is made with a title", async () => {
  const { session, send } = await newSession(vscode);
  unwrap(await send("Hello").wait());
  const { uri } = unwrap(await session.createChat({ title: "Plans" }));
  expect(unwrap(await session.channel.refresh()).chats).toContainEqual(
    expect.objectContaining({ resource: uri, title: "Plans" }),
  );
});

test("a misspelt isolation is refused with its choices, and makes no worktree", async () => {
  const { host } = await connectTo(vscode.url);
  const folder = await newFolder(vscode);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: folder.path });
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "First");
  const create = (config) => createSession(host, { workingDirectories: [folder.uri], config });
  expect(await create({ isolation: "foldr" })).toMatchObject(
    failure("ValidationFailed", { detail: expect.stringContaining('"folder", "worktree"') }),
  );
  expect(await create({ isolaton: "folder" })).toMatchObject(failure("ValidationFailed"));
  unwrap(await create({ isolation: "folder" }));
});

test("a turn that completes while we are offline has an unknown outcome once a restart has renamed it", async () => {
  const { send, relay, host, folder, chat } = await newSession(vscode);
  unwrap(await send("Hello").wait());
  await untilSaved(vscode, folder, GREETING);
  const { turn, finish } = await startCounting(vscode, send);
  relay.block();
  await untilStatus(host.state, "reconnecting");
  finish();
  await untilSaved(vscode, folder, COUNTING);
  await vscode.restart();
  relay.restore();
  expect(await turn.wait()).toMatchObject(failure("OutcomeUnknown", { sent: true }));
  expect(chat.getSnapshot().state.turns.at(-1)).toMatchObject({ state: "complete", message: { text: "COUNT" } });
});
