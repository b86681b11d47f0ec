// @vitest-environment jsdom
import { connect, createSession, unwrap } from "@ahp/client";
import { TestHost } from "@ahp/testing";
import { useChat } from "@ai-sdk/react";
import { act, renderHook } from "@testing-library/react";
import { DefaultChatTransport } from "ai";
import { expect, onTestFinished, test } from "vitest";
import { respond } from "../ai-sdk-route.js";

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

async function setUp(steps, { handlers, habits } = {}) {
  const testHost = new TestHost({ script: () => steps, habits });
  const host = connect({ transport: testHost.transport });
  onTestFinished(() => host.close().then(() => testHost.close()));
  const { chat } = unwrap(await createSession(host));
  const fetch = (url, init) => respond(new Request(url, init), chat, handlers);
  const transport = new DefaultChatTransport({ api: "http://app.invalid/chat", fetch });
  const { result: page, unmount } = renderHook(() => useChat({ transport }), { reactStrictMode: true });
  onTestFinished(unmount);
  return { page, chat, turns: () => testHost.stateOf(chat.uri).turns };
}

test.each(["spec", "vscode"])("reasoning, text and tool calls arrive in order, with %s habits", async (habits) => {
  const steps = [
    { kind: "reasoning", text: "Look first." },
    { kind: "text", text: "Let me see." },
    { kind: "tool", name: "read", input: { path: "a.txt" }, result: "one" },
    { kind: "tool", name: "bash", input: "npm test", result: "It broke.", success: false },
    { kind: "tool", name: "deploy", confirm: true },
    { kind: "question" },
    { kind: "text", text: "All done." },
  ];
  const { page, turns } = await setUp(steps, { habits });
  await act(() => page.current.sendMessage({ text: "First" }));
  await act(() => page.current.sendMessage({ text: "Second" }));
  expect({ status: page.current.status, error: page.current.error }).toEqual({ status: "ready", error: undefined });
  expect(turns().map(({ message }) => message.text)).toEqual(["First", "Second"]);
  expect(page.current.messages.at(-1).parts).toMatchObject([
    { type: "reasoning", text: "Look first.", state: "done" },
    { type: "text", text: "Let me see.", state: "done" },
    { type: "dynamic-tool", toolName: "read", state: "output-available", input: { path: "a.txt" }, output: "one" },
    { type: "dynamic-tool", toolName: "bash", state: "output-error", input: "npm test", errorText: "It broke." },
    { type: "dynamic-tool", toolName: "deploy", state: "output-denied" },
    { type: "text", text: "All done.", state: "done" },
  ]);
});

test("the server's handler can approve a call", async () => {
  const handlers = { onConfirm: (call) => call.approve() };
  const { page } = await setUp([{ kind: "tool", name: "deploy", confirm: true, result: "Live." }], { handlers });
  await act(() => page.current.sendMessage({ text: "Go" }));
  expect(page.current.messages.at(-1).parts).toMatchObject([{ state: "output-available", output: "Live." }]);
});

test("a failed turn is the page's error", async () => {
  const { page } = await setUp([{ kind: "fail", message: "Out of credit." }]);
  await act(() => page.current.sendMessage({ text: "Go" }));
  expect(page.current.error.message).toContain("Out of credit.");
});

test("stopping in the page cancels the turn", async () => {
  const { page, chat } = await setUp([{ kind: "text", text: "Working" }, { kind: "wait" }]);
  const started = chat.turns().next();
  const turn = await act(async () => {
    const sending = page.current.sendMessage({ text: "Go" });
    const { value } = await started;
    await page.current.stop();
    await sending;
    return value;
  });
  expect(unwrap(await turn.wait()).status).toBe("cancelled");
});

test("a regeneration, a file and a body that is no chat are refused, and start no turn", async () => {
  const { page, chat, turns } = await setUp();
  await act(() => page.current.sendMessage({ text: "Go" }));
  await act(() => page.current.regenerate());
  expect(page.current.error.message).toContain("cannot be changed");
  await act(() =>
    page.current.sendMessage({ text: "See", files: [{ type: "file", mediaType: "text/plain", url: "data:,hi" }] }),
  );
  expect(page.current.error.message).toContain("only text");
  for (const body of ["{", "null", '{"messages":[]}', '{"messages":[{}]}']) {
    expect((await respond(new Request("http://app.invalid", { method: "POST", body }), chat)).status).toBe(400);
  }
  expect(turns()).toHaveLength(1);
});
