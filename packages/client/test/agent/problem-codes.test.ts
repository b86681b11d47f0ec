import { createSession, openSession, problem } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { connected, HABITS, inSession } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  const creating = (options) => createSession(connected({ habits, ...options }).host);
  const sending = async (prompt, options, prepare) => {
    const world = await inSession({ habits, ...options });
    await prepare?.(world);
    const outcome = world.chat.send(prompt).wait();
    await world.clock.advance(30_000);
    return outcome;
  };
  const creatingWith = async (method, handler) => {
    const { host, testHost, clock } = connected({ habits });
    testHost.handle(method, handler);
    const outcome = createSession(host);
    await clock.advance(30_000);
    return outcome;
  };
  const refuse = (code) => () => Promise.reject(new RpcError(code, "No."));

  test.each([
    ["PromptRequired", 400, () => sending("")],
    ["ValidationFailed", 400, () => creatingWith("createSession", refuse(-32602))],
    [
      "ProviderAuthenticationRequired",
      401,
      () => sending("hi", {}, ({ testHost }) => testHost.setProviderStatus("authenticationRequired")),
    ],
    ["PolicyRejected", 403, () => sending("hi", {}, ({ testHost }) => testHost.rejectNext())],
    ["NotFound", 404, () => openSession(connected({ habits }).host, "test:/nothing")],
    ["Conflict", 409, async () => (await inSession({ habits })).chat.steer("left")],
    ["ProviderOutdated", 412, () => creating({ providerStatus: "outdated" })],
    ["ProviderMisconfigured", 424, () => creating({ providerStatus: "misconfigured" })],
    ["LimitExceeded", 429, () => sending("x".repeat(20_000), { client: { maxFrameBytes: 10_000 } })],
    ["Cancelled", 499, () => createSession(connected({ habits }).host, { signal: AbortSignal.abort() })],
    ["HostError", 500, () => creatingWith("createSession", refuse(-32603))],
    ["ProtocolViolation", 502, () => creatingWith("subscribe", () => ({ snapshot: { state: 7 } }))],
    ["TurnFailed", 502, () => sending("go", { steps: { go: [{ kind: "fail", message: "No." }] } })],
    ["ProviderUnavailable", 503, () => creating({ providerStatus: "unavailable" })],
    ["RuntimeHostUnavailable", 503, () => sending("hi", {}, ({ goOffline }) => goOffline())],
    ["OrchestrationUnavailable", 503, () => creatingWith("createSession", refuse(-32601))],
    ["Timeout", 504, () => creatingWith("createSession", () => new Promise(() => {}))],
    ["OutcomeUnknown", 504, () => sending("hi", {}, ({ testHost }) => testHost.mute())],
  ])("%s comes as a plain problem with status %i", async (code, status, produce) => {
    const result = await produce();
    const { type, title } = problem(code, "");
    expect(result).toMatchObject({
      ok: false,
      problem: { code, status, type, title, detail: expect.stringMatching(/\w/) },
    });
    expect(JSON.parse(JSON.stringify(result.problem))).toEqual(result.problem);
  });
});
