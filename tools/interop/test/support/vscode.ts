import { mkdtemp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createSession, ROOT_URI, unwrap } from "@ahp/client";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { MODEL_ID, startVsCodeHost } from "../../src/index.js";
import { connectViaRelay, PATIENCE_MS } from "./client.js";
import { expectFresh } from "./fresh-snapshot.js";

/** Runs one real host for the calling file. The result has the host's members once the tests have begun. */
export function useVsCode(options = {}) {
  const vscode = {};
  beforeAll(async () => Object.assign(vscode, await startVsCodeHost(options)));
  afterAll(() => vscode.stop?.());
  return vscode;
}

export async function newFolder(vscode) {
  const path = await mkdtemp(join(vscode.folder, "test-"));
  return { path, uri: pathToFileURL(path).href };
}

/** A new client with a new session in a new folder. */
export async function newSession(vscode, { connection = {}, ...options } = {}) {
  const { host, replies, relay } = await connectViaRelay(vscode, connection);
  const folder = await newFolder(vscode);
  const session = unwrap(await createSession(host, { workingDirectories: [folder.uri], ...options }));
  const root = host.channel("root", ROOT_URI);
  return {
    host,
    replies,
    relay,
    folder,
    session,
    chat: session.chat,
    send: (prompt, more = {}) => session.chat.send(prompt, { model: MODEL_ID, ...more }),
    async expectAllFresh() {
      for (const channel of [session.chat.channel, session.channel, root]) await expectFresh(vscode.url, host, channel);
    },
  };
}

/** Starts a `COUNT` turn, and resolves once some of its text is here. The rest waits for `finish`. */
export async function startCounting(vscode, send) {
  const finish = vscode.model.holdCounting();
  onTestFinished(finish);
  const turn = send("COUNT");
  for await (const _ of turn.text()) break;
  return { turn, finish };
}

/**
 * VS Code saves a prompt or a reply some time after it has sent it, and nothing on the wire says when. A test that
 * needs a message to survive a restart waits here until it is in the history of the session that works in `folder`.
 */
export async function untilSaved(vscode, folder, message) {
  const sessions = join(vscode.home, ".copilot/session-state");
  const read = (id) => readFile(join(sessions, id, "events.jsonl"), "utf8").catch(() => "");
  const isSaved = async () => {
    const histories = await Promise.all((await readdir(sessions)).map(read));
    return histories.some((history) => history.includes(folder.path) && history.includes(`"content":"${message}"`));
  };
  await expect.poll(isSaved, { timeout: PATIENCE_MS }).toBe(true);
}

/** The prompt that makes the mock model call a tool. */
export const call = (tool, input) => `CALL ${tool} ${JSON.stringify(input)}`;
