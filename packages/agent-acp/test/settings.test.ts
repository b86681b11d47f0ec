import { createSession, listModels, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { chunk, failure, stage, until } from "./support/stage.js";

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
  expect(config.values).toEqual({});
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

const modesSentTo = (peer) => changesSentTo(peer).map(([, { modeId, value }]) => modeId ?? value);
const greet = async (chat) => unwrap(await chat.send("Hello").wait());

test("the mode that an agent was once started in is not forced on later sessions", async () => {
  const staged = await stage({ offer: { modes: { ...older.modes, currentModeId: "auto" } }, handlers });
  await staged.say();
  staged.handlers["session/new"] = () => ({ sessionId: "careful", ...older });
  await staged.restart();
  await greet(unwrap(await createSession(staged.client)).chat);
  expect(staged.peers.map(modesSentTo)).toEqual([[], []]);
});

test("a mode that the agent picks is shown in its chat and reaches no other, and a user's reaches all", async () => {
  const { say, client, peers } = await stage({
    offer: older,
    handlers,
    prompt(peer, { prompt }) {
      if (prompt[0].text === "Switch") peer.update({ sessionUpdate: "current_mode_update", currentModeId: "auto" });
    },
  });
  await say();
  const session = unwrap(await createSession(client, { config: { mode: "ask" } }));
  const earlier = unwrap(await session.createChat());
  unwrap(await session.chat.send("Switch").wait());
  const state = await until(session.chat, ({ config }) => config.values.mode === "auto");
  expect(state.turns[0].responseParts).toMatchObject([{ content: 'Puppet set Mode to "auto" in this chat.' }]);
  for (const chat of [session.chat, earlier, unwrap(await session.createChat())]) await greet(chat);
  expect(peers.map(modesSentTo)).toEqual([[], [], [], []]);

  unwrap(await session.configure({ mode: "ask" }));
  unwrap(await earlier.configure({ mode: "auto" }));
  for (const chat of [session.chat, earlier]) await greet(chat);
  expect(peers.map(modesSentTo)).toEqual([[], ["ask"], ["auto"], []]);
});

test("a choice that is taken back gives way to the agent's own", async () => {
  const { say, client, peers } = await stage({ offer: older, handlers });
  await say();
  const session = unwrap(await createSession(client, { config: { mode: "auto" } }));
  await greet(session.chat);
  unwrap(await session.configure({}, { replace: true }));
  await greet(session.chat);
  expect(modesSentTo(peers[1])).toEqual(["auto", "ask"]);
});

test("the agent's echo of a change does not undo the user's next one", async () => {
  const staged = await stage({ offer: older });
  await staged.say();
  const session = unwrap(await createSession(staged.client, { config: { mode: "auto" } }));
  staged.handlers["session/set_mode"] = async ({ modeId }, peer) => {
    unwrap(await session.configure({ mode: "ask" }));
    peer.update({ sessionUpdate: "current_mode_update", currentModeId: modeId });
    return {};
  };
  await greet(session.chat);
  await greet(session.chat);
  expect(modesSentTo(staged.peers[1])).toEqual(["auto", "ask"]);
});

test("the first session on a store gets its settings, and is told of one that the agent lacks", async () => {
  const { client, peers } = await stage({ offer: { configOptions }, handlers });
  const session = unwrap(await createSession(client, { config: { mode: "auto", fast: true, colour: "red" } }));
  await greet(session.chat);
  unwrap(await session.configure({ mode: "ask" }));
  await greet(session.chat);
  expect(modesSentTo(peers[0])).toEqual(["auto", true, "ask"]);
  expect(session.chat.getSnapshot().state.turns.map(({ responseParts }) => responseParts)).toMatchObject([
    [{ content: expect.stringMatching(/no setting "colour".*mode, fast/) }],
    [],
  ]);
});

test.each([
  ["does not offer", "plan", /not offer "plan" for mode.*Choose from: ask, auto/],
  ["does not take up", "auto", /stayed in the mode "ask"/],
])("no prompt is sent if the agent %s the user's mode", async (_, mode, words) => {
  const unchanged = { "session/set_config_option": () => ({ configOptions }) };
  const { client, peers } = await stage({ offer: { configOptions }, handlers: unchanged });
  const { chat } = unwrap(await createSession(client, { config: { mode } }));
  expect(await chat.send("Hello").wait()).toMatchObject(failure(words));
  expect(peers[0].methods()).not.toContain("session/prompt");
});

test("a model that the agent no longer has fails the turn, and a lesser setting that it no longer has is given up", async () => {
  const effort = (...values) => select("effort", "thought_level", "low", values);
  const { say, client, handlers } = await stage({
    offer: { configOptions: [configOptions[0], effort("low", "high")] },
  });
  await say();
  const { chat } = unwrap(await createSession(client, { config: { effort: "high" } }));
  const fewer = [select("model", "model", "large", ["large"]), effort("low")];
  handlers["session/new"] = () => ({ sessionId: "later", configOptions: fewer });
  const refused = await chat.send("Hello", { model: "small" }).wait();
  expect(refused).toMatchObject(failure(/no model "small".*Choose from: large/));

  await greet(chat);
  const { turns, config } = chat.getSnapshot().state;
  expect(turns[1].responseParts[0].content).toMatch(/not offer "high".*uses "low"/);
  expect(config.values.effort).toBe("low");
});

test.each([
  [true, 2],
  [false, 1],
])(
  "after a refused setting, an agent is restarted only if it can reopen its session (%s)",
  async (loadSession, count) => {
    const staged = await stage({ offer: older, handshake: { agentCapabilities: { loadSession } } });
    const { chat } = unwrap(await createSession(staged.client, { config: { mode: "auto" } }));
    expect(await chat.send("Hello").wait()).toMatchObject(failure(/refused session\/set_mode/));
    Object.assign(staged.handlers, handlers);
    await greet(chat);
    expect(staged.peers).toHaveLength(count);
  },
);

test("Gemini, which only mentions a change of mode in its reply, is put back in the chosen one", async () => {
  const { client, peers } = await stage({
    handshake: { agentInfo: { name: "gemini-cli" } },
    offer: older,
    handlers,
    prompt: (peer) => peer.update(chunk("[MODE_UPDATE] auto"), chunk("Done.")),
  });
  const { chat } = unwrap(await createSession(client, { config: { mode: "ask" } }));
  await greet(chat);
  const before = modesSentTo(peers[0]).length;
  await greet(chat);
  expect(modesSentTo(peers[0]).slice(before)).toEqual(["ask"]);
  expect(chat.getSnapshot().state.turns[0].responseParts).toMatchObject([
    { kind: "systemNotification", content: "[MODE_UPDATE] auto" },
    { kind: "markdown", content: "Done." },
  ]);
});

test("a notice gives a mode by its name, since its id may be a URL", async () => {
  const { say, notices } = await stage({
    offer: { configOptions },
    prompt: (peer) => peer.update({ sessionUpdate: "current_mode_update", currentModeId: "auto" }),
  });
  await say();
  expect(notices()).toEqual(['Puppet set mode to "AUTO" in this chat.']);
});
