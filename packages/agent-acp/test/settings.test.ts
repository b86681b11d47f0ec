import { createSession, listModels, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { failure, stage, until } from "./support/stage.js";

const select = (id, category, currentValue, values) => {
  const options = values.map((value) => ({ value, name: value.toUpperCase() }));
  return { id, name: id, type: "select", category, currentValue, options };
};
const configOptions = [
  select("model", "model", "large", ["small", "large"]),
  select("mode", "mode", "ask", ["ask", "auto"]),
  { id: "fast", name: "Fast", type: "boolean", currentValue: false },
];
const older = {
  modes: { currentModeId: "ask", availableModes: ["ask", "auto"].map((id) => ({ id, name: id })) },
  models: { currentModelId: "large", availableModels: ["small", "large"].map((id) => ({ modelId: id, name: id })) },
};
const handlers = {
  "session/set_config_option": () => ({}),
  "session/set_mode": () => ({}),
  "session/set_model": () => null,
};
const changesSentTo = (peer) =>
  peer.received
    .filter(({ method }) => method.includes("/set_"))
    .map(({ method, params: { sessionId, ...rest } }) => [method, rest]);
const modelIds = async (client) => unwrap(await listModels(client)).map(({ id }) => id);

test("models and settings are learnt in the first turn, and known at once after a restart", async () => {
  const staged = await stage({ offer: { configOptions } });
  expect(await modelIds(staged.client)).toEqual(["default"]);
  await staged.say("Hello", { model: "default" });
  expect(await modelIds(staged.client)).toEqual(["large", "small"]);

  await staged.restart();
  expect(await modelIds(staged.client)).toEqual(["large", "small"]);
  const { config } = unwrap(await createSession(staged.client)).getSnapshot().state;
  expect(config.values).toEqual({ mode: "ask", fast: false });
  expect(config.schema.properties.mode).toMatchObject({ enum: ["ask", "auto"], enumLabels: ["ASK", "AUTO"] });
  expect(staged.peers).toHaveLength(1);
});

test.each([
  [
    "options",
    { configOptions, ...older },
    [
      ["session/set_config_option", { configId: "model", value: "small" }],
      ["session/set_config_option", { configId: "mode", value: "auto" }],
      ["session/set_config_option", { configId: "fast", type: "boolean", value: true }],
    ],
  ],
  [
    "modes and models",
    older,
    [
      ["session/set_model", { modelId: "small" }],
      ["session/set_mode", { modeId: "auto" }],
    ],
  ],
])("choices among %s are sent before the prompt, once for each process", async (_, offer, expected) => {
  const { say, client, peers, clock } = await stage({ offer, handlers });
  await say();
  const { chat } = unwrap(await createSession(client, { config: { mode: "auto", fast: true } }));
  const turn = async () => unwrap(await chat.send("Hello", { model: "small" }).wait());
  await turn();
  await turn();
  await clock.advance(600_000);
  await turn();
  expect(peers.map(changesSentTo)).toEqual([[], expected, expected]);
  expect(peers[2].methods().at(-1)).toBe("session/prompt");
});

test("a mode that the agent picks is shown, and one that a user then picks is sent", async () => {
  const { say, client, peers } = await stage({ offer: older, handlers });
  await say();
  const session = unwrap(await createSession(client));
  unwrap(await session.chat.send("Hello").wait());
  peers[1].update({ sessionUpdate: "current_mode_update", currentModeId: "auto" });
  await until(session, ({ config }) => config.values.mode === "auto");
  unwrap(await session.chat.send("Hello").wait());
  expect(changesSentTo(peers[1])).toEqual([]);

  unwrap(await session.configure({ mode: "ask" }));
  unwrap(await session.chat.send("Hello").wait());
  expect(changesSentTo(peers[1])).toEqual([["session/set_mode", { modeId: "ask" }]]);
});

test("a model that the agent no longer has fails the turn, and a setting that it no longer has is given up", async () => {
  const { say, client, handlers } = await stage({ offer: { configOptions } });
  await say();
  const session = unwrap(await createSession(client, { config: { mode: "auto" } }));
  const fewer = [select("model", "model", "large", ["large"]), select("mode", "mode", "ask", ["ask"])];
  handlers["session/new"] = () => ({ sessionId: "later", configOptions: fewer });
  const refused = await session.chat.send("Hello", { model: "small" }).wait();
  expect(refused).toMatchObject(failure(/no model "small".*Choose from: large/));

  unwrap(await session.chat.send("Hello").wait());
  const { config } = session.getSnapshot().state;
  expect(session.chat.getSnapshot().state.turns[1].responseParts[0].content).toMatch(/not offer "auto".*uses "ask"/);
  expect(config.values.mode).toBe("ask");
});
