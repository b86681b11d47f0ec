import { createSession, openSession, providerStatus, unwrap } from "@ahp/client";
import { describe, expect, test } from "vitest";
import { connected, failure, HABITS, HOLD, inSession, say, success } from "./support.js";

describe.each(HABITS)("with %s habits", (habits) => {
  test("a session gets the first agent, its settings, and a URI in the host's form", async () => {
    const { host, requests } = connected({ habits, agents: [{ provider: "one" }, { provider: "two" }] });
    const settings = { workingDirectories: ["file:///workspace"], config: { isolation: "folder" } };
    const session = unwrap(await createSession(host, settings));
    expect(session.uri).toMatch(habits === "vscode" ? /^one:\/[\w-]{36}$/ : /^ahp-session:\/[\w-]{36}$/);
    expect(requests("createSession")).toEqual([{ channel: session.uri, provider: "one", ...settings }]);
    expect([session.getSnapshot().status, session.chat.getSnapshot().status]).toEqual(["live", "live"]);
  });

  test("the caller's provider and URI are used as they are", async () => {
    const { host } = connected({ habits, agents: [{ provider: "one" }, { provider: "two" }] });
    const session = unwrap(await createSession(host, { provider: "two", uri: "two:/mine" }));
    expect(session).toMatchObject({ uri: "two:/mine" });
    expect(session.getSnapshot().state.provider).toBe("two");
  });

  test("another client opens the session and sees its history and new title", async () => {
    const { chat, session, join } = await inSession({ habits, steps: { hi: [say("hello")] } });
    await chat.send("hi").wait();
    unwrap(await session.rename("Greetings"));
    const joined = unwrap(await openSession(join(), session.uri));
    expect(joined.getSnapshot().state.title).toBe("Greetings");
    expect(await joined.chat.follow().wait()).toMatchObject(success({ status: "completed", text: "hello" }));
  });

  test("opening a session that does not exist holds nothing", async () => {
    const { host } = connected({ habits });
    expect(await openSession(host, "test:/nothing")).toMatchObject(failure("NotFound"));
    expect(host.subscriptions).toEqual(["ahp-root://"]);
  });

  test("disposing releases every channel and timer, and leaves the turn running", async () => {
    const { session, host, sent, hostChat, clock } = await inSession({
      habits,
      steps: { go: [HOLD] },
      tools: { noop: { run: () => "" } },
    });
    unwrap(await session.createChat());
    const turn = await sent("go");
    await session[Symbol.asyncDispose]();
    await clock.settle();
    expect(await turn.wait()).toMatchObject(failure("Cancelled"));
    expect(await turn.cancel()).toMatchObject(failure("Cancelled"));
    expect(await session.chat.send("more").wait()).toMatchObject(failure("Cancelled"));
    expect(hostChat().activeTurn.message.text).toBe("go");
    expect(host.subscriptions).toEqual(["ahp-root://"]);
    expect(clock.pendingTimers).toBe(0);
  });

  test("deleting removes the session from the host", async () => {
    const { session, testHost, host, clock } = await inSession({ habits, tools: { noop: { run: () => "" } } });
    await session.chat.send("hi").wait();
    unwrap(await session.delete());
    await clock.settle();
    expect(testHost.stateOf(session.uri)).toBeUndefined();
    expect(host.subscriptions).toEqual(["ahp-root://"]);
  });

  test("a second chat has turns of its own, can be opened again, and can be deleted", async () => {
    const { session, chat, clock } = await inSession({ habits });
    const second = unwrap(await session.createChat());
    unwrap(await second.send("two").wait());
    expect(chat.getSnapshot().state.turns).toEqual([]);
    const again = unwrap(await session.openChat(second.uri));
    expect(again.getSnapshot().state.turns).toMatchObject([{ message: { text: "two" } }]);
    unwrap(await second.delete());
    await clock.settle();
    expect(session.getSnapshot().state.chats).toHaveLength(1);
    expect(again.getSnapshot().status).toBe("ended");
  });

  test("a fork copies the history, and a side chat starts empty", async () => {
    const { session, chat } = await inSession({ habits });
    const turn = chat.send("one");
    await turn.wait();
    await chat.send("two").wait();
    const branch = async (kind) => {
      const made = unwrap(await session.createChat({ source: { kind, chat: chat.uri, turnId: turn.id } }));
      return made.getSnapshot().state.turns.map(({ message }) => message.text);
    };
    expect(await branch("fork")).toEqual(["one"]);
    expect(await branch("sideChat")).toEqual([]);
  });

  test.each([
    [{}, undefined],
    [{ multipleChats: { sideChat: true } }, "fork"],
    [{ multipleChats: { fork: true } }, "sideChat"],
  ])("with capabilities %j, a chat from source %s is refused unsent", async (capabilities, kind) => {
    const { session, chat, requests } = await inSession({ habits, agents: [{ provider: "test", capabilities }] });
    const source = kind && { kind, chat: chat.uri, turnId: "any" };
    expect(await session.createChat({ source })).toMatchObject(failure("OrchestrationUnavailable"));
    expect(requests("createChat")).toEqual([]);
  });

  test("several directories need the capability", async () => {
    const { host } = connected({ habits, agents: [{ provider: "test", capabilities: {} }] });
    const created = await createSession(host, { workingDirectories: ["file:///a", "file:///b"] });
    expect(created).toMatchObject(failure("OrchestrationUnavailable"));
  });

  test.each([
    ["available", undefined],
    ["unavailable", "ProviderUnavailable"],
    ["authenticationRequired", "ProviderAuthenticationRequired"],
    ["misconfigured", "ProviderMisconfigured"],
    ["outdated", "ProviderOutdated"],
  ])("providerStatus says that an agent is %s", async (status, code) => {
    const found = await providerStatus(connected({ habits, providerStatus: status }).host, "test");
    expect([found.status, found.problem?.code]).toEqual([status, code]);
  });

  test("an agent that needs a token is available once it has one", async () => {
    const { host } = connected({ habits, providerStatus: "authenticationRequired", client: { auth: () => "token" } });
    expect(await providerStatus(host)).toMatchObject({ status: "available", agent: { provider: "test" } });
  });
});

test("older turns load a page at a time", async () => {
  const { host, testHost } = connected();
  const turn = (id) => ({ id, message: { text: id, origin: { kind: "user" } }, responseParts: [], state: "complete" });
  const uris = testHost.addSession({ turns: ["a", "b", "c"].map(turn) });
  await host.channel("chat", uris.chat, { view: { turns: 1 } }).ready();
  const { chat } = unwrap(await openSession(host, uris.session));
  const ids = () => chat.getSnapshot().state.turns.map(({ id }) => id);
  expect(ids()).toEqual(["c"]);
  while (unwrap(await chat.loadOlderTurns()));
  expect(ids()).toEqual(["a", "b", "c"]);
  expect(await chat.loadOlderTurns()).toEqual(success(false));
});

test("a chat is renamed only on a host that can do that", async () => {
  const spec = await inSession();
  expect(await spec.chat.rename("Notes")).toMatchObject(failure("OrchestrationUnavailable"));
  const { chat, clock, requests } = await inSession({ habits: "vscode" });
  void chat.rename("Notes");
  await clock.settle();
  expect(requests("dispatchAction")).toMatchObject([
    { channel: chat.uri, action: { type: "session/titleChanged", title: "Notes" } },
  ]);
});

test("a session that the host fails to set up is not left behind", async () => {
  const { host, testHost, clock, requests } = connected({ habits: "vscode" });
  testHost.handle("createSession", async ({ channel }, { next }) => {
    await next();
    testHost.emit(channel, { type: "session/creationFailed", error: { errorType: "setup", message: "No disk." } });
    return null;
  });
  const created = await createSession(host);
  await clock.settle();
  expect(created).toMatchObject(failure("ProviderMisconfigured", { detail: expect.stringContaining("No disk.") }));
  expect(testHost.stateOf(requests("createSession")[0].channel)).toBeUndefined();
  expect(host.subscriptions).toEqual(["ahp-root://"]);
});

test("a session whose creation is given up on is not left behind", async () => {
  const { host, testHost, clock, requests } = connected();
  await host.ready();
  testHost.delay(100);
  const creating = createSession(host, { timeoutMs: 50 });
  await clock.advance(500);
  expect(await creating).toMatchObject(failure("Timeout"));
  expect(testHost.stateOf(requests("createSession")[0].channel)).toBeUndefined();
});

test("a timeout below zero is refused when a session is made or opened", async () => {
  const { host, session } = await inSession();
  expect(await createSession(host, { timeoutMs: -1 })).toMatchObject(failure("ValidationFailed"));
  expect(await openSession(host, session.uri, { timeoutMs: -1 })).toMatchObject(failure("ValidationFailed"));
});
