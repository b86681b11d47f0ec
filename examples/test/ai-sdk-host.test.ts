import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect, createSession, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { convertArrayToReadableStream, MockLanguageModelV3, MockProviderV3 } from "ai/test";
import { expect, onTestFinished, test, vi } from "vitest";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const finish = (reason) => ({ type: "finish", finishReason: { unified: reason }, usage });
const saying = (...pieces) => [
  { type: "text-start", id: "text" },
  ...pieces.map((delta) => ({ type: "text-delta", id: "text", delta })),
  { type: "text-end", id: "text" },
];

/** The model asks to deploy, and then repeats what the tool told it. */
function deployingModel({ prompt }) {
  const last = prompt.at(-1);
  if (last.role === "tool") return [...saying("The tool said: ", last.content[0].output.value), finish("stop")];
  const call = { type: "tool-call", toolCallId: "1", toolName: "deploy", input: '{"target":"staging"}' };
  return [...saying("On it. "), call, finish("tool-calls")];
}

/** Runs the example with a mock model, and opens a session on it. */
async function startExample(respond) {
  const model = new MockLanguageModelV3({
    doStream: async (request) => ({ stream: convertArrayToReadableStream(respond(request)) }),
  });
  const folder = mkdtempSync(join(tmpdir(), "ahp-example-"));
  vi.stubGlobal("AI_SDK_DEFAULT_PROVIDER", new MockProviderV3({ languageModels: { mock: model } }));
  const env = { MODEL: "mock", STORE: join(folder, "sessions.db"), PORT: "0", AHP_TOKEN: "a-token-for-this-test" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { host, server } = await import("../ai-sdk-host.js");
  const client = connect({ transport: webSocket(server.url, { token: env.AHP_TOKEN }) });
  onTestFinished(async () => {
    await client.close();
    await server.close();
    await host.close();
    rmSync(folder, { recursive: true });
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
    vi.resetModules();
  });
  return { model, chat: unwrap(await createSession(client)).chat };
}

test("the model's tool runs once it is approved, and the next turn has the history", async () => {
  const { model, chat } = await startExample(deployingModel);
  const first = unwrap(await chat.send("Ship it", { onConfirm: (call) => call.approve() }).wait());
  expect(first).toMatchObject({
    text: "On it. The tool said: Deployed.",
    toolCalls: [{ toolName: "deploy", invocationMessage: "Deploy to staging", status: "completed", success: true }],
  });

  const second = unwrap(await chat.send("Again", { onConfirm: (call) => call.deny() }).wait());
  expect(second).toMatchObject({
    text: "On it. The tool said: The user refused.",
    toolCalls: [{ status: "cancelled" }],
  });
  expect(model.doStreamCalls[2].prompt.map(({ role, content }) => [role, content[0].text])).toEqual([
    ["user", "Ship it"],
    ["assistant", "On it. \n\nThe tool said: Deployed."],
    ["user", "Again"],
  ]);
});

test("a model that fails fails the turn", async () => {
  // The AI SDK logs a model's errors.
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const { chat } = await startExample(() => [{ type: "error", error: new Error("Out of credit") }]);
  const problem = { code: "TurnFailed", detail: expect.stringContaining("Out of credit") };
  expect(await chat.send("Ship it").wait()).toMatchObject({ ok: false, problem });
});

test("the example is under 30 lines", () => {
  const source = readFileSync(new URL("../ai-sdk-host.ts", import.meta.url), "utf8");
  expect(source.trimEnd().split("\n").length).toBeLessThan(30);
});
