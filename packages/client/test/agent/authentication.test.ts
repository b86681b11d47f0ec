import { unwrap } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test, vi } from "vitest";
import { failure, HABITS, HOLD, inSession, isOpen, success } from "./support.js";

const RESOURCE = "https://mcp.example";
const TOKEN = "token-for-the-server";

/** A turn whose MCP call waits for a token. The host takes `TOKEN`, ignores "weak" and refuses any other. */
async function challenged(habits, sendOptions?: object, client?: object) {
  const world = await inSession({ habits, steps: { hold: [HOLD] }, client });
  const turn = await world.sent("hold", sendOptions);
  const emit = (type, more?: object) => world.emit({ type, toolCallId: "call", ...more });
  world.testHost.handle("authenticate", ({ token }) => {
    if (token === TOKEN) world.clock.setTimer(5, () => emit("chat/toolCallAuthResolved"));
    else if (token !== "weak") throw new RpcError(-32007, "Not a token of ours.");
    return {};
  });
  const contributor = { kind: "mcp", customizationId: "server" };
  emit("chat/toolCallStart", { toolName: "search", displayName: "Search", contributor });
  emit("chat/toolCallReady", { invocationMessage: "Searching", confirmed: "not-needed" });
  emit("chat/toolCallAuthRequired", {
    auth: { reason: "insufficientScope", resource: { resource: RESOURCE }, requiredScopes: ["read"] },
  });
  await world.clock.settle();
  const pending = async () => {
    expect(await isOpen(world.clock, turn.wait())).toBe(false);
    return unwrap(await turn.wait()).pending;
  };
  return { ...world, turn, pending, call: () => world.hostChat().activeTurn.responseParts[0].toolCall };
}

describe.each(HABITS)("with %s habits", (habits) => {
  test("a call that needs a token pauses the turn, and the connection's own tokens are not given to it", async () => {
    const onConfirm = vi.fn();
    const { pending, requests } = await challenged(habits, { onConfirm }, { auth: () => "token-for-the-agent" });
    expect(await pending()).toMatchObject([{ kind: "authentication", toolCall: { status: "auth-required" } }]);
    expect([onConfirm.mock.calls, requests("authenticate")]).toEqual([[], []]);
  });

  test("a token goes with the scopes that were asked for, and the turn goes on", async () => {
    const { turn, pending, requests, clock, call, emit } = await challenged(habits);
    const [input] = await pending();
    const authenticating = input.authenticate(TOKEN);
    const waiting = turn.wait();
    await clock.advance(5);
    unwrap(await authenticating);
    expect(requests("authenticate")).toMatchObject([{ resource: RESOURCE, token: TOKEN, scopes: ["read"] }]);
    expect([call().status, clock.pendingTimers]).toEqual(["running", 0]);
    emit({ type: "chat/turnComplete", duration: 1 });
    expect(await waiting).toMatchObject(success({ status: "completed" }));
    expect(await input.authenticate(TOKEN)).toMatchObject(failure("Conflict", { sent: false }));
  });

  test.each([
    ["is refused", "bad", "ProviderAuthenticationRequired", 1],
    ["does not free the call", "weak", "ProviderAuthenticationRequired", 1],
    ["is empty", "", "ValidationFailed", 0],
  ])("a token that %s leaves the turn paused", async (_, token, code, sendings) => {
    const outcomes = [];
    const onAuthenticate = async (input) => outcomes.push(await input.authenticate(token));
    const { pending, clock, requests, call } = await challenged(habits, { onAuthenticate });
    await clock.advance(120_000);
    expect(outcomes).toMatchObject([failure(code)]);
    expect(requests("authenticate")).toHaveLength(sendings);
    const [input] = await pending();
    void input.authenticate({ token: TOKEN, scopes: ["read", "write"] });
    await clock.advance(5);
    expect([call().status, requests("authenticate").at(-1).scopes]).toEqual(["running", ["read", "write"]]);
  });

  test.each([
    ["declines", (input) => input.decline(), 0],
    ["throws", () => Promise.reject(new Error("No browser.")), 1],
  ])("a handler that %s fails the call, and not the turn", async (_, onAuthenticate, reports) => {
    const { call, problems } = await challenged(habits, { onAuthenticate });
    expect(call()).toMatchObject({ status: "completed", success: false });
    expect(problems).toHaveLength(reports);
  });
});

test("a token is not sent unconfined for a sign-in whose server is unreadable", async () => {
  const { sent, emit, requests } = await inSession({ steps: { hold: [HOLD] } });
  const turn = await sent("hold");
  const toolCallId = "call";
  const contributor = { kind: "mcp", customizationId: { toString: 0 } };
  emit({ type: "chat/toolCallStart", toolCallId, toolName: "search", displayName: "Search", contributor });
  emit({ type: "chat/toolCallReady", toolCallId, invocationMessage: "Searching", confirmed: "not-needed" });
  emit({
    type: "chat/toolCallAuthRequired",
    toolCallId,
    auth: { reason: "required", resource: { resource: RESOURCE } },
  });
  const [input] = unwrap(await turn.wait()).pending;
  expect(await input.authenticate(TOKEN)).toMatchObject(failure("ProtocolViolation"));
  expect(requests("authenticate")).toEqual([]);
});
