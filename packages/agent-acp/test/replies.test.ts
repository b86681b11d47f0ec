import { pathToFileURL } from "node:url";
import { unwrap } from "@ahp/client";
import { expect, test, vi } from "vitest";
import { chunk, failure, refuse, stage, until } from "./support/stage.js";

const thought = (text) => chunk(text, { sessionUpdate: "agent_thought_chunk" });

test("a part ends when the kind or the message changes, and not on other updates", async () => {
  const complaints = vi.spyOn(console, "error");
  const { say, lastParts } = await stage({
    prompt(peer) {
      peer.update(thought("Hm"), thought("m."), chunk("One ", { messageId: "a" }));
      peer.update({ sessionUpdate: "usage_update", used: 5, size: 100 }, { sessionUpdate: "not_invented_yet" });
      peer.notify("_auth/status_update", {});
      peer.notify("session/update", { sessionId: "another", update: chunk("Not ours.") });
      peer.update(chunk("sentence é😀.", { messageId: "a" }), chunk("Another.", { messageId: "b" }));
    },
  });
  await say();
  expect(lastParts()).toMatchObject([
    { kind: "reasoning", content: "Hmm." },
    { kind: "markdown", content: "One sentence é😀." },
    { kind: "markdown", content: "\n\nAnother." },
  ]);
  expect(complaints).not.toHaveBeenCalled();
  complaints.mockRestore();
});

test("a long reply arrives whole and in order", async () => {
  const pieces = Array.from({ length: 500 }, (_, index) => `${index} ${"é".repeat(1000)}`);
  const { say } = await stage({ prompt: (peer) => peer.update(...pieces.map((piece) => chunk(piece))) });
  expect((await say()).text === pieces.join("")).toBe(true);
});

test("plans, notices and titles are shown, and a title may come after the turn", async () => {
  const plan = { sessionUpdate: "plan", entries: [{ content: "Read", priority: "high", status: "in_progress" }] };
  const notice = { sessionUpdate: "notice", severity: "warning", title: "Low quota", description: "5% left" };
  const { say, notices, peers, session } = await stage({ prompt: (peer) => peer.update(plan, plan, notice) });
  const { toolCalls } = await say();
  expect(toolCalls).toMatchObject([{ toolName: "plan", structuredContent: { steps: [{ status: "running" }] } }]);
  expect(notices()).toEqual(["Low quota\n5% left"]);
  expect((await say()).toolCalls).toEqual([]);
  peers[0].update({ sessionUpdate: "session_info_update", title: "Named later" });
  expect((await until(session, ({ title }) => title !== "Hello")).title).toBe("Named later");
});

test("an early end says why, and the agent's own cancel is a cancel", async () => {
  const { say, notices } = await stage({ prompt: (_, { prompt }) => ({ stopReason: prompt[0].text }) });
  for (const [reason, words] of Object.entries({
    max_tokens: "tokens",
    max_turn_requests: "calls",
    refusal: "refused",
  })) {
    expect((await say(reason)).status).toBe("completed");
    expect(notices()).toEqual([expect.stringContaining(words)]);
  }
  expect((await say("cancelled")).status).toBe("cancelled");
});

test.each([
  ["any agent", [10, 25]],
  ["Copilot", [10, 15]],
])("the usage from %s is that of the turn", async (name, expected) => {
  const { say } = await stage({
    handshake: { agentInfo: { name } },
    prompt(peer, { prompt }) {
      peer.update({ sessionUpdate: "usage_update", used: 900, size: 1000 });
      return { usage: { inputTokens: Number(prompt[0].text), outputTokens: 1 } };
    },
  });
  const usages = [(await say("10")).usage, (await say("25")).usage];
  expect(usages.map(({ inputTokens }) => inputTokens)).toEqual(expected);
  expect(usages[1]._meta).toEqual({ context: { used: 900, size: 1000 } });
});

test("an error fails the turn with the reason from its data, less any key", async () => {
  const { attempt } = await stage({
    env: { MODEL_API_KEY: "sk-very-secret" },
    prompt: refuse(-32603, "Internal error", { details: "sk-very-secret is over its quota" }),
  });
  expect(await attempt()).toMatchObject(failure(/Puppet failed: .*\[hidden\] is over its quota/, { resumable: true }));
});

test("a failure that Codex gives away only in an update fails that turn alone", async () => {
  const sign = { sessionUpdate: "session_info_update", _meta: { codex: { threadStatus: { type: "systemError" } } } };
  const { attempt, say } = await stage({
    handshake: { agentInfo: { name: "@agentclientprotocol/codex-acp" } },
    prompt: (peer, { prompt }) => peer.update(...(prompt[0].text === "Fail" ? [sign, chunk("Bad request")] : [])),
  });
  expect(await attempt("Fail")).toMatchObject(failure(/Bad request/));
  expect((await say()).status).toBe("completed");
});

test('Copilot\'s "Error:" is a failure only if the model produced nothing', async () => {
  const { attempt, say } = await stage({
    handshake: { agentInfo: { name: "Copilot" } },
    prompt(peer) {
      peer.update(chunk("Error: 400"));
      return { usage: { inputTokens: 10, outputTokens: 5 } };
    },
  });
  expect(await say()).toMatchObject({ status: "completed", text: "Error: 400" });
  expect(await attempt()).toMatchObject(failure(/Error: 400/));
});

const RETRYING = "Info: The reply was cut off. Retrying...";
const asCopilot = (pieces, usage = undefined) =>
  stage({
    handshake: { agentInfo: { name: "Copilot" } },
    prompt(peer) {
      peer.update(...pieces.map((piece) => chunk(piece)));
      return { usage };
    },
  });

test("Copilot's own remarks are notices, and are kept out of the reply", async () => {
  const { say, notices } = await asCopilot(["Info: a.txt", "One", RETRYING, "One two.", "Warning: Low quota", "Done."]);
  expect((await say()).text).toBe("One\n\nOne two.\n\nDone.");
  expect(notices()).toEqual(["Info: a.txt", RETRYING, "Warning: Low quota"]);
});

test("a model's words are left alone where they only look like Copilot's", async () => {
  const pieces = ["let user", "Info: string;\n", "Warning: hot. Type", "Error: x"];
  const { say, notices } = await asCopilot(pieces);
  expect({ text: (await say()).text, notices: notices() }).toEqual({ text: pieces.join(""), notices: [] });
});

test.each([
  ["after a retry", ["One", RETRYING, "Error: 500"], undefined],
  ["after a sentence", ["One.", "Error: 500"], undefined],
  ["late in a turn", ["One", "Error: Failed to get response from the AI model"], { inputTokens: 9, outputTokens: 5 }],
])("Copilot's failure %s fails the turn", async (_, pieces, usage) => {
  const { attempt } = await asCopilot(pieces, usage);
  expect(await attempt()).toMatchObject(failure(new RegExp(`Puppet failed: ${pieces.at(-1)}`)));
});

test("a second chat has a process of its own, and does not rename the session", async () => {
  const { say, session, peers } = await stage({
    prompt: (peer) => peer.update({ sessionUpdate: "session_info_update", title: `Title ${peer.sessionId}` }),
  });
  await say();
  unwrap(
    await unwrap(await session.createChat())
      .send("Hello")
      .wait(),
  );
  expect({ title: session.getSnapshot().state.title, processes: peers.length }).toEqual({
    title: "Title session-1",
    processes: 2,
  });
});

test("after a cancel, the next prompt waits for the old one's answer, whose late updates are dropped", async () => {
  let answerOld = () => {};
  const { chat, next, peers } = await stage({
    prompt: (peer, { prompt }) =>
      prompt[0].text === "Old" ? new Promise((resolve) => (answerOld = resolve)) : peer.update(chunk("New reply")),
  });
  const old = chat.send("Old");
  const peer = await next("session/prompt");
  await Promise.all([next("session/cancel"), old.cancel()]);
  const fresh = chat.send("New");
  await until(chat, ({ activeTurn }) => activeTurn?.message.text === "New");
  peer.update(chunk("Late words"));
  const late = await peer.request("session/request_permission", { toolCall: { toolCallId: "1" }, options: [] });
  expect(late).toEqual({ outcome: { outcome: "cancelled" } });
  expect(peer.methods().at(-1)).toBe("session/cancel");

  answerOld({ stopReason: "cancelled" });
  expect(unwrap(await fresh.wait())).toMatchObject({ status: "completed", text: "New reply", toolCalls: [] });
  expect(peers).toHaveLength(1);
});

const embedded = (label, contentType, bytes) => {
  return { type: "embeddedResource", label, contentType, data: Buffer.from(bytes).toString("base64") };
};
const picture = embedded("a.png", "image/png", [0x89, 0xff]);
const attachments = (folder) => [
  picture,
  embedded("notes", "text/plain", "Héllo"),
  { type: "resource", label: "here", uri: pathToFileURL(folder).href },
];

test("attachments go in the forms that the agent accepts", async () => {
  const promptCapabilities = { image: true, embeddedContext: true };
  const { say, peers, folder } = await stage({ handshake: { agentCapabilities: { promptCapabilities } } });
  await say("Look", { attachments: [...attachments(folder), embedded("a.pdf", "application/pdf", [0xff])] });
  expect(peers[0].received.at(-1).params.prompt).toEqual([
    { type: "text", text: "Look" },
    { type: "image", mimeType: "image/png", data: picture.data },
    { type: "text", text: '\n\nAttachment "notes":\nHéllo' },
    { type: "resource_link", name: "here", uri: pathToFileURL(folder).href },
    { type: "resource", resource: { uri: "attachment:a.pdf", mimeType: "application/pdf", blob: "/w==" } },
  ]);
});

test("Gemini gets a link as text beside a picture, which it would otherwise lose", async () => {
  const handshake = { agentInfo: { name: "gemini-cli" }, agentCapabilities: { promptCapabilities: { image: true } } };
  const { say, peers, folder } = await stage({ handshake });
  await say("Look", { attachments: attachments(folder) });
  expect(peers[0].received.at(-1).params.prompt.map(({ type }) => type)).toEqual(["text", "image", "text", "text"]);
});

test("an agent that takes only text gets what is text, and the user is told of the rest", async () => {
  const { say, peers, folder, notices } = await stage();
  await say("Look", { attachments: attachments(folder) });
  expect(peers[0].received.at(-1).params.prompt).toMatchObject([
    { text: "Look" },
    { text: expect.stringContaining("Héllo") },
    { type: "resource_link" },
  ]);
  expect(notices()).toEqual([expect.stringContaining('"a.png"')]);
});
