import { createSession, openInbox, ROOT_URI, unwrap, waitFor } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test, vi } from "vitest";
import { connected, failure, say, success } from "./support.js";

const ASK = { kind: "tool", name: "sh", confirm: true };
const steps = {
  ask: [ASK, say("Done.")],
  twice: [ASK, ASK],
  question: [{ kind: "question" }],
  delegate: [{ kind: "subagent", steps: [ASK] }],
  signIn: [{ kind: "tool", name: "search", signIn: "https://mcp.example" }],
  idle: [say("Hello.")],
};

describe.each(["spec", "vscode", "vscode-next"])("with %s habits", (habits) => {
  /** Each prompt runs in a session of its own, started by somebody else. */
  function busyHost(prompts, options = {}) {
    const world = connected({ habits, steps, ...options });
    const start = (prompt) => {
      const uris = world.testHost.addSession();
      world.testHost.startTurn(uris.chat, prompt);
      return uris;
    };
    // A host may delay the news of a session's status.
    const catchUp = () => world.clock.advance(1_000);
    const opened = async (inboxOptions) => {
      const inbox = openInbox(world.host, inboxOptions);
      await catchUp();
      return inbox;
    };
    return { ...world, start, catchUp, opened, sessions: prompts.map(start) };
  }

  test("it lists what waits in every session, and holds only those sessions", async () => {
    const { opened, sessions, host, catchUp } = busyHost(["ask", "idle", "question", "delegate", "signIn"]);
    const inbox = await opened();
    const { status, state } = inbox.getSnapshot();
    const kindIn = ({ session }) => state.find((input) => input.session === session)?.kind;
    expect({ status, kinds: sessions.map(kindIn) }).toEqual({
      status: "live",
      kinds: ["confirmation", undefined, "question", "confirmation", "authentication"],
    });
    expect(host.subscriptions).not.toContain(sessions[1].session);

    for (const input of state) unwrap(await (input.kind === "confirmation" ? input.approve() : input.decline()));
    await catchUp();
    expect(inbox.getSnapshot()).toEqual({ status: "live", state: [] });
    expect(host.subscriptions).toEqual([ROOT_URI]);
  });

  test("it is never live and empty before it has loaded what waits", async () => {
    const { host, clock } = busyHost(["ask"]);
    await clock.advance(1_000);
    const inbox = openInbox(host);
    expect(inbox.getSnapshot()).toEqual({ status: "loading" });
    expect(unwrap(await waitFor(inbox))).toHaveLength(1);
  });

  test("nor is it for a listener that hears of the host's list first", async () => {
    const { host, catchUp } = busyHost(["ask"]);
    await catchUp();
    const seen = [];
    host.sessions.subscribe(() => seen.push(inbox.getSnapshot()));
    const inbox = openInbox(host);
    await catchUp();
    expect(seen).toContainEqual({ status: "loading" });
    expect(seen).not.toContainEqual({ status: "live", state: [] });
    expect(inbox.getSnapshot()).toMatchObject({ status: "live", state: [{ kind: "confirmation" }] });
  });

  test.each([null, success({ uri: "ahp-session:/1" })])("a session of %j does not mean every one", async (session) => {
    const onConfirm = vi.fn();
    const inbox = await busyHost(["ask"]).opened({ session, onConfirm });
    expect(inbox.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "ValidationFailed" } });
    expect(onConfirm).not.toHaveBeenCalled();
  });

  test("one session's inbox leaves the others alone, and ends with its session", async () => {
    const { opened, sessions, requests, testHost, catchUp } = busyHost(["ask", "ask"]);
    const inbox = await opened({ session: sessions[0].session });
    const { state } = inbox.getSnapshot();
    expect(state).toMatchObject([{ chat: sessions[0].chat }]);
    expect(requests("subscribe").map(({ channel }) => channel)).not.toContain(sessions[1].session);
    testHost.disposeSession(sessions[0].session);
    await catchUp();
    expect(inbox.getSnapshot()).toMatchObject({ status: "ended", state: [], problem: { code: "NotFound" } });
    expect(state[0].signal.aborted).toBe(true);
  });

  test("a policy answers what it can, in sessions that start later too, and leaves the rest listed", async () => {
    const { opened, start, catchUp, testHost } = busyHost([]);
    const onConfirm = vi.fn((call) => call.approve());
    const inbox = await opened({ onConfirm, onQuestion: () => {} });
    const { chat } = start("twice");
    start("question");
    await catchUp();
    expect(testHost.stateOf(chat, "chat").turns).toMatchObject([{ state: "complete" }]);
    expect(onConfirm).toHaveBeenCalledTimes(2);
    expect(inbox.getSnapshot().state).toMatchObject([{ kind: "question" }]);
  });

  test.each([0, 1_000])("a request keeps its object through a reconnect, with %i actions kept", async (size) => {
    const { opened, goOffline, comeBack, start, catchUp } = busyHost(["ask"], { replayBufferSize: size });
    const inbox = await opened();
    const [before] = inbox.getSnapshot().state;
    await goOffline();
    expect(inbox.getSnapshot()).toMatchObject({ status: "stale", state: [before] });
    start("question");
    await comeBack();
    await catchUp();
    expect(inbox.getSnapshot()).toMatchObject({ status: "live", state: [{}, { kind: "question" }] });
    expect(inbox.getSnapshot().state[0]).toBe(before);
  });

  test("a restart closes the requests that it broke off, and later ones are listed", async () => {
    const { opened, testHost, comeBack, start, catchUp } = busyHost(["ask"]);
    const inbox = await opened();
    const [lost] = inbox.getSnapshot().state;
    testHost.restart();
    await comeBack();
    start("question");
    await catchUp();
    expect(inbox.getSnapshot()).toMatchObject({ status: "live", state: [{ kind: "question" }] });
    expect(await lost.approve()).toMatchObject(failure("Conflict"));
  });

  test("two clients see one id, and the answer of one closes it for the other", async () => {
    const { opened, join, catchUp } = busyHost(["twice"]);
    const theirs = openInbox(join());
    const [input] = (await opened()).getSnapshot().state;
    expect(theirs.getSnapshot().state).toMatchObject([{ id: input.id }]);
    unwrap(await theirs.getSnapshot().state[0].approve());
    await catchUp();
    expect(input.signal.aborted).toBe(true);
    expect(theirs.getSnapshot().state[0].id).not.toBe(input.id);
  });

  test("an answer takes the request off the list at once, and a refused one puts it back", async () => {
    const { opened, testHost } = busyHost(["ask"]);
    const inbox = await opened();
    const [input] = inbox.getSnapshot().state;
    testHost.rejectNext("Not you.");
    const answer = input.approve();
    expect(inbox.getSnapshot().state).toEqual([]);
    expect(await answer).toMatchObject(failure("PolicyRejected"));
    expect(inbox.getSnapshot().state).toEqual([input]);
  });

  test("a turn and an inbox that both answer send one answer, and the turn does not pause", async () => {
    const { host, opened, dispatched } = busyHost([]);
    const session = unwrap(await createSession(host));
    const onConfirm = (call) => call.approve();
    await opened({ session, onConfirm });
    expect(await session.chat.send("twice", { onConfirm }).wait()).toMatchObject(success({ status: "completed" }));
    expect(dispatched("chat/toolCallConfirmed")).toHaveLength(2);
  });

  test("a session that won't load makes it stale with the host's error, hides no other, and is tried again", async () => {
    const { opened, testHost, start, clock } = busyHost(["ask"]);
    const inbox = await opened();
    const mend = testHost.handle("subscribe", () => {
      throw new RpcError(-32603, "The disk is full.");
    });
    start("question");
    await clock.advance(60_000);
    expect(inbox.getSnapshot()).toMatchObject({
      status: "stale",
      state: [{ kind: "confirmation" }],
      problem: { detail: expect.stringContaining("The disk is full.") },
    });
    mend();
    await clock.advance(60_000);
    expect(inbox.getSnapshot()).toMatchObject({ status: "live", state: [{}, { kind: "question" }] });
  });

  test("its snapshot keeps its identity while nothing changes for it", async () => {
    const { opened, start, catchUp } = busyHost(["ask"]);
    const inbox = await opened();
    const before = inbox.getSnapshot();
    start("idle");
    await catchUp();
    expect(inbox.getSnapshot()).toBe(before);
  });

  test.each([
    ["released", ({ inbox }) => inbox.release()],
    ["aborted", ({ aborter }) => aborter.abort()],
    ["closed with its connection", ({ host }) => host.close()],
  ])("once %s, it has ended, holds nothing and has answered nothing", async (_, end) => {
    const { opened, host, catchUp, dispatched } = busyHost(["ask"]);
    const aborter = new AbortController();
    const inbox = await opened({ signal: aborter.signal });
    await end({ inbox, aborter, host });
    await catchUp();
    expect(inbox.getSnapshot()).toMatchObject({ status: "ended", state: [] });
    expect(host.subscriptions.filter((uri) => uri !== ROOT_URI)).toEqual([]);
    expect(dispatched("chat/toolCallConfirmed")).toEqual([]);
  });
});
