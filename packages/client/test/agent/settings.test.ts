import { createSession, listModels, openSession, ROOT_URI, unwrap, waitFor } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { transfersOf } from "../../src/support/transfers.js";
import { connected, failure, HABITS, inSession, isOpen, success } from "./support.js";

const setting = (more) => ({ type: "string", title: "", sessionMutable: true, ...more });
const sessionConfig = {
  type: "object",
  properties: {
    isolation: setting({ enum: ["folder", "worktree"], default: "worktree" }),
    mode: setting({ enum: ["plan", "act"], chatMutable: true }),
    branch: setting({ enum: ["main"], enumDynamic: true }),
    sandbox: setting({ type: "boolean" }),
  },
};
const NEW_HOST = { habits: "vscode-next", sessionConfig };
const refused = (text) => failure("ValidationFailed", { detail: expect.stringContaining(text) });

describe.each(HABITS)("a new session's config, with %s habits", (habits) => {
  test.each([
    [{ isolation: "foldr" }, '"folder", "worktree"'],
    [{ isolation: true }, '"folder", "worktree"'],
    [{ isolaton: "folder" }, "Did you mean isolation?"],
    [{ Isolation: "folder" }, "Did you mean isolation?"],
    [{ sandbox: "true" }, "boolean"],
  ])("%j is refused before anything is made", async (config, text) => {
    const { host, requests } = connected({ habits, sessionConfig });
    expect(await createSession(host, { config })).toMatchObject(refused(text));
    expect(requests("createSession")).toEqual([]);
  });

  test("values that a schema leaves open, and settings that it doesn't list, are the host's to judge", async () => {
    const { host, requests } = connected({ habits, sessionConfig });
    const config = { isolation: "folder", branch: "feature", model: "plan", isolations: "many" };
    await createSession(host, { config });
    expect(requests("createSession")).toMatchObject([{ config }]);
  });

  test("a host that gives no schema is sent the config as it is", async () => {
    const { host, testHost } = connected({ habits });
    testHost.handle("resolveSessionConfig", () => {
      throw new RpcError(-32601, "No such method.");
    });
    unwrap(await createSession(host, { config: { isolation: "foldr" } }));
  });

  test("a later change is checked too", async () => {
    const { session } = await inSession({ habits, sessionConfig });
    expect(await session.configure({ mode: "bogus" })).toMatchObject(refused('"plan", "act"'));
    unwrap(await session.configure({ mode: "plan" }));
    expect(session.getSnapshot().state.config.values).toMatchObject({ mode: "plan" });
  });
});

describe("a chat's own settings", () => {
  test("a chat is made with a title and a config, which can be changed", async () => {
    const { session, testHost } = await inSession(NEW_HOST);
    const chat = unwrap(await session.createChat({ title: "Plans", config: { mode: "plan" } }));
    expect(testHost.stateOf(chat.uri, "chat")).toMatchObject({ title: "Plans", config: { values: { mode: "plan" } } });
    expect(await chat.configure({ mode: "bogus" })).toMatchObject(refused('"plan", "act"'));
    unwrap(await chat.configure({}, { replace: true }));
    expect(chat.getSnapshot().state.config.values).toEqual({});
  });

  test("a chat whose config the host rejects is removed again", async () => {
    const { session, testHost, clock } = await inSession(NEW_HOST);
    testHost.rejectNext();
    expect(await session.createChat({ config: { mode: "plan" } })).toMatchObject(failure("PolicyRejected"));
    await clock.settle();
    expect(session.getSnapshot().state.chats).toHaveLength(1);
  });

  test("an older VS Code gets the title by a rename, and is sent no config", async () => {
    const { session, chat, dispatched, clock } = await inSession({ habits: "vscode", sessionConfig });
    unwrap(await session.createChat({ title: "Plans" }));
    await clock.settle();
    expect(session.getSnapshot().state.chats[1].title).toBe("Plans");
    expect(await chat.configure({ mode: "plan" })).toMatchObject(failure("OrchestrationUnavailable"));
    expect(await session.createChat({ config: { mode: "plan" } })).toMatchObject(failure("OrchestrationUnavailable"));
    expect(dispatched("chat/configChanged")).toEqual([]);
  });

  test("without the capabilities, no provider or folder is sent", async () => {
    const agents = [{ provider: "one", capabilities: { multipleChats: {} } }, { provider: "two" }];
    const { host, requests } = connected({ habits: "vscode", agents });
    const workingDirectories = ["file:///workspace"];
    const session = unwrap(await createSession(host, { workingDirectories }));
    for (const options of [
      { provider: "two" },
      { workingDirectories: ["file:///other"] },
      { workingDirectories: [] },
    ]) {
      expect(await session.createChat(options)).toMatchObject(failure("OrchestrationUnavailable", { sent: false }));
    }
    unwrap(await session.createChat({ provider: "one", workingDirectories }));
    expect(requests("createChat").map(Object.keys)).toEqual([["channel", "chat"]]);
  });

  test("with the capability, a chat can have another agent", async () => {
    const { session } = await inSession({ ...NEW_HOST, agents: [{ provider: "one" }, { provider: "two" }] });
    expect(unwrap(await session.createChat({ provider: "two" })).getSnapshot().state.provider).toBe("two");
  });

  test("a fork is not silently given its source's agent in place of the one asked for", async () => {
    const { session, requests } = await inSession({ ...NEW_HOST, agents: [{ provider: "one" }, { provider: "two" }] });
    const chat = unwrap(await session.createChat({ provider: "two" }));
    const turn = chat.send("Hello");
    await turn.wait();
    await session.createChat({ provider: "one", source: { kind: "fork", chat: chat.uri, turnId: turn.id } });
    expect(requests("createChat").map(({ provider }) => provider)).toEqual(["two", "one"]);
  });

  test("openSession passes its view on to the chat", async () => {
    const { session, join, requests, chat } = await inSession();
    unwrap(await openSession(join(), session.uri, { view: { turns: 1 } }));
    expect(requests("subscribe").at(-1)).toEqual({ channel: chat.uri, view: { turns: 1 } });
  });
});

test.each([
  ["vscode-next", true],
  ["vscode", false],
])(
  "a sign-in with %s habits carries its account, and a target only if the host knows of those",
  async (habits, knows) => {
    const steps = { go: [{ kind: "tool", name: "search", signIn: "https://mcp.example" }] };
    const { chat, session, requests } = await inSession({ habits, steps });
    const onAuthenticate = (call) => call.authenticate({ token: "a-token", accountId: "me" });
    const { toolCalls } = unwrap(await chat.send("go", { onAuthenticate }).wait());
    const { target, accountId } = requests("authenticate").at(-1);
    const server = {
      kind: "mcpServer",
      session: session.uri,
      customizationId: toolCalls[0].contributor.customizationId,
    };
    expect({ target, accountId }).toEqual({ target: knows ? server : undefined, accountId: "me" });
  },
);

describe("listModels", () => {
  const agents = [{ provider: "late", models: [] }];

  test("it waits for a list that is still empty", async () => {
    const { host, testHost, clock } = connected({ agents });
    const listed = listModels(host);
    expect(await isOpen(clock, listed)).toBe(true);
    const models = [{ id: "m", provider: "late", name: "M" }];
    testHost.emit(ROOT_URI, {
      type: "root/agentsChanged",
      agents: [{ ...testHost.stateOf(ROOT_URI).agents[0], models }],
    });
    expect(await listed).toEqual(success(models));
  });

  test("it gives up on one that stays empty, even with no request timeout", async () => {
    const { host, clock } = connected({ agents, client: { requestTimeoutMs: 0 } });
    const listed = listModels(host);
    await clock.advance(30_000);
    expect(await listed).toMatchObject(failure("Timeout", { detail: expect.stringContaining("no models") }));
  });

  test("it names a missing agent or token at once", async () => {
    const { host } = connected({ agents: [{ ...agents[0], status: "authenticationRequired" }] });
    expect(await listModels(host, { provider: "other" })).toMatchObject(failure("ProviderUnavailable"));
    expect(await listModels(host)).toMatchObject(failure("ProviderAuthenticationRequired"));
  });
});

describe("waitFor", () => {
  const isRenamed = ({ title }) => title === "New";

  test("with no condition it gives the session list", async () => {
    const { host, testHost } = connected();
    const { session } = testHost.addSession();
    expect(await waitFor(host.sessions)).toMatchObject(success([{ resource: session }]));
  });

  test("it takes only live state", async () => {
    const { session, clock, goOffline, comeBack } = await inSession();
    unwrap(await session.rename("New"));
    await goOffline();
    const renamed = waitFor(session, isRenamed);
    expect(await isOpen(clock, renamed)).toBe(true);
    await comeBack();
    expect(await renamed).toMatchObject(success({ title: "New" }));
  });

  test.each([
    ["Timeout", ({ clock }) => clock.advance(100)],
    ["Cancelled", ({ aborter }) => aborter.abort()],
    ["NotFound", ({ testHost, session }) => testHost.disposeSession(session.uri)],
    ["RuntimeHostUnavailable", ({ host }) => host.close()],
  ])("it ends with %s", async (code, act) => {
    const world = { ...(await inSession()), aborter: new AbortController() };
    await world.chat.send("Hello").wait();
    const renamed = waitFor(world.session, isRenamed, { timeoutMs: 100, signal: world.aborter.signal });
    await act(world);
    expect(await renamed).toMatchObject(failure(code));
  });

  test("its default timeout does not run while a slow frame is passing", async () => {
    const { session, host, clock } = await inSession();
    const renamed = waitFor(session, isRenamed);
    for (let second = 0; second < 40; second++) {
      transfersOf(host.context).noteProgress();
      await clock.advance(1_000);
    }
    expect(await isOpen(clock, renamed)).toBe(true);
    await clock.advance(60_000);
    expect(await renamed).toMatchObject(failure("Timeout"));
  });

  test("a condition that throws gives a problem", async () => {
    const { session } = await inSession();
    expect(await waitFor(session, (state) => state.nothing.here)).toMatchObject(failure("ValidationFailed"));
  });
});
