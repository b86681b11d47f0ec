import { describe, expect, test } from "vitest";
import { HABITS, startChat, textOf } from "./raw-client.js";

const APPROVE = { approved: true, confirmed: "user-action" };
const result = { success: true, pastTenseMessage: "Looked", content: [{ type: "text", text: "Sunny" }] };

async function startClientTool(habits, name = "weather") {
  const after = (call) => [{ kind: "text", text: call.success ? call.content[0].text : "Failed" }];
  const world = await startChat({
    habits,
    script: () => [{ kind: "clientTool", name, input: { city: "Oslo" }, after }],
  });
  const activeClient = { clientId: "one", tools: [{ name: "weather" }] };
  await world.client.dispatch(world.session, { type: "session/activeClientSet", activeClient });
  await world.client.prompt(world.chat, "Go");
  return world;
}

describe.each(HABITS)("with %s habits", (habits) => {
  test.each([
    ["approved", APPROVE, { status: "completed", content: [{ text: "All checks passed." }] }],
    ["denied", { approved: false, reason: "denied" }, { status: "cancelled" }],
  ])("the default agent pauses for approval, and says that it was %s", async (word, answer, call) => {
    const { host, client, session, chat, lastTurn, lastCall, onCall } = await startChat({ habits });
    await client.prompt(chat, "Ask for approval");
    expect(host.stateOf(session)).toMatchObject({
      chats: [{ status: 24 }],
      inputNeeded: [{ kind: "toolConfirmation", chat }],
    });
    expect(client.notifications("root/sessionSummaryChanged").at(-1).changes.status).toBe(24);
    await onCall("chat/toolCallConfirmed", answer);
    expect(lastCall()).toMatchObject(call);
    expect(textOf(lastTurn())).toContain(`was ${word}`);
    expect(host.stateOf(session).chats[0].status).toBe(1);
    expect(host.stateOf(session).inputNeeded).toBeUndefined();
  });

  test("a result can need approval too", async () => {
    const script = () => [{ kind: "tool", name: "read", result: "Secret", confirmResult: true }];
    const { client, chat, lastTurn, lastCall, onCall } = await startChat({ habits, script });
    await client.prompt(chat, "Go");
    expect(lastCall().status).toBe("pending-result-confirmation");
    await onCall("chat/toolCallResultConfirmed", { approved: false });
    expect([lastCall().reason, lastTurn().state]).toEqual(["result-denied", "complete"]);
  });

  test("a client's tool is waited for", async () => {
    const { host, session, lastTurn, lastCall, onCall } = await startClientTool(habits);
    expect(lastCall()).toMatchObject({ status: "running", toolInput: '{"city":"Oslo"}' });
    expect(host.stateOf(session).inputNeeded).toMatchObject([{ kind: "toolClientExecution", clientId: "one" }]);
    await onCall("chat/toolCallComplete", { result });
    expect(textOf(lastTurn())).toBe("Sunny");
  });

  test("a call fails if nobody offers the tool", async () => {
    expect(textOf((await startClientTool(habits, "other")).lastTurn())).toBe("Failed");
  });

  test("a client that unsubscribes loses its tools, and its call fails", async () => {
    const { host, client, session, lastTurn } = await startClientTool(habits);
    await client.send({ method: "unsubscribe", params: { channel: session } });
    expect([host.stateOf(session).activeClients, textOf(lastTurn())]).toEqual([[], "Failed"]);
  });

  test("a disconnected client keeps its tools for the grace period, which a reconnect ends", async () => {
    const { host, clock, session, rejoin, lastTurn } = await startClientTool(habits);
    host.dropConnections();
    await clock.advance(29_999);
    await rejoin(host.serverSeq, [session]);
    expect([clock.pendingTimers, host.stateOf(session).activeClients.length]).toEqual([0, 1]);
    host.dropConnections();
    await clock.advance(30_000);
    expect([host.stateOf(session).activeClients, textOf(lastTurn())]).toEqual([[], "Failed"]);
  });
});

test("by the specification, only its owner completes a client's tool", async () => {
  const { chat, join, onCall } = await startClientTool("spec");
  const echo = await onCall("chat/toolCallComplete", { result }, await join("two", [chat]));
  expect(echo.rejectionReason).toMatch("not yours");
});
