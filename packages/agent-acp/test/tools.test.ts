import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { previewToolCall, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { never, stage, until } from "./support/stage.js";

const announce = (fields) => ({ sessionUpdate: "tool_call", toolCallId: "1", title: "Tidy up", ...fields });
const patch = (fields) => ({ sessionUpdate: "tool_call_update", toolCallId: "1", ...fields });
const saying = (text) => [{ type: "content", content: { type: "text", text } }];
const option = (kind) => ({ optionId: `id-${kind}`, name: kind, kind });
const options = ["allow_always", "reject_always", "allow_once", "reject_once"].map(option);
const ask = (peer, fields = {}) =>
  peer.request("session/request_permission", { toolCall: { toolCallId: "1", ...fields }, options });
const selected = (kind) => ({ outcome: { outcome: "selected", optionId: `id-${kind}` } });
const activeCall = ({ activeTurn }) => activeTurn?.responseParts[0]?.toolCall;

test("patches add up to one call, and a null leaves a field as it was", async () => {
  const { say } = await stage({
    prompt: (peer) =>
      peer.update(
        announce({ kind: "execute", rawInput: {} }),
        patch({ rawInput: { command: "make clean" }, status: "in_progress" }),
        patch({ content: saying("Cleaned."), title: null, rawInput: null }),
        patch({ status: "completed" }),
        announce({ toolCallId: "2", status: "failed", rawOutput: { error: "No such file" } }),
      ),
  });
  expect((await say()).toolCalls).toMatchObject([
    {
      toolName: "execute",
      displayName: "Run",
      invocationMessage: "Tidy up: make clean",
      toolInput: '{"command":"make clean"}',
      confirmed: "not-needed",
      success: true,
      content: [{ text: "Cleaned." }],
    },
    { success: false, error: { message: expect.stringContaining("No such file") } },
  ]);
});

test("the late end of an earlier turn's call is dropped, but an id that is announced again is a new call", async () => {
  const updates = [
    [announce()],
    [patch({ title: "Late", status: "failed" })],
    [1, 2].map(() => announce({ status: "completed" })),
  ];
  const { say } = await stage({ prompt: (peer) => peer.update(...updates.shift()) });
  const turns = [await say(), await say(), await say()];
  expect(turns.map(({ toolCalls }) => toolCalls.length)).toEqual([1, 0, 2]);
});

test("allow once comes first, and an answer that names no option grants or refuses once", async () => {
  const answers = [];
  const { say } = await stage({
    async prompt(peer) {
      peer.update(announce({ status: "in_progress" }));
      answers.push(await ask(peer, { rawInput: { command: ["rm", "x"] } }));
      peer.update(patch({ status: "in_progress" }), patch({ status: "completed" }));
    },
  });
  const asked = [];
  await say("1", { onConfirm: (request) => asked.push(request.toolCall) && request.approve() });
  await say("2", { onConfirm: (request) => request.approve({ optionId: "id-allow_always" }) });
  const { toolCalls } = await say("3", { onConfirm: (request) => request.deny() });
  expect(asked[0].invocationMessage).toBe("Tidy up: rm x");
  expect(asked[0].options.map(({ label, kind }) => `${label} ${kind}`)).toEqual([
    "allow_once approve",
    "allow_always approve",
    "reject_once deny",
    "reject_always deny",
  ]);
  expect(answers).toEqual(["allow_once", "allow_always", "reject_once"].map(selected));
  expect(toolCalls).toMatchObject([{ status: "cancelled", reason: "denied" }]);
});

test("a cancel answers the open request, and a request that is withdrawn ends its call", async () => {
  const { chat, next } = await stage({ prompt: never });
  const turn = chat.send("Go");
  const peer = await next("session/prompt");
  const isAsking = (state) => state.activeTurn?.responseParts.at(-1)?.toolCall.status === "pending-confirmation";

  const withdrawn = ask(peer, { title: "Never announced" });
  await until(chat, isAsking);
  peer.notify("$/cancel_request", { requestId: 0 });
  expect(await withdrawn).toEqual({ outcome: { outcome: "cancelled" } });
  await until(chat, (state) => activeCall(state).success === false);

  const abandoned = ask(peer, { toolCallId: "2" });
  await until(chat, isAsking);
  unwrap(await turn.cancel());
  expect(await abandoned).toEqual({ outcome: { outcome: "cancelled" } });
});

test("diffs are previewed and kept in the result, and an empty old text is a new file unless one is there", async () => {
  const diff = (path, oldText) => ({ type: "diff", path, oldText, newText: "new" });
  const { say, client, folder } = await stage({
    async prompt(peer) {
      await ask(peer, {
        title: "Edit",
        content: [diff("a", null), diff("b", ""), diff("empty", ""), diff("c", "old")],
      });
      peer.update(patch({ status: "completed", content: saying("Written.") }));
    },
  });
  writeFileSync(join(folder, "empty"), "");
  let preview = {};
  const { toolCalls } = await say("Go", {
    async onConfirm(request) {
      preview = unwrap(await previewToolCall(client, request.toolCall));
      await request.approve();
    },
  });
  const change = (name, before) => ({ uri: pathToFileURL(join(folder, name)).href, before, after: "new" });
  expect(preview.edits).toEqual([change("a"), change("b"), change("empty", ""), change("c", "old")]);
  expect(toolCalls[0].content.map(({ type }) => type)).toEqual(["text", ...Array(4).fill("fileEdit")]);
});

test("Codex's output is joined from its pieces, and shown while the command runs", async () => {
  const piece = (data, more) => patch({ _meta: { terminal_output_delta: { data } }, ...more });
  const { chat, next, clock } = await stage({ handshake: { agentInfo: { name: "codex-acp" } }, prompt: never });
  chat.send("Go");
  const peer = await next("session/prompt");
  const shown = (text) => until(chat, (state) => activeCall(state)?.content?.[0].text === text);

  peer.update(announce({ status: "in_progress", content: [{ type: "terminal", terminalId: "1" }] }), piece("one "));
  await shown("one ");
  peer.update(piece("two "));
  await clock.advance(1000);
  await shown("one two ");
  peer.update(piece("three", { status: "completed" }));
  expect(activeCall(await shown("one two three")).success).toBe(true);
});

test("files and terminals, which were not offered, are refused without harm to the turn", async () => {
  const codes = [];
  const { say } = await stage({
    async prompt(peer) {
      codes.push((await peer.request("fs/write_text_file", { path: "/x", content: "" })).code);
      codes.push((await peer.request("terminal/create", { command: "true" })).code);
    },
  });
  expect({ status: (await say()).status, codes }).toEqual({ status: "completed", codes: [-32601, -32601] });
});

test("a form becomes questions, and their answers go back", async () => {
  const properties = {
    name: { type: "string", title: "Name" },
    drink: { type: "string", oneOf: [{ const: "t", title: "Tea" }] },
    cups: { type: "integer", minimum: 1 },
    hot: { type: "boolean" },
    extras: { type: "array", items: { type: "string", enum: ["milk", "sugar"] } },
  };
  const form = { mode: "form", message: "Your order?", requestedSchema: { properties, required: ["drink"] } };
  const answers = [];
  const { say } = await stage({
    prompt: async (peer) => void answers.push(await peer.request("elicitation/create", form)),
  });
  const content = { name: "Ada", drink: "t", cups: 2, hot: true, extras: ["milk"] };
  const asked = [];
  await say("1", { onQuestion: (question) => asked.push(question.request) && question.answer(content) });
  await say("2", { onQuestion: (question) => question.decline() });
  expect(asked[0].questions).toMatchObject([
    { kind: "text", message: "Name", required: false },
    { kind: "single-select", options: [{ id: "t", label: "Tea" }], required: true },
    { kind: "integer", min: 1 },
    { kind: "boolean" },
    { kind: "multi-select", options: [{ id: "milk" }, { id: "sugar" }] },
  ]);
  expect(answers).toEqual([{ action: "accept", content }, { action: "decline" }]);
});

test("only a web page is passed on as a question's URL", async () => {
  const answers = [];
  const { say, notices } = await stage({
    async prompt(peer) {
      for (const url of ["https://example.com/", "command:workbench.action.quit"]) {
        answers.push(
          await peer.request("elicitation/create", { mode: "url", elicitationId: "1", message: "Open", url }),
        );
      }
    },
  });
  const urls = [];
  await say("Go", { onQuestion: (question) => urls.push(question.request.url) && question.answer({}) });
  expect({ urls, answers }).toEqual({
    urls: ["https://example.com/"],
    answers: [{ action: "accept" }, { action: "decline" }],
  });
  expect(notices()).toEqual([expect.stringContaining("declined")]);
});

test("two requests that share a call's id need an answer each", async () => {
  const answers = [];
  const { chat, next } = await stage({
    async prompt(peer) {
      const asked = ["ls", "rm -r ."].map((command) => {
        peer.update(announce({ rawInput: { command } }));
        return ask(peer, { rawInput: { command } });
      });
      answers.push(await asked[0]);
      peer.update(patch({ status: "completed" }), { sessionUpdate: "notice", severity: "info", title: "Listed" });
      answers.push(await asked[1]);
    },
  });
  const turn = chat.send("Go");
  await next("session/prompt");
  const asking = ({ activeTurn }) => activeTurn?.responseParts.filter((part) => part.toolCall?.options) ?? [];
  await until(chat, (state) => asking(state).length === 2);
  const [first, second] = unwrap(await turn.wait()).pending;
  unwrap(await first.approve());
  await until(chat, (state) => activeCall(state).status === "completed");
  unwrap(await second.deny());
  expect(unwrap(await turn.wait()).toolCalls).toMatchObject([
    { pastTenseMessage: "Tidy up: ls", success: true },
    { invocationMessage: "Tidy up: rm -r .", reason: "denied" },
  ]);
  expect(answers).toEqual(["allow_once", "reject_once"].map(selected));
});

test("a call that asks again is a new call, which a late answer to its first request can't approve", async () => {
  const { say } = await stage({
    async prompt(peer) {
      peer.update(announce({ rawInput: { command: "make" } }));
      await ask(peer);
      await ask(peer, { title: "Leave the sandbox" });
      peer.update(patch({ status: "completed" }));
    },
  });
  const { toolCalls } = await say("Go", { onConfirm: (request) => request.approve() });
  expect(toolCalls).toMatchObject([
    { invocationMessage: "Tidy up: make", success: true },
    { invocationMessage: "Leave the sandbox: make", success: true },
  ]);
});

test("an answer that names no option never sets a lasting rule", async () => {
  const answers = [];
  const lasting = { toolCall: { toolCallId: "1" }, options: ["allow_always", "reject_always"].map(option) };
  const { say } = await stage({
    prompt: async (peer) => void answers.push(await peer.request("session/request_permission", lasting)),
  });
  const { toolCalls } = await say("1", { onConfirm: (request) => request.approve() });
  await say("2", { onConfirm: (request) => request.deny() });
  await say("3", { onConfirm: (request) => request.approve({ optionId: "id-allow_always" }) });
  const cancelled = { outcome: { outcome: "cancelled" } };
  expect(answers).toEqual([cancelled, cancelled, selected("allow_always")]);
  expect(toolCalls).toMatchObject([{ success: false, error: { message: expect.stringContaining("just once") } }]);
});

test.each(["Copilot", "claude-agent-acp"])(
  "a command that %s runs unasked is shown and timed as running",
  async (name) => {
    const handshake = { agentInfo: { name } };
    const { chat, next, clock } = await stage({
      handshake,
      prompt: never,
      silenceTimeoutMs: 2000,
      toolTimeoutMs: 9000,
    });
    const statuses = ({ activeTurn }) => activeTurn?.responseParts.map(({ toolCall }) => toolCall.status) ?? [];
    const command = (toolCallId) => announce({ toolCallId, status: "pending", rawInput: { command: "make" } });
    const turn = chat.send("Go");
    const peer = await next("session/prompt");
    peer.update(command("1"), patch({ content: saying("Compiling") }), command("2"));
    await until(chat, (state) => statuses(state).length === 2);
    await clock.advance(5000);
    const state = await until(chat, (state) => activeCall(state)?.content?.[0]?.text === "Compiling");
    expect(statuses(state)).toEqual(["running", "streaming"]);

    peer.update(patch({ status: "completed" }));
    await until(chat, (state) => activeCall(state).status === "completed");
    await clock.advance(9000);
    expect((await turn.wait()).problem.detail).toMatch(/sent nothing for 9 s.*--tool-timeout/);
  },
);
