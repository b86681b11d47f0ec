import { PROTOCOL_VERSIONS, ROOT_URI, unwrap } from "@ahp/abstractions";
import fc from "fast-check";
import { expect, test } from "vitest";
import { conformanceFile, hasConformance } from "../../../tools/test-support/conformance.js";
import { negotiate } from "../src/rules/negotiation.js";
import { SETTINGS } from "./samples.js";
import { puppet, say, setup } from "./support.js";

test.each(PROTOCOL_VERSIONS)("our client completes a turn on %s", async (version) => {
  const { chat } = await setup().real({ connection: { protocolVersions: [version] } });
  expect(unwrap(await chat.send("Hi").wait()).text).toBe("You said: Hi");
});

test("the highest version in common is agreed, and with none the connection is closed", async () => {
  const { dial, settle } = setup();
  const agreed = async (protocolVersions) => (await dial().initialize({ protocolVersions })).protocolVersion;
  expect(await agreed(["0.9.0", "0.7.0", "0.6.0"])).toBe("0.9.0");
  expect(await agreed(["0.9.0", "1.2.0", "1.0.0"])).toBe("1.2.0");
  expect(await dial().codeOf("initialize", { clientId: "a", protocolVersions: ["1.0.0", "1.0"] })).toBe(-32602);
  const old = dial();
  const { error } = await old.call("initialize", { clientId: "a", protocolVersions: ["0.8.0"] });
  await settle();
  expect(error).toMatchObject({ code: -32005, data: { supportedVersions: [...PROTOCOL_VERSIONS] } });
  expect(old.isClosed).toBe(true);
});

test.skipIf(!hasConformance)(
  "negotiation agrees with the protocol's own table, whose host speaks 1.0.0 and 0.9.0",
  () => {
    const cases = JSON.parse(conformanceFile("after-2026-08-04/version-negotiation.json"));
    expect(cases).toHaveLength(22);
    for (const { offered, expected, invalid } of cases) {
      const outcome = invalid
        ? { outcome: "malformed" }
        : expected
          ? { outcome: "agreed", version: expected }
          : { outcome: "none" };
      expect(negotiate(offered, ["1.0.0", "0.9.0"]), offered.join()).toEqual(outcome);
    }
  },
);

const pendingId = fc.constantFrom("a", "b", "c", "d");
const kind = fc.constantFrom("queued", "steering");
const clientAction = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(pendingId, kind)
      .map(([id, kind]) => ({ type: "chat/pendingMessageSet", id, kind, message: say(id) })),
  },
  fc.tuple(pendingId, kind).map(([id, kind]) => ({ type: "chat/pendingMessageRemoved", id, kind })),
  fc.uniqueArray(pendingId).map((order) => ({ type: "chat/queuedMessagesReordered", order })),
  fc.boolean().map((isRead) => ({ type: "chat/isReadChanged", isRead })),
  fc.boolean().map((isArchived) => ({ type: "chat/isArchivedChanged", isArchived })),
  fc.constantFrom("ask", "auto").map((mode) => ({ type: "session/configChanged", config: { mode } })),
  fc.constant({ type: "session/isReadChanged", isRead: true }),
);
const AGENT_STEPS = {
  text: (turn) => turn.text("Text"),
  reasoning: (turn) => turn.reasoning("Hm"),
  steering: (turn) => turn.steering(),
  config: (turn) => turn.session.setConfig({ mode: "auto" }),
  confirm: (turn) => void turn.toolCall({ name: "x" }).confirm(),
  finish: (turn) => turn.finish(),
};
const step = fc.oneof(
  { weight: 2, arbitrary: fc.record({ by: fc.nat(3), action: clientAction }) },
  fc.record({ agent: fc.constantFrom(...Object.keys(AGENT_STEPS)) }),
  { weight: 1, arbitrary: fc.record({ by: fc.nat(3), offline: fc.boolean() }) },
);

test("clients of all four versions share a chat, and each ends right by its own reducers", async () => {
  const reached = new Set();
  const holds = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), async (steps) => {
    const { agent, turns } = puppet({ config: SETTINGS, models: [{ id: "m", name: "M", vendor: "Maker" }] });
    const world = setup({ agent });
    const clients = await Promise.all(PROTOCOL_VERSIONS.map((version) => world.raw({ version })));
    const uris = await clients[0].open();
    for (const client of clients) await client.join(uris);
    await clients[0].start(uris.chat, "Go");
    const comeBack = async (index) => {
      if (!clients[index].isClosed) return;
      const { client, reconnect } = world.redial(clients[index]);
      reached.add((await reconnect()).result.type);
      clients[index] = client;
    };
    for (const { by, action, agent, offline } of steps) {
      if (agent) await AGENT_STEPS[agent](turns.at(-1));
      else await comeBack(by);
      if (offline) await clients[by].transport.close();
      if (action) await clients[by].dispatch(action.type.startsWith("chat/") ? uris.chat : uris.session, action);
      await world.clock.advance(3);
    }
    for (const index of clients.keys()) {
      await comeBack(index);
      await clients[index].expectInStep();
    }
    const [newest, ...older] = clients.map((client) => client.state(uris.chat));
    const queued = ({ queuedMessages = [] }) =>
      queuedMessages.filter(({ kind }) => kind !== "steering").map(({ id }) => id);
    for (const state of older) expect(queued(state)).toEqual(queued(newest));
    if (newest.queuedMessages?.some(({ kind }) => kind === "steering")) reached.add("steering in the list");
  });
  await fc.assert(holds, { seed: 11, numRuns: 60 });
  expect([...reached]).toEqual(expect.arrayContaining(["replay", "steering in the list"]));
});

test("a client is sent nothing that its version doesn't know", async () => {
  const { agent, turns } = puppet({ config: SETTINGS, models: [{ id: "m", name: "M", vendor: "Maker" }] });
  const { raw, settle } = setup({ agent });
  const clients = await Promise.all(["1.1.0", "1.0.0", "0.9.0"].map((version) => raw({ version })));
  const [newest, , oldest] = clients;
  const uris = await newest.open();
  for (const client of clients) await client.join(uris);
  await newest.start(uris.chat, "Go");
  await turns[0].reasoning("Hm");
  await turns[0].text("Text");
  await newest.dispatch(uris.chat, { type: "chat/configChanged", config: { mode: "auto" } });
  await newest.dispatch(uris.chat, { type: "chat/isReadChanged", isRead: true });
  for (const client of clients) await client.request("listSessions");
  await settle();
  const marks = ["chat/configChanged", "chatMutable", "vendor", '"duration"', "chat/isReadChanged"];
  const seen = clients.map(({ frames }) => marks.filter((mark) => JSON.stringify(frames).includes(mark)));
  expect(seen).toEqual([marks, ["chat/isReadChanged"], []]);
  expect((await oldest.request("listSessions")).items[0]).not.toHaveProperty("chats");
  expect(await oldest.refusal(uris.chat, { type: "chat/isReadChanged", isRead: false })).toMatch(/may not send/);
});

test("chat/configChanged is taken on 1.0.0, as VS Code's window sends it there", async () => {
  const client = await setup({ agent: puppet({ config: SETTINGS }).agent }).raw({ version: "1.0.0" });
  const { chat } = await client.open();
  expect(await client.refusal(chat, { type: "chat/configChanged", config: { mode: "auto" } })).toBeUndefined();
  expect(client.state(ROOT_URI).agents[0].models).toEqual([{ id: "default", name: "Default", provider: "helper" }]);
});
