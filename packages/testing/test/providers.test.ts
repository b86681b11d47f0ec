import { ROOT_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { HABITS, startChat, startHost } from "./raw-client.js";

const resource = "https://auth.example";
const channel = "test:/new";

describe.each(HABITS)("with %s habits", (habits) => {
  test("an unavailable provider is not listed, and makes no session until it is back", async () => {
    const { host, join } = startHost({ habits, providerStatus: "unavailable" });
    const client = await join("one", [ROOT_URI]);
    expect(client.mirror("root", ROOT_URI).agents).toEqual([]);
    expect(await client.errorCode("createSession", { channel })).toBe(-32002);
    host.setProviderStatus("available");
    await client.result("createSession", { channel });
    expect(client.mirror("root", ROOT_URI).agents).toHaveLength(1);
    expect(() => host.setProviderStatus("available", "other")).toThrow('"other"');
  });

  test("a misconfigured provider has no usable model, and its session fails", async () => {
    const { host, join } = startHost({ habits, providerStatus: "misconfigured" });
    const client = await join();
    await client.result("createSession", { channel });
    await client.prompt(host.stateOf(channel).defaultChat, "Hi");
    expect(host.stateOf(ROOT_URI).agents[0].models).toMatchObject([{ policyState: "unconfigured" }]);
    expect(host.stateOf(channel)).toMatchObject({ lifecycle: "failed", creationError: { errorType: "misconfigured" } });
  });

  test("an outdated provider drops its clients, and shares no version with them", async () => {
    const { host, join, rejoin } = await startChat({ habits });
    host.setProviderStatus("outdated");
    expect((await rejoin(0, [])).error.code).toBe(-32008);
    await expect(join()).rejects.toThrow("-32005");
  });

  test("a turn without a token fails, resumes with one, and fails again after a restart", async () => {
    const { host, client, chat, join, lastTurn } = await startChat({
      habits,
      providerStatus: "authenticationRequired",
    });
    await client.prompt(chat, "Hi");
    expect(lastTurn().state).toBe("error");
    expect(client.notifications("auth/required")).toHaveLength(habits === "spec" ? 1 : 0);
    await client.result("authenticate", { resource, token: "secret" });
    await client.dispatch(chat, { type: "chat/turnResume", turnId: "t1" });
    expect(lastTurn().state).toBe("complete");
    host.restart();
    await (await join()).prompt(chat, "Hi", "t2");
    expect(lastTurn().state).toBe("error");
  });
});

test("by the specification, each connection needs a good token to make a session", async () => {
  const { host, join } = startHost({
    providerStatus: "authenticationRequired",
    acceptToken: (token) => token === "good",
  });
  const client = await join();
  expect((await client.call("createSession", { channel })).error).toMatchObject({
    code: -32007,
    data: { resources: [{ resource }] },
  });
  const refusal = await client.call("authenticate", { resource, token: "wrong-secret" });
  expect(refusal.error.code).toBe(-32007);
  expect(JSON.stringify(refusal)).not.toContain("wrong-secret");
  expect(await client.errorCode("authenticate", { resource: "https://other.example", token: "good" })).toBe(-32007);
  await client.result("authenticate", { resource, token: "good" });
  await client.result("createSession", { channel });
  expect(await (await join("two")).errorCode("createSession", { channel: "test:/2" })).toBe(-32007);
  host.expireTokens();
  expect(await client.errorCode("createSession", { channel: "test:/3" })).toBe(-32007);
  expect(client.notifications("auth/required")).toMatchObject([{ resource: { resource }, reason: "expired" }]);
});
