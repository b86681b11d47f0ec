import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ROOT_URI, unwrap } from "@ahp/abstractions";
import { memoryStore } from "@ahp/host";
import { folders } from "@ahp/host/node";
import { expect, onTestFinished, test } from "vitest";
import { assemble } from "../src/create-host.js";
import { SETTINGS, sampleActions, sampleCommands } from "./samples.js";
import { callsOf, deferred, errorOf, faultyStore, puppet, setup } from "./support.js";

const ownersOnly = ({ principal, session }) => !session || session.owner === principal;
const API = { resource: "https://api.test" };

/** Ann's session, with a turn that waits for an approval and an answer, and Mallory's connection. */
async function annAndMallory(authorize = ownersOnly) {
  const store = faultyStore();
  const { agent, turns } = puppet({
    config: SETTINGS,
    multipleDirectories: true,
    protectedResources: [{ ...API, required: false }],
  });
  const world = setup({ agent, store, authorize });
  const mallory = await world.raw({ principal: "mallory" });
  const ann = await world.raw({ principal: "ann" });
  const uris = await ann.open();
  const otherChat = "ahp-chat:/other";
  await ann.request("createChat", { channel: uris.session, chat: otherChat });
  await ann.start(uris.chat, "Private plans");
  await ann.queue(uris.chat, "waiting");
  void turns[0].toolCall({ name: "write" }).confirm({ edits: [{ uri: "file:///a", after: "Private text" }] });
  void turns[0].ask({ questions: [{ id: "q", kind: "text", message: "Private question" }] });
  await world.clock.advance(500);
  const { activeTurn } = ann.state(uris.chat);
  const [{ toolCallId, edits }] = callsOf(activeTurn);
  const about = {
    ...uris,
    otherChat,
    turnId: activeTurn.id,
    toolCallId,
    requestId: activeTurn.responseParts[1].request.id,
  };
  return { ...world, ...about, about, store, ann, mallory, contentUri: edits.items[0].after.content.uri };
}

test("the samples hold every command that the host serves, and every action on a session or a chat", () => {
  const wire = readFileSync(new URL("../../abstractions/src/generated/rules.ts", import.meta.url), "utf8");
  const dispatchable = wire.match(/"(chat|session)\/\w+"/g).map((quoted) => JSON.parse(quoted));
  expect(new Set(sampleActions({}).map(([, { type }]) => type))).toEqual(new Set(dispatchable));
  const { commands } = assemble({ agents: [puppet().agent] });
  expect(new Set(sampleCommands({}).map(([method]) => method))).toEqual(new Set(Object.keys(commands)));
});

test("no command and no action of the wrong principal changes or reveals anything", async () => {
  const { ann, mallory, about, session, chat, store, contentUri, dial, redial } = await annAndMallory();
  const [framesBefore, writesBefore] = [ann.frames.length, store.written.length];
  for (const [channel, action] of sampleActions({ ...about, clientId: mallory.clientId })) {
    expect(await mallory.refusal(channel, action), action.type).toMatch(/doesn't allow you/);
  }
  const harmless = ["listSessions", "authenticate", "resolveSessionConfig", "sessionConfigCompletions"];
  for (const [method, params] of sampleCommands({ ...about, uri: contentUri })) {
    const expected = harmless.includes(method) ? undefined : method === "createSession" ? -32003 : -32009;
    expect(await mallory.codeOf(method, params), method).toBe(expected);
  }
  const again = dial({ principal: "mallory", clientId: mallory.clientId });
  expect((await again.initialize({ initialSubscriptions: [session, chat] })).snapshots).toEqual([]);
  const { client, reconnect } = redial(again, { principal: "mallory" });
  expect((await reconnect({ subscriptions: [session, chat] })).result).toEqual({
    type: "replay",
    actions: [],
    missing: [session, chat],
  });
  expect({ frames: ann.frames.length, writes: store.written.length }).toEqual({
    frames: framesBefore,
    writes: writesBefore,
  });

  const own = await client.open();
  await client.subscribe(ROOT_URI);
  const attached = await client.start(own.chat, "Read it", {
    attachments: [{ type: "chat", label: "Hers", resource: chat }],
  });
  expect(attached.rejectionReason).toMatch(/doesn't exist/);
  await ann.dispatch(session, { type: "session/titleChanged", title: "Private title" });
  await ann.request("disposeSession", { channel: session });
  expect(JSON.stringify([mallory.frames, again.frames, client.frames])).not.toMatch(/Private/);
  const news = [...mallory.frames, ...client.frames].filter(({ method }) => method?.startsWith("root/"));
  expect(JSON.stringify(news)).not.toContain(`"${session}"`);
});

test("a principal that is allowed only the handshake can use no command", async () => {
  const { mallory, about } = await annAndMallory(
    ({ principal, operation }) => principal === "ann" || operation === "initialize",
  );
  expect(mallory.states.size).toBe(0);
  for (const [method, params] of [...sampleCommands(about), ["subscribe", { channel: ROOT_URI }]]) {
    expect(await mallory.codeOf(method, params), method).toBe(-32009);
  }
});

test("a rule against starting turns can't be got round", async () => {
  const { mallory, about, chat, session } = await annAndMallory(
    ({ principal, operation }) => principal === "ann" || operation !== "chat/turnStarted",
  );
  await mallory.join(about);
  expect((await mallory.queue(chat, "mine")).rejectionReason).toMatch(/doesn't allow you/);
  expect(await mallory.refusal(chat, { type: "chat/turnResume", turnId: "t" })).toMatch(/doesn't allow you/);
  const [, create] = sampleCommands({ session }).find(([method]) => method === "createChat");
  expect(await mallory.codeOf("createChat", create)).toBe(-32009);
});

test("a subscriber that loses its right is disconnected before the next action, and gets no replay", async () => {
  let isShared = true;
  const { ann, mallory, about, session, chat, redial, settle } = await annAndMallory(
    (request) => isShared || ownersOnly(request),
  );
  await mallory.join(about);
  isShared = false;
  await ann.dispatch(session, { type: "session/titleChanged", title: "Secret" });
  await settle();
  const { client, reconnect } = redial(mallory, { principal: "mallory" });
  expect(mallory.isClosed).toBe(true);
  expect((await reconnect()).result.missing).toEqual([session, chat]);
  expect(JSON.stringify([mallory.frames, client.frames])).not.toMatch(/Secret/);
});

test("a client id belongs to its principal", async () => {
  const { ann, dial, redial, session, mallory, store } = await annAndMallory();
  const { clientId } = ann;
  expect(await dial({ principal: "mallory" }).codeOf("initialize", { clientId, protocolVersions: ["1.1.0"] })).toBe(
    -32009,
  );
  expect((await redial(ann, { principal: "mallory" }).reconnect()).error.code).toBe(-32009);
  expect(await mallory.codeOf("createSession", { channel: "a:/1", activeClient: { clientId, tools: [] } })).toBe(
    -32602,
  );
  const offer = { type: "session/activeClientSet", activeClient: { clientId: mallory.clientId, tools: [] } };
  expect(await ann.refusal(session, offer)).toMatch(/only its own/);
  const restarted = setup({ store: store.afterCrash(), authorize: ownersOnly });
  await expect(restarted.raw({ principal: "mallory", clientId })).rejects.toThrow(/someone else's/);
  await restarted.raw({ principal: "ann", clientId });
});

test("ownership survives a restart, and pages of the list hold only one's own", async () => {
  const store = memoryStore();
  const first = setup({ store, authorize: ownersOnly });
  const [ann, bob] = [await first.raw({ principal: "ann" }), await first.raw({ principal: "bob" })];
  for (const channel of ["a:/1", "a:/2"]) await ann.request("createSession", { channel });
  for (let count = 0; count < 120; count++) await bob.request("createSession", { channel: `b:/${count}` });
  await first.host.close();
  const again = await setup({ store, authorize: ownersOnly }).raw({ principal: "ann" });
  const page = await again.request("listSessions", { limit: 1 });
  const rest = await again.request("listSessions", { limit: 1, cursor: page.nextCursor });
  expect([page, rest]).toEqual([
    { items: [expect.objectContaining({ resource: "a:/2" })], nextCursor: expect.not.stringContaining("b:/") },
    { items: [expect.objectContaining({ resource: "a:/1" })] },
  ]);
  expect(await again.codeOf("subscribe", { channel: "b:/1" })).toBe(-32009);
});

test.each([
  ["throws", () => JSON.parse("{"), 1],
  ["returns a promise", async () => true, 1],
  ["returns something that is merely truthy", () => "yes", 0],
])("an authorize that %s refuses", async (_, authorize, reports) => {
  const { dial, problems } = setup({ authorize });
  await expect(dial().initialize()).rejects.toThrow(/doesn't allow you/);
  expect(problems).toHaveLength(reports);
});

test("a window's settings reach no other client, no replay and no store", async () => {
  const store = faultyStore();
  const { raw, redial } = setup({ store });
  const [window, other] = [await raw({ name: "vscode-editor-window", version: "0.9.0" }), await raw()];
  const late = redial(other);
  const action = { type: "root/configChanged", config: { "http.proxy": "http://user:secret@proxy.test" } };
  for (let count = 0; count < 2; count++)
    window.send({ method: "dispatchAction", params: { channel: ROOT_URI, clientSeq: 0, action } });
  await window.start((await window.open()).chat, "Hello");
  expect(window.envelopes.filter(({ channel }) => channel === ROOT_URI)).toHaveLength(2);
  await late.reconnect();
  await late.client.subscribe(ROOT_URI);
  expect(JSON.stringify([other.frames, late.client.frames, store.written])).not.toMatch(/proxy/);
  expect(await late.client.refusal(ROOT_URI, action)).toBe("This host has no settings.");
});

test("an agent's token belongs to one connection, and is checked, expires and can be revoked", async () => {
  const tokens = [];
  const checkToken = async (_resource, token) => token.startsWith("good");
  const run = (turn) => void tokens.push(turn.token(API.resource));
  const { raw, clock } = setup({ agent: { provider: "helper", protectedResources: [API], checkToken, run } });
  const [ann, bob] = [await raw(), await raw()];
  expect((await ann.call("createSession", { channel: "a:/1" })).error).toMatchObject({
    code: -32007,
    data: { resources: [API] },
  });
  expect(await ann.codeOf("authenticate", { ...API, token: "bad" })).toBe(-32007);
  expect(await ann.codeOf("authenticate", { resource: "https://other.test", token: "good" })).toBe(-32602);
  const target = { kind: "mcpServer", session: "a:/1", customizationId: "x" };
  expect(await ann.codeOf("authenticate", { ...API, token: "good", target })).toBe(-32602);
  await ann.request("authenticate", { ...API, token: "good-ann", expiresIn: 60 });
  const uris = await ann.open();
  const { chat } = uris;
  const lastError = () => errorOf(ann.state(chat).turns.at(-1))?.error.errorType;
  await ann.start(chat, "With a token");
  await bob.join(uris);
  await bob.start(chat, "Without");
  expect(lastError()).toBe("authenticationRequired");
  await bob.request("authenticate", { ...API, token: "good-bob" });
  await bob.dispatch(chat, { type: "chat/turnResume", turnId: bob.state(chat).turns.at(-1).id });
  await bob.request("authenticate", { ...API, token: "" });
  await bob.start(chat, "Revoked");
  await clock.advance(60_000);
  await ann.start(chat, "Expired");
  expect(tokens).toEqual(["good-ann", "good-bob"]);
  expect([ann, bob].map((client) => client.notified("auth/required").map(({ reason }) => reason))).toEqual([
    ["expired"],
    ["required", "required"],
  ]);
});

test("our client signs in when asked, and a token that an agent quotes reaches no client, store or report", async () => {
  const store = faultyStore();
  const run = (turn) => Promise.reject(new Error(`The API refused ${turn.token(API.resource)}.`));
  const checkToken = (_resource, token) => token === "t0ps3cret" || JSON.parse(token);
  const { real, raw, problems } = setup({
    store,
    agent: { provider: "helper", protectedResources: [API], checkToken, run },
  });
  const { chat } = await real({ connection: { auth: () => "t0ps3cret" } });
  const other = await raw();
  await other.subscribe(chat.uri);
  expect((await chat.send("Go").wait()).problem.detail).toMatch(/The API refused \[redacted\]/);
  expect(await other.codeOf("authenticate", { ...API, token: "s3cret" })).toBe(-32603);
  expect(problems).toHaveLength(2);
  expect(JSON.stringify([other.frames, store.written, problems])).not.toMatch(/s3cret/);
});

test("a token check that hangs holds up only its own connection, and not for ever", async () => {
  const agent = { ...puppet().agent, protectedResources: [API], checkToken: () => deferred().promise };
  const { raw, clock } = setup({ agent });
  const client = await raw();
  const answer = client.call("authenticate", { ...API, token: "a" });
  await clock.advance(10_000);
  expect((await answer).error.message).toMatch(/failed to check a token/);
});

/** A served folder with a link that leads out of it, beside a folder that isn't served. */
function disk() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "ahp-host-")));
  onTestFinished(() => rmSync(base, { recursive: true }));
  for (const folder of ["work/sub", "work-private"]) mkdirSync(join(base, folder), { recursive: true });
  writeFileSync(join(base, "work/a.txt"), "héllo");
  writeFileSync(join(base, "work-private/b.txt"), "private");
  symlinkSync(join(base, "work-private"), join(base, "work/out"));
  return {
    base,
    workspace: folders([join(base, "work")], { maxFileBytes: 6 }),
    at: (path) => `${pathToFileURL(base).href}/${path}`,
  };
}

test("files inside the folders can be read, and nothing else", async () => {
  const { base, workspace, at } = disk();
  const client = await setup({ workspace }).raw();
  expect(await client.request("resourceRead", { uri: at("work/a.txt") })).toEqual({ data: "héllo", encoding: "utf-8" });
  expect(await client.request("resourceRead", { uri: at("work/a.txt"), position: 3, length: 2 })).toMatchObject({
    data: "ll",
    size: 6,
  });
  expect(await client.request("resourceResolve", { uri: at("work/sub") })).toMatchObject({ type: "directory" });
  expect(await client.request("resourceRequest", { uri: at("work/a.txt"), read: true })).toEqual({});
  expect((await client.request("resourceList", { uri: at("work") })).entries.map(({ name }) => name)).toEqual([
    "a.txt",
    "sub",
  ]);
  expect(await client.codeOf("resourceResolve", { uri: at("work/none") })).toBe(-32008);
  for (const path of [
    "work-private/b.txt",
    "work/out/b.txt",
    "work/../work-private/b.txt",
    "work/%2e%2e/work-private/b.txt",
  ]) {
    for (const method of ["resourceRead", "resourceList", "resourceResolve", "resourceRequest"]) {
      expect(await client.codeOf(method, { uri: at(path) }), `${method} ${path}`).toBe(-32009);
    }
  }
  expect(await client.codeOf("resourceRequest", { uri: at("work/a.txt"), write: true })).toBe(-32009);
  writeFileSync(join(base, "work/a.txt"), "too long");
  expect((await client.call("resourceRead", { uri: at("work/a.txt") })).error.message).toMatch(/maxFileBytes/);
  expect(() => folders([join(base, "none")])).toThrow(/not a directory/);
});

test("working directories stay inside the folders, even if one is swapped for a link later", async () => {
  const { base, workspace, at } = disk();
  const run = (turn) => turn.text(turn.session.workingDirectories.join());
  const { real } = setup({ workspace, agent: { provider: "helper", multipleDirectories: true, run } });
  const { client, session, chat } = await real();
  for (const path of ["work-private", "work/out", "work/a.txt", "work/none"]) {
    const directory = at(path);
    const created = await client.request("createSession", { channel: "a:/1", workingDirectories: [directory] });
    const added = await session.channel.dispatch({ type: "session/workingDirectorySet", directory });
    expect([created.problem?.detail, added.problem?.detail], path).toEqual(
      Array(2).fill(expect.stringMatching(/working directory/)),
    );
  }
  unwrap(await session.channel.dispatch({ type: "session/workingDirectorySet", directory: at("work/sub") }));
  expect((await session.channel.dispatch({ type: "session/workingDirectoryRemoved", directory: at("work") })).ok).toBe(
    false,
  );
  expect(unwrap(await chat.send("Where?").wait()).text).toBe(`${at("work")},${at("work/sub")}`);
  rmSync(join(base, "work/sub"), { recursive: true });
  symlinkSync(join(base, "work-private"), join(base, "work/sub"));
  expect((await chat.send("And now?").wait()).problem.detail).toMatch(/working directory can't be used/);
});

test("with no workspace, a session's directory is only a label", async () => {
  const { chat, session } = await setup({ run: (turn) => turn.text(`${turn.session.workingDirectories.length}`) }).real(
    { workingDirectories: ["file:///anywhere"] },
  );
  expect(session.getSnapshot().state.workingDirectories).toEqual(["file:///anywhere"]);
  expect(unwrap(await chat.send("Where?").wait()).text).toBe("0");
});

test("authorize is asked about the file itself, however a client spells its URI", async () => {
  const { base, workspace, at } = disk();
  writeFileSync(join(base, "work/sub/key"), "secret");
  symlinkSync(join(base, "work/sub"), join(base, "work/alias"));
  const client = await setup({ workspace, authorize: ({ uri }) => !uri?.startsWith(at("work/sub")) }).raw();
  const spellings = ["work/sub", "work/%73ub", "work//sub", "work/./sub", "work/alias"].map(at);
  for (const folder of [...spellings, at("work/sub").replace("file://", "FILE://localhost")]) {
    const codes = [
      await client.codeOf("resourceRead", { uri: `${folder}/key` }),
      await client.codeOf("resourceResolve", { uri: `${folder}/none` }),
      await client.codeOf("resourceList", { uri: folder }),
      await client.codeOf("resourceRequest", { uri: folder, read: true }),
      await client.codeOf("createSession", { channel: "a:/1", workingDirectories: [folder] }),
    ];
    expect(codes, folder).toEqual(Array(5).fill(-32009));
  }
  expect((await client.request("resourceRead", { uri: at("work/%61.txt") })).data).toBe("héllo");
});

test.skipIf(process.platform === "win32")("an agent's working directory is the one that was checked", async () => {
  const { base, workspace, at } = disk();
  // A URL parser takes each backslash for a slash, and would end up in the private folder.
  const name = "x\\..\\..\\work-private";
  mkdirSync(join(base, "work", name));
  const run = (turn) => turn.text(fileURLToPath(turn.session.workingDirectories[0]));
  const { chat } = await setup({ workspace, run }).real({ workingDirectories: [at(`work/${name}`)] });
  expect(unwrap(await chat.send("Where?").wait()).text).toBe(join(base, "work", name));
});

test("a subscriber that loses its right to the root hears no more of the agents", async () => {
  let isAllowed = true;
  const started = deferred();
  const { raw, settle } = setup({ agent: puppet({ start: started.resolve }).agent, authorize: () => isAllowed });
  const client = await raw();
  isAllowed = false;
  (await started.promise).update({ displayName: "New" });
  await settle();
  expect(client.envelopes).toEqual([]);
  expect(client.isClosed).toBe(true);
});
