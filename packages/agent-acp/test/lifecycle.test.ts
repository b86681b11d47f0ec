import { fileURLToPath } from "node:url";
import { createSession, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { chunk, failure, isRunning, never, refuse, stage, until, untilGone } from "./support/stage.js";

const IDLE_MS = 600_000;
const sessionOf = (peer) => peer.received.at(-1).params.sessionId;

test("the agent starts at the first turn, in the session's folder, and stops when the session is disposed of", async () => {
  const { say, peers, folder, session } = await stage();
  expect(peers).toEqual([]);
  await say();
  await say();
  expect(peers).toMatchObject([{ cwd: folder }]);
  expect(peers[0].methods()).toEqual(["initialize", "session/new", "session/prompt", "session/prompt"]);
  expect(peers[0].received[1].params).toEqual({ cwd: folder, mcpServers: [] });
  unwrap(await session.delete());
  await untilGone(peers[0].pid);
});

test("an idle agent stops, and its session is loaded again with the replay left out", async () => {
  const { say, peers, clock, lastParts } = await stage({
    prompt: (peer) => peer.update(chunk("Now")),
    handlers: { "session/load": (_, peer) => peer.update(chunk("Replayed")) ?? null },
  });
  await say();
  await clock.advance(IDLE_MS);
  await untilGone(peers[0].pid);
  await say();
  expect(lastParts()).toMatchObject([{ content: "Now" }]);
  expect(peers.map(sessionOf)).toEqual(["session-1", "session-1"]);
});

test("after a restart of the host, resuming is preferred to loading", async () => {
  const staged = await stage({
    handshake: { agentCapabilities: { loadSession: true, sessionCapabilities: { resume: {} } } },
    handlers: { "session/resume": () => ({}) },
  });
  await staged.say();
  await staged.restart();
  expect(isRunning(staged.peers[0].pid)).toBe(false);
  await staged.say();
  expect(staged.peers[1].methods()).toEqual(["initialize", "session/resume", "session/prompt"]);
  expect(staged.notices()).toEqual([]);
});

test.each([
  ["can't reopen sessions", { handshake: { agentCapabilities: {} } }, /lost its context.*can't reopen/],
  ["has lost the session", { handlers: { "session/load": refuse(-32002, "Gone") } }, /lost its context.*Gone\.$/],
])("the user is told once if the agent %s", async (_, options, words) => {
  const { say, peers, clock, notices } = await stage(options);
  await say();
  await clock.advance(IDLE_MS);
  await say();
  expect(notices()).toEqual([expect.stringMatching(words)]);
  await say();
  expect({ notices: notices(), session: sessionOf(peers[1]) }).toEqual({ notices: [], session: "session-2" });
});

test("a session on which the agent keeps dying is given up", async () => {
  const die = (_, peer) => never(process.kill(peer.pid, "SIGKILL"));
  const { say, attempt, clock, notices } = await stage({ handlers: { "session/load": die } });
  await say();
  await clock.advance(IDLE_MS);
  expect([await attempt(), await attempt()]).toMatchObject([failure(/SIGKILL/), failure(/SIGKILL/)]);
  await say();
  expect(notices()).toEqual([expect.stringContaining("lost its context")]);
});

test("a turn whose process was killed can be resumed in the same session", async () => {
  const { chat, next, peers } = await stage({
    prompt: (peer) => (peers.length === 1 ? never(peer.update(chunk("Half"))) : peer.update(chunk(" done"))),
  });
  const turn = chat.send("Write it");
  const peer = await next("session/prompt");
  await until(chat, ({ activeTurn }) => activeTurn?.responseParts.length === 1);
  process.kill(peer.pid, "SIGKILL");
  expect(await turn.wait()).toMatchObject(failure(/Puppet was killed by SIGKILL/, { resumable: true }));
  expect(unwrap(await turn.resume().wait()).text).toBe("Half done");
  expect(peers[1].received.at(-1).params).toEqual({
    sessionId: "session-1",
    prompt: [{ type: "text", text: expect.stringMatching(/interrupted.*Write it$/s) }],
  });
});

test("once an agent's launcher has been killed, the child that lingers gets no turn", async () => {
  const launcher = [fileURLToPath(new URL("support/relauncher.js", import.meta.url))];
  const { say, peers, next } = await stage({ launcher });
  await say();
  process.kill(Number(peers[0].env.LAUNCHER_PID), "SIGKILL");
  await next("inputEnded");
  await say();
  expect(peers.map((peer) => peer.methods().filter((method) => method === "session/prompt").length)).toEqual([1, 1]);
});

test("removed turns are admitted to, and an emptied chat gets a new session", async () => {
  const { say, chat, peers, notices } = await stage();
  await say();
  await say();
  unwrap(await chat.channel.dispatch({ type: "chat/truncated", turnId: chat.getSnapshot().state.turns[0].id }));
  await say();
  expect(notices()).toEqual([expect.stringContaining("still remembers")]);
  unwrap(await chat.channel.dispatch({ type: "chat/truncated" }));
  await say();
  expect({ notices: notices(), session: sessionOf(peers.at(-1)) }).toEqual({ notices: [], session: "session-2" });
});

test("a turn that is cancelled while the agent starts is never sent", async () => {
  let finishStarting = () => {};
  const slowly = () => new Promise((resolve) => (finishStarting = () => resolve({ sessionId: "slow" })));
  const { chat, say, next, peers } = await stage({ handlers: { "session/new": slowly } });
  const turn = chat.send("Cancelled");
  await next("session/new");
  unwrap(await turn.cancel());
  finishStarting();
  await say("Kept");
  expect(peers.flatMap((peer) => peer.received.flatMap(({ params }) => params.prompt ?? []))).toMatchObject([
    { text: "Kept" },
  ]);
});

test("an agent that ignores a cancel is replaced", async () => {
  const { chat, say, next, peers, clock, problems } = await stage({ prompt: () => peers.length === 1 && never() });
  const turn = chat.send("Go");
  await next("session/prompt");
  await Promise.all([next("session/cancel"), turn.cancel()]);
  const following = say();
  await clock.advance(10_000);
  expect((await following).status).toBe("completed");
  expect(isRunning(peers[0].pid)).toBe(false);
  expect(problems.splice(0)).toMatchObject([{ code: "Timeout", detail: expect.stringContaining("after a cancel") }]);
});

test("silence ends a turn, but not while a tool runs", async () => {
  const { chat, next, clock } = await stage({ prompt: never, silenceTimeoutMs: 1000 });
  const turn = chat.send("Go");
  const peer = await next("session/prompt");
  const tool = async (status, shown) => {
    peer.update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Build", status });
    await until(chat, ({ activeTurn }) => activeTurn?.responseParts[0]?.toolCall?.status === shown);
  };
  await tool("in_progress", "running");
  await clock.advance(5000);
  await tool("completed", "completed");
  await clock.advance(1000);
  expect(await turn.wait()).toMatchObject(failure(/sent nothing for 1 s.*silenceTimeoutMs/));
  await untilGone(peer.pid);
});

test.each([
  ["pending", 1000, /sent nothing for 1 s.*--silence-timeout/],
  ["in_progress", 5000, /sent nothing for 5 s.*--tool-timeout/],
])("a call that is left %s does not keep a silent turn open for ever", async (status, limitMs, words) => {
  const { chat, next, clock } = await stage({ prompt: never, silenceTimeoutMs: 1000, toolTimeoutMs: 5000 });
  const turn = chat.send("Go");
  (await next("session/prompt")).update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Build", status });
  await until(chat, ({ activeTurn }) => activeTurn?.responseParts.length === 1);
  await clock.advance(limitMs);
  expect(await turn.wait()).toMatchObject(failure(words));
});

test("at the limit of processes an idle one makes room, and a busy one does not", async () => {
  const { say, attempt, client, peers, next } = await stage({
    maxProcesses: 1,
    prompt: (_, { prompt }) => prompt[0].text === "Busy" && never(),
  });
  await say();
  unwrap(await createSession(client)).chat.send("Busy");
  await next("session/prompt");
  await untilGone(peers[0].pid);
  expect(await attempt()).toMatchObject(failure(/already working in 1 chat/, { resumable: true }));
});
