import { ROOT_URI } from "@ahp/client";
import { expect, test } from "vitest";
import { failure } from "../support/samples.js";
import { greetedHost, scriptedHost } from "../support/scripted.js";

const resource = { resource: "https://r" };
const agents = [{ provider: "p", protectedResources: [resource] }];
const tokensOn = (socket) => socket.sent("authenticate").map((frame) => frame.params.token);

test("a token is sent once, again when it changes, and again on a new connection", async () => {
  let token: string | undefined;
  let seq = 0;
  const rig = await greetedHost({ auth: () => token });
  const advertise = () => rig.socket.action(ROOT_URI, ++seq, { type: "root/agentsChanged", agents });
  await advertise();
  token = "";
  await advertise();
  expect(tokensOn(rig.socket)).toEqual([]);
  token = "one";
  await Promise.all([advertise(), advertise()]);
  await rig.socket.reply("authenticate", {});
  await advertise();
  token = "two";
  await advertise();
  await rig.socket.reply("authenticate", {});
  expect([tokensOn(rig.socket), rig.host.isAuthenticated("https://r")]).toEqual([["one", "two"], true]);
  await rig.drop();
  await rig.socket.replay();
  expect([tokensOn(rig.socket), rig.status]).toEqual([["two"], "reconnecting"]);
  await rig.socket.reply("authenticate", {});
  expect(rig.status).toBe("connected");
});

test("auth/required asks the app, and cannot make the same token go round for ever", async () => {
  const reasons = [];
  const { socket } = await greetedHost({
    auth: (_, { reason }) => {
      reasons.push(reason);
      return { token: "same", expiresIn: 60 };
    },
  });
  for (let round = 0; round < 4; round++) {
    await socket.send({ method: "auth/required", params: { channel: ROOT_URI, resource, reason: "required" } });
    await socket.reply("authenticate", {});
  }
  expect(reasons).toEqual(["required", "required", "required", "required"]);
  expect(socket.sent("authenticate")).toMatchObject([{ params: { expiresIn: 60 } }, {}]);
});

test("a call that gets -32007 is retried once, after authenticating", async () => {
  const { host, socket, clock } = await greetedHost({ auth: () => "token" });
  const outcome = host.request("listSessions", {});
  await clock.settle();
  await socket.refuse("listSessions", -32007, { resources: [resource] });
  await socket.reply("authenticate", {});
  await socket.refuse("listSessions", -32007, { resources: [resource] });
  expect(await outcome).toMatchObject(failure("ProviderAuthenticationRequired"));
  expect(socket.methods).toEqual(["initialize", "listSessions", "authenticate", "listSessions"]);
});

test("with no token the call is not retried, and a call that waits for one can be aborted", async () => {
  const none = await greetedHost();
  const slow = await greetedHost({ auth: () => new Promise(() => {}) });
  const controller = new AbortController();
  const outcomes = [none, slow].map(({ host }) => host.request("listSessions", {}, controller));
  await none.clock.settle();
  for (const { socket } of [none, slow]) await socket.refuse("listSessions", -32007, { resources: [resource] });
  controller.abort();
  expect(await Promise.all(outcomes)).toMatchObject([failure("ProviderAuthenticationRequired"), failure("Cancelled")]);
});

test("a callback that throws is reported, and one that hangs is not waited for past the timeout", async () => {
  const throwing = await scriptedHost({ auth: () => Promise.reject(new Error("no keychain")) });
  await throwing.socket.greet(0, { agents });
  expect([throwing.status, throwing.problems]).toMatchObject([
    "connected",
    [{ detail: expect.stringContaining("no keychain") }],
  ]);

  const hanging = await scriptedHost({ auth: () => new Promise(() => {}) });
  await hanging.socket.greet(0, { agents });
  await hanging.clock.advance(30_000);
  expect(hanging.status).toBe("connected");
});

test("a token that the app sent itself is sent again on a new connection", async () => {
  const rig = await greetedHost();
  rig.host.request("authenticate", { resource: "https://r", token: "mine" });
  await rig.clock.settle();
  await rig.socket.reply("authenticate", {});
  await rig.drop();
  await rig.socket.replay();
  expect(tokensOn(rig.socket)).toEqual(["mine"]);
});

test("a call waits for a token no longer than its own timeout", async () => {
  const { host, socket, clock } = await greetedHost({ auth: () => new Promise(() => {}), requestTimeoutMs: 0 });
  const outcome = host.request("listSessions", {}, { timeoutMs: 1000 });
  await clock.settle();
  await socket.refuse("listSessions", -32007, { resources: [resource] });
  await clock.advance(1000);
  expect(await outcome).toMatchObject(failure("ProviderAuthenticationRequired"));
});
