import { readdir } from "node:fs/promises";
import { unwrap } from "@ahp/client";
import { expect, test, vi } from "vitest";
import { GREETING } from "../src/index.js";
import { untilStatus } from "./support/client.js";
import { call, newSession, untilSaved, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

const MAKE_FILE = call("bash", { command: "touch made.txt", description: "Create a file" });
const approve = (confirmation) => confirmation.approve();

async function pausedOn(turn, kind) {
  const result = unwrap(await turn.wait());
  expect(result).toMatchObject({ status: "paused", pending: [{ kind }] });
  return result.pending[0];
}

const weatherTool = (run) => ({
  weather: {
    description: "Tells the weather in a city.",
    inputSchema: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
    run,
  },
});

test("a shell tool pauses the turn, and makes its file once it is approved", async () => {
  const { folder, send, expectAllFresh } = await newSession(vscode);
  const turn = send(MAKE_FILE);
  const confirmation = await pausedOn(turn, "confirmation");
  expect(await readdir(folder.path)).toEqual([]);

  unwrap(await confirmation.approve());
  expect(unwrap(await turn.wait())).toMatchObject({
    status: "completed",
    toolCalls: [{ toolName: "bash", status: "completed", success: true }],
  });
  expect(await readdir(folder.path)).toEqual(["made.txt"]);
  await expectAllFresh();
});

test("a shell tool that is denied makes no file", async () => {
  const { folder, send, expectAllFresh } = await newSession(vscode);
  const turn = send(MAKE_FILE);
  unwrap(await (await pausedOn(turn, "confirmation")).deny("Not today"));
  expect(unwrap(await turn.wait())).toMatchObject({
    status: "completed",
    toolCalls: [{ status: "cancelled", reason: "denied" }],
  });
  expect(await readdir(folder.path)).toEqual([]);
  await expectAllFresh();
});

test("an approval that is given while offline arrives after the reconnect", async () => {
  const { host, relay, folder, send } = await newSession(vscode);
  const turn = send(MAKE_FILE);
  const confirmation = await pausedOn(turn, "confirmation");
  relay.block();
  await untilStatus(host.state, "reconnecting");

  const approval = confirmation.approve();
  relay.restore();
  unwrap(await approval);
  expect(unwrap(await turn.wait()).status).toBe("completed");
  expect(await readdir(folder.path)).toEqual(["made.txt"]);
});

test("the answer to a question reaches the model", async () => {
  const { send, expectAllFresh } = await newSession(vscode);
  const turn = send(call("ask_user", { question: "Tea or coffee?", choices: ["tea", "coffee"] }));
  const { request, answer } = await pausedOn(turn, "question");
  const [{ id, options }] = request.questions;

  unwrap(await answer({ [id]: options.find(({ label }) => label === "coffee").id }));
  const { status, text } = unwrap(await turn.wait());
  expect(status).toBe("completed");
  expect(text).toMatch(/^Result: .*coffee/);
  await expectAllFresh();
});

test("a client tool runs once, and its result reaches the model", async () => {
  const run = vi.fn(({ city }) => `Sunny in ${city}`);
  const { send, expectAllFresh } = await newSession(vscode, { tools: weatherTool(run) });
  const result = unwrap(await send(call("weather", { city: "Oslo" }), { onConfirm: approve }).wait());
  expect(result).toMatchObject({ status: "completed", text: "Result: Sunny in Oslo" });
  expect(run).toHaveBeenCalledOnce();
  await expectAllFresh();
});

test("a client tool's result survives a cut while the tool runs", async () => {
  const run = vi.fn(() => {
    client.relay.cut();
    return "Rain";
  });
  const client = await newSession(vscode, { tools: weatherTool(run) });
  const result = unwrap(await client.send(call("weather", { city: "Bergen" }), { onConfirm: approve }).wait());
  expect(result).toMatchObject({ status: "completed", text: "Result: Rain" });
  expect(run).toHaveBeenCalledOnce();
  expect(client.host.state.getSnapshot().generation).toBe(2);
});

test("a client tool is offered again after a restart", async () => {
  const { host, folder, send } = await newSession(vscode, { tools: weatherTool(() => "Snow") });
  unwrap(await send("Hello").wait());
  await untilSaved(vscode, folder, GREETING);
  await vscode.restart();
  await untilStatus(host.state, "connected");
  const result = unwrap(await send(call("weather", { city: "Alta" }), { onConfirm: approve }).wait());
  expect(result.text).toBe("Result: Snow");
});
