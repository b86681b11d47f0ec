import { JsonSerializer, ROOT_URI } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { describe, expect, test } from "vitest";
import { failure, mine, retitle, S, sessionState } from "../support/samples.js";
import { greetedHost, scriptedHost } from "../support/scripted.js";

const resource = "https://r";
const agents = [{ provider: "p", protectedResources: [{ resource }] }];
const server = (customizationId) => ({ kind: "mcpServer", session: S, customizationId });
const grantsOn = (socket) => socket.sent("authenticate").map(({ params: { channel, ...grant } }) => grant);

async function signIn(rig, grant) {
  const outcome = rig.host.request("authenticate", { resource, ...grant });
  await rig.clock.settle();
  await rig.socket.reply("authenticate", {});
  return outcome;
}

async function reconnect(rig) {
  await rig.drop();
  await rig.socket.replay();
  for (const { id } of rig.socket.sent("authenticate")) await rig.socket.send({ id, result: {} });
  return grantsOn(rig.socket);
}

test("a token is sent again with all that went with it and the time that it has left, until it has none", async () => {
  const rig = await greetedHost();
  const grant = { token: "t", scopes: ["read"], target: server("a"), accountId: "me" };
  await signIn(rig, { ...grant, expiresIn: 60 });
  await rig.clock.advance(20_000);
  expect(await reconnect(rig)).toEqual([{ resource, ...grant, expiresIn: 40 }]);
  expect(rig.host.isAuthenticated(resource)).toBe(true);
  await rig.clock.advance(601_000);
  expect(rig.host.isAuthenticated(resource)).toBe(false);
  expect(await reconnect(rig)).toEqual([]);
});

test("tokens for different targets are kept apart, and each can be revoked alone", async () => {
  const rig = await greetedHost();
  await signIn(rig, { token: "general" });
  await signIn(rig, { token: "a", target: server("a") });
  await signIn(rig, { token: "b", target: server("b") });
  await signIn(rig, { token: "", target: { customizationId: "a", session: S, kind: "mcpServer" } });
  expect((await reconnect(rig)).map(({ token }) => token)).toEqual(["general", "b"]);
});

test("a token that the host calls expired is never sent again, by any route", async () => {
  let token = "old";
  const rig = await scriptedHost({ auth: () => token });
  await rig.socket.greet(0, { agents });
  await rig.socket.reply("authenticate", {});
  await rig.socket.send({ method: "auth/required", params: { channel: ROOT_URI, resource, reason: "expired" } });
  expect([grantsOn(rig.socket).length, rig.host.isAuthenticated(resource)]).toEqual([1, false]);
  expect(await rig.host.request("authenticate", { resource, token })).toMatchObject(
    failure("ProviderAuthenticationRequired", { sent: false }),
  );
  expect(await reconnect(rig)).toEqual([]);
  token = "new";
  expect(await reconnect(rig)).toEqual([{ resource, token }]);
});

test("a token that the host has first asked for again, and then called expired, is not sent again", async () => {
  const rig = await greetedHost();
  await signIn(rig, { token: "t" });
  for (const reason of ["required", "expired"]) {
    await rig.socket.send({ method: "auth/required", params: { channel: ROOT_URI, resource, reason } });
  }
  expect(await reconnect(rig)).toEqual([]);
});

test("a token is kept as it was passed, and loses the time that it waits for a connection", async () => {
  const rig = await greetedHost();
  const scopes = ["read"];
  await signIn(rig, { token: "first", scopes, target: server("a") });
  scopes.push("admin");
  await rig.drop();
  void rig.host.request("authenticate", { resource, token: "second", expiresIn: 60 });
  await rig.clock.advance(20_000);
  await rig.socket.replay();
  await rig.socket.reply("authenticate", {});
  expect(grantsOn(rig.socket)).toMatchObject([{ scopes: ["read"] }, { token: "second", expiresIn: 40 }]);
});

test.each([
  [59.7, [{ expiresIn: 60 }]],
  [0.2, []],
  [-5, []],
  [Number.NaN, []],
])("an expiresIn of %d goes as a positive whole number, or the token stays here", async (expiresIn, sent) => {
  const rig = await scriptedHost({ auth: () => ({ token: "t", expiresIn }) });
  await rig.socket.greet(0, { agents });
  expect(grantsOn(rig.socket)).toMatchObject(sent);
});

test("VS Code 1.139 is not told a token's lifetime, and the app is asked for a new token when it runs out", async () => {
  let count = 0;
  const rig = await scriptedHost({ auth: () => ({ token: `t${++count}`, expiresIn: 7200 }) });
  await rig.socket.greet(0, { agents, _meta: { hostBuild: {} } });
  await rig.socket.reply("authenticate", {});
  await rig.clock.advance(7_200_000);
  expect(grantsOn(rig.socket)).toEqual([
    { resource, token: "t1" },
    { resource, token: "t2" },
  ]);
});

describe("a token that the host quotes", () => {
  const token = "ghu_K7pQ/x2Lm+9Vz4Rt8Yb1Nc6Wd3Fg5Hj0";
  const pieces = Array.from({ length: token.length - 7 }, (_, at) => token.slice(at, at + 8));

  test.each([
    ["whole", `Bad token ${token}.`],
    ["across our own cut", `${"x".repeat(488)}${token}`],
    ["cut short by the host", `Bad token ${token.slice(0, 20)}…`],
    ["without its start", `Bad token …${token.slice(-12)}`],
    ["in a URL", `GET /?t=${encodeURIComponent(token)} failed`],
  ])("%s is in no problem, also on a later connection", async (_, text) => {
    const rig = await greetedHost();
    const session = await rig.hold("session", S, sessionState());
    await signIn(rig, { token });
    await reconnect(rig);
    const outcomes = [session.dispatch(retitle("x")), rig.host.request("listSessions", {})];
    await rig.clock.settle();
    await rig.socket.action(S, 1, retitle("x"), { ...mine(1), rejectionReason: text });
    const error = { code: -32603, message: text, data: { nested: [text], [token]: 1 } };
    await rig.socket.send({ id: rig.socket.last("listSessions").id, error });
    const problems = (await Promise.all(outcomes)).map(({ problem }) => problem);
    expect(problems).toMatchObject([{ detail: expect.stringContaining("***") }, { rpc: { code: -32603 } }]);
    expect(pieces.filter((piece) => JSON.stringify(problems).includes(piece))).toEqual([]);
  });

  const throwing = { encode: new JsonSerializer().encode, decode: (frame) => ({ ok: true, value: JSON.parse(frame) }) };
  const models = [{ id: "m", provider: "p", name: "m", configSchema: { type: "object", properties: { [token]: 5 } } }];
  const badAgents = {
    type: "root/agentsChanged",
    agents: [{ provider: "p", displayName: "p", description: "", models }],
  };

  test.each([
    ["a transport's reason for closing", undefined, (socket) => socket.end.abort(new Error(`Bad token ${token}`))],
    ["a serializer's exception", throwing, (socket) => socket.end.send(token)],
    ["a validator's refusal", new AjvSerializer(), (socket) => socket.action(ROOT_URI, 1, badAgents)],
  ])("is not in %s", async (_, serializer, quote) => {
    const rig = await greetedHost({ serializer });
    await signIn(rig, { token });
    quote(rig.socket);
    await rig.clock.settle();
    const shown = JSON.stringify([rig.problems, rig.host.state.getSnapshot(), rig.host.root.getSnapshot()]);
    expect({ isMasked: shown.includes("***"), leaks: pieces.filter((piece) => shown.includes(piece)) }).toEqual({
      isMasked: true,
      leaks: [],
    });
  });
});
