import { openSession, providerStatus, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { COUNTING, GREETING, MODEL_ID } from "../src/index.js";
import { connectTo, failure, joined, until } from "./support/client.js";
import { expectFresh } from "./support/fresh-snapshot.js";
import { newSession, startCounting, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

test("a model turn streams, and reduces to what a fresh snapshot holds", async () => {
  const { host, chat, send, expectAllFresh } = await newSession(vscode);
  const actions = [];
  chat.channel.onEvent(({ envelope }) => actions.push(envelope?.action.type));

  const turn = send("Hello");
  expect(await joined(turn.text())).toBe(GREETING);
  expect(unwrap(await turn.wait())).toMatchObject({
    status: "completed",
    text: GREETING,
    reasoning: "A greeting will do.",
    usage: { inputTokens: 12, outputTokens: 8 },
  });
  expect(actions).toContain("chat/delta");
  expect(chat.getSnapshot().state.turns).toHaveLength(1);
  expect((await providerStatus(host, "copilotcli")).status).toBe("available");
  await expectAllFresh();
});

test("a cancelled turn keeps the text so far, and the chat takes another", async () => {
  const { send, expectAllFresh } = await newSession(vscode);
  const { turn } = await startCounting(vscode, send);

  unwrap(await turn.cancel());
  const { status, text } = unwrap(await turn.wait());
  expect(status).toBe("cancelled");
  expect(text).toMatch(/^1/);
  expect(COUNTING.startsWith(`${text} `)).toBe(true);
  expect(unwrap(await send("Hello").wait()).text).toBe(GREETING);
  await expectAllFresh();
});

test("a message to a busy chat is queued, and each turn gets its own reply", async () => {
  const { chat, send, expectAllFresh } = await newSession(vscode);
  const { turn, finish } = await startCounting(vscode, send);

  const queued = send("Hello");
  await until(chat.channel.confirmed, ({ state }) => state.queuedMessages?.length === 1);
  finish();
  expect(unwrap(await turn.wait()).text).toBe(COUNTING);
  expect(unwrap(await queued.wait()).text).toBe(GREETING);
  await expectAllFresh();
});

test("a failed turn can be resumed", async () => {
  const { chat, send, expectAllFresh } = await newSession(vscode);
  const turn = send("FAIL");
  expect(await turn.wait()).toMatchObject(failure("TurnFailed", { resumable: true }));

  vscode.model.recover();
  expect(unwrap(await turn.resume().wait())).toMatchObject({ status: "completed", text: GREETING });
  expect(chat.getSnapshot().state.turns).toHaveLength(1);
  await expectAllFresh();
});

test("a second chat has turns of its own", async () => {
  const { host, session, chat, send, expectAllFresh } = await newSession(vscode);
  unwrap(await send("First").wait());

  const second = unwrap(await session.createChat());
  expect(unwrap(await second.send("Second", { model: MODEL_ID }).wait()).text).toBe(GREETING);
  const prompts = (handle) => handle.getSnapshot().state.turns.map(({ message }) => message.text);
  expect([prompts(chat), prompts(second)]).toEqual([["First"], ["Second"]]);
  await expectFresh(vscode.url, host, second.channel);
  await expectAllFresh();
});

test("a client that joins halfway through a turn reads the whole reply", async () => {
  const { session, send } = await newSession(vscode);
  const { finish } = await startCounting(vscode, send);
  const { host } = await connectTo(vscode.url);
  const followed = unwrap(await openSession(host, session.uri)).chat.follow();
  finish();
  expect(await joined(followed.text())).toBe(COUNTING);
});
