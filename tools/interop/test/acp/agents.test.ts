import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { knownAgents } from "@ahp/agent-acp";
import { createSession, previewToolCall, unwrap } from "@ahp/client";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { REAL_AGENTS } from "../../src/acp/agents.js";
import { AFTER_TOOL, BEFORE_TOOL, MODEL_FAILURE, scripted, scriptedCall } from "../../src/acp/model.js";
import { TOKENS } from "../../src/acp/model-apis.js";
import { COUNTING, GREETING } from "../../src/index.js";
import { failure, PATIENCE_MS, until } from "../support/client.js";
import { PIXEL_PNG } from "../support/pixel.js";
import { isRunning, serveAgent } from "./served-agent.js";

const REASONING = "A greeting will do.";

// The tests of one agent are one conversation, since starting an agent takes longer than all its turns.
describe.each(knownAgents)("$provider", (known) => {
  const { provider } = known;
  const { shell, write, plan, ask, otherModel, trusting, trustFile } = REAL_AGENTS[provider];
  let served = {};

  const greet = async (words = "Hello", options = {}) =>
    unwrap(await served.chat.send(scripted(words), options).wait());
  const inFolder = (name) => join(served.agent.folder, name);
  const notices = () => {
    const { responseParts } = served.chat.getSnapshot().state.turns.at(-1);
    return JSON.stringify(responseParts.filter(({ kind }) => kind === "systemNotification"));
  };

  /** Leaves a turn streaming, with the model stopped halfway through its reply. */
  async function startCounting() {
    const turn = served.chat.send(scripted("COUNT"));
    await until(served.chat, ({ state }) => state.activeTurn?.responseParts.some((p) => p.content?.includes?.("9 10")));
    return turn;
  }

  async function untilAsked(call) {
    const turn = served.chat.send(scriptedCall(call));
    const { status, pending } = unwrap(await turn.wait());
    expect({ status, kinds: pending.map(({ kind }) => kind) }).toEqual({ status: "paused", kinds: ["confirmation"] });
    return { turn, request: pending[0] };
  }

  beforeAll(async () => {
    served = await serveAgent(known);
  });
  afterAll(() => served.remove?.());
  afterEach(() => expect(served.faults.splice(0)).toEqual([]));

  test("streams a turn, with its reasoning", async () => {
    const turn = served.chat.send(scripted("Hello, and remember the word heliotrope"));
    expect(unwrap(await turn.wait())).toMatchObject({ status: "completed", text: GREETING });
    expect(unwrap(await turn.wait()).reasoning).toContain(REASONING);
  });

  test("gives the usage of the turn alone", async () => {
    expect((await greet()).usage).toMatchObject({ inputTokens: TOKENS.input, outputTokens: TOKENS.output });
  });

  test("runs a command only once it is approved, and shows its output", async () => {
    const file = inFolder("approved");
    const command = `touch ${file} && echo made-$((6*7))`;
    const { turn, request } = await untilAsked(shell(command));
    expect(request.toolCall.invocationMessage).toContain(command);
    expect(request.toolCall.options[0]).toMatchObject({ kind: "approve", label: expect.not.stringMatching(/always/i) });
    expect(existsSync(file)).toBe(false);

    unwrap(await request.approve());
    const { status, text, toolCalls } = unwrap(await turn.wait());
    expect({ status, isMade: existsSync(file) }).toEqual({ status: "completed", isMade: true });
    expect(text).toContain(AFTER_TOOL);
    expect(toolCalls).toMatchObject([{ success: true, content: [{ text: expect.stringContaining("made-42") }] }]);
  });

  test("asks again for a like command, and does not run it when it is denied", async () => {
    const file = inFolder("denied");
    const { turn, request } = await untilAsked(shell(`touch ${file}`));
    unwrap(await request.deny());
    const { status, toolCalls } = unwrap(await turn.wait());
    expect(toolCalls).toMatchObject([{ status: "cancelled", reason: "denied" }]);
    expect({ status, isMade: existsSync(file) }).toEqual({
      status: provider === "codex" ? "cancelled" : "completed",
      isMade: false,
    });
  });

  test("previews an edit before making it", async () => {
    const file = inFolder("note.txt");
    const { turn, request } = await untilAsked(write(file, "A note.\n"));
    const { edits } = unwrap(await previewToolCall(served.client, request.toolCall));
    expect(edits).toEqual([{ uri: pathToFileURL(file).href, after: "A note.\n" }]);
    expect(existsSync(file)).toBe(false);

    unwrap(await request.approve());
    const { text, toolCalls } = unwrap(await turn.wait());
    const [{ content }] = toolCalls;
    expect(text).toBe(`${BEFORE_TOOL}\n\n${AFTER_TOOL}`);
    expect(content.map(({ type }) => type)).toContain("fileEdit");
    expect(readFileSync(file, "utf8")).toBe("A note.\n");
  });

  test("passes an attached text and picture to the model", async () => {
    const attached = (label, contentType, data) => ({ type: "embeddedResource", label, contentType, data });
    await greet("Hello", {
      attachments: [
        attached("a.txt", "text/plain", btoa("quince")),
        attached("a.png", "image/png", PIXEL_PNG.toString("base64")),
      ],
    });
    expect(served.agent.model.lastRequest()).toContain("quince");
    expect(served.agent.model.lastRequest()).toMatch(/image\/(png|jpeg|webp)/);
  });

  if (plan) {
    test("shows its plan", async () => {
      const { toolCalls } = unwrap(await served.chat.send(scriptedCall(plan("Water the plants"))).wait());
      const shown = toolCalls.find(({ toolName }) => toolName === "plan");
      expect(shown?.structuredContent).toMatchObject({ steps: [{ text: "Water the plants" }] });
    });
  }

  if (ask) {
    test("asks a question, and gives the model the answer", async () => {
      const turn = served.chat.send(scriptedCall(ask("Which drink?", ["tea", "coffee"])));
      const [question] = unwrap(await turn.wait()).pending;
      const [{ id, options }] = question.request.questions;
      expect(options.map(({ label }) => label)).toEqual(["tea", "coffee"]);
      unwrap(await question.answer({ [id]: options[1].id }));
      expect(unwrap(await turn.wait()).status).toBe("completed");
      expect(served.agent.model.lastRequest()).toContain('Which drink?\\"=\\"coffee');
    });
  }

  test("cancels a reply, none of which leaks into the next turn", async () => {
    const turn = await startCounting();
    const pid = served.agent.pid();
    unwrap(await turn.cancel());
    expect(unwrap(await turn.wait()).status).toBe("cancelled");
    expect(await greet()).toMatchObject({ status: "completed", text: GREETING });
    expect(served.agent.pid()).toBe(pid);
  });

  test("cancels a turn that waits for approval, without running its command", async () => {
    const file = inFolder("abandoned");
    const { turn } = await untilAsked(shell(`touch ${file}`));
    unwrap(await turn.cancel());
    expect(await greet()).toMatchObject({ status: "completed", text: GREETING, toolCalls: [] });
    expect(existsSync(file)).toBe(false);
  });

  test("runs a queued prompt after the one that is streaming", async () => {
    const first = await startCounting();
    const second = served.chat.send(scripted("Hello"), { queue: true });
    await until(served.chat, ({ state }) => state.queuedMessages?.length === 1);
    served.agent.model.finishCounting();
    expect(unwrap(await first.wait())).toMatchObject({ status: "completed", text: COUNTING });
    expect(unwrap(await second.wait())).toMatchObject({ status: "completed", text: GREETING });
  });

  test("fails the turn when the model fails, and then carries on", async () => {
    const result = await served.chat.send(scripted("FAIL")).wait();
    const described = expect.stringContaining(MODEL_FAILURE);
    expect(result).toMatchObject(failure("TurnFailed", { detail: described }));
    expect(await greet()).toMatchObject({ status: "completed", text: GREETING });
  });

  test("fails the turn when its process is killed, and remembers the chat in the next", async () => {
    const turn = await startCounting();
    process.kill(served.agent.pid(), "SIGKILL");
    const killed = { detail: expect.stringContaining("killed by SIGKILL"), resumable: true };
    expect(await turn.wait()).toMatchObject(failure("TurnFailed", killed));
    // Output that doesn't fit in the turn's error goes to the host's operator.
    for (const { detail } of served.faults.splice(0)) expect(detail).toMatch(/^The last output of /);

    expect(await greet()).toMatchObject({ status: "completed", text: GREETING, toolCalls: [] });
    expect(notices()).not.toContain("lost its context");
    expect(served.agent.model.lastRequest()).toContain("heliotrope");
  });

  test("has its history whole after a restart of the host, for clients and for the model", async () => {
    await greet("Hello, and remember the word marmalade");
    const before = { turns: served.chat.getSnapshot().state.turns, pid: served.agent.pid() };
    await served.restart();
    expect(isRunning(before.pid)).toBe(false);
    while (unwrap(await served.chat.loadOlderTurns()));
    expect(served.chat.getSnapshot().state.turns).toEqual(before.turns);

    const usage = { inputTokens: TOKENS.input, outputTokens: TOKENS.output };
    expect(await greet()).toMatchObject({ status: "completed", text: GREETING, toolCalls: [], usage });
    expect(notices()).not.toContain("lost its context");
    expect(served.agent.model.lastRequest()).toMatch(/heliotrope.*marmalade/s);
  });

  test("leaves no background command running once the host has closed", async () => {
    const file = inFolder("daemon.pid");
    const { turn, request } = await untilAsked(
      shell(`setsid --fork sh -c 'echo $$ >${file}; exec sleep 300' >/dev/null 2>&1`),
    );
    unwrap(await request.approve());
    unwrap(await turn.wait());
    const pidOf = () => Number(readFileSync(file, "utf8"));
    await expect.poll(() => isRunning(pidOf()), { timeout: PATIENCE_MS }).toBe(true);
    const pid = pidOf();
    onTestFinished(() => void (isRunning(pid) && process.kill(pid)));
    await served.restart();
    expect(isRunning(pid)).toBe(false);
  });

  test("gives a new session the model and the settings that it asks for", async () => {
    unwrap(await served.session.delete());
    const file = inFolder("unasked.txt");
    const { chat } = unwrap(await createSession(served.client, { config: trusting }));
    const prompt = trusting ? scriptedCall(write(file, "Trusted.\n")) : scripted("Hello");
    if (trustFile) {
      const untrusted = { detail: expect.stringMatching(/untrusted folder.*and trust it/) };
      expect(await chat.send(prompt).wait()).toMatchObject(failure("TurnFailed", untrusted));
      const [path, text] = trustFile(served.agent.folder);
      writeFileSync(join(served.agent.root, "home", path), text);
    }
    expect(unwrap(await chat.send(prompt, { model: otherModel?.id }).wait()).status).toBe("completed");
    if (trusting) expect(readFileSync(file, "utf8")).toBe("Trusted.\n");
    if (otherModel) expect(served.agent.model.lastRequest()).toContain(otherModel.requested);
  });
});

test("copilot fails a turn whose model goes away in the middle of a reply", async () => {
  const { agent, chat, remove } = await serveAgent(knownAgents.find(({ provider }) => provider === "copilot"));
  onTestFinished(remove);
  const turn = chat.send(scripted("COUNT"));
  await until(chat, ({ state }) => state.activeTurn?.responseParts.some((p) => p.content?.includes?.("9 10")));
  agent.model.close();
  expect(await turn.wait()).toMatchObject(failure("TurnFailed", { detail: expect.stringContaining("failed: Error:") }));
});

// The other two need no account to use a model of the user's own, such as the mock.
test.each(knownAgents.filter(({ provider }) => REAL_AGENTS[provider].signedOut))(
  "$provider says how to sign in when it is signed out",
  async (known) => {
    const served = await serveAgent(known, { isSignedOut: true });
    onTestFinished(served.remove);
    const { problem } = await served.chat.send(scripted("Hello")).wait();
    expect(problem.detail).toMatch(new RegExp(`is not signed in.*Run \`${known.provider}`, "s"));
  },
);
