import { AUTOMATIONS_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { HABITS, START, startChat, userMessage } from "./raw-client.js";

const rename = (title) => ({ type: "session/titleChanged", title });

describe.each(HABITS)("with %s habits", (habits) => {
  test("an action is numbered, applied and sent to each subscriber", async () => {
    const { host, client, session, join } = await startChat({ habits });
    const [other, stranger] = [await join("two", [session]), await join("three")];
    const echo = await client.dispatch(session, rename("New"));
    expect(echo).toEqual({
      channel: session,
      action: rename("New"),
      serverSeq: 1,
      origin: { clientId: "one", clientSeq: 1 },
    });
    expect(other.notifications("action")).toEqual([echo]);
    expect(stranger.notifications("action")).toEqual([]);
    expect(host.stateOf(session).title).toBe("New");
  });

  test("rejectNext rejects one action, which observers see with the state unchanged", async () => {
    const { host, client, session, join } = await startChat({ habits }, { title: "Old" });
    const other = await join("two", [session]);
    const seen = [];
    host.onEnvelope(({ envelope, state }) => seen.push([envelope.rejectionReason, state.title]));
    host.rejectNext("read only");
    expect((await client.dispatch(session, rename("A"))).rejectionReason).toBe("read only");
    expect(other.notifications("action")).toHaveLength(habits === "vscode" ? 1 : 0);
    await client.dispatch(session, rename("B"));
    expect(seen).toEqual([
      ["read only", "Old"],
      [undefined, "B"],
    ]);
  });

  test("there is no echo from a missing channel, or from one that the sender has left", async () => {
    const { host, client, session } = await startChat({ habits });
    expect(await client.dispatch("ahp-session:/none", rename("A"))).toBeUndefined();
    await client.send({ method: "unsubscribe", params: { channel: session } });
    expect(await client.dispatch(session, rename("B"))).toBeUndefined();
    expect(host.stateOf(session).title).toBe("B");
  });

  test("automations are created, updated and removed", async () => {
    const { host, client } = await startChat({ habits });
    await client.subscribe(AUTOMATIONS_URI);
    const resource = "ahp-automation:/a";
    const definition = { title: "Nightly", message: userMessage("Go"), session: {}, enabled: true, triggers: [] };
    const send = (type, fields) =>
      client.dispatch(AUTOMATIONS_URI, { type: `automation/${type}`, resource, ...fields });
    expect((await send("updateRequested", { changes: {} })).rejectionReason).toMatch("no such");
    const echo = await send("createRequested", { definition });
    expect(echo === undefined).toBe(habits === "vscode");
    expect((await send("createRequested", { definition })).rejectionReason).toMatch("exists");
    await send("updateRequested", { changes: { enabled: false } });
    expect(client.mirror("automation", AUTOMATIONS_URI).entries).toMatchObject([
      { definition: { title: "Nightly", enabled: false } },
    ]);
    await send("removed");
    expect(host.stateOf(AUTOMATIONS_URI).entries).toEqual([]);
  });
});

test("an action that an observer causes doesn't overtake the one being sent", async () => {
  const { host, clock, session, join } = await startChat();
  const other = await join("two", [session]);
  const stop = host.onFrame(() => {
    stop();
    host.emit(session, rename("Second"));
  });
  host.emit(session, rename("First"));
  await clock.settle();
  expect(other.actions(session)).toEqual([rename("First"), rename("Second")]);
});

const turn = { type: "chat/turnStarted", turnId: "t", startedAt: START, message: userMessage("Hi") };
const attached = { ...userMessage("Hi"), attachments: [{ type: "chat", label: "x", resource: "ahp-chat:/none" }] };

test.each([
  [{ type: "chat/delta", turnId: "t", partId: "p", content: "x" }, "may not send"],
  [{ type: "chat/nope" }, "may not send"],
  [rename("On a chat"), "no action of a chat"],
  [{ ...turn, startedAt: "soon" }, "startedAt"],
  [{ ...turn, message: attached }, "doesn't exist"],
  [{ type: "chat/turnCancelled", turnId: "t", duration: 0 }, "not active"],
  [{ type: "chat/turnResume", turnId: "t" }, "resumable"],
  [{ type: "chat/toolCallConfirmed", turnId: "t", toolCallId: "c", approved: true }, "not waiting"],
  [{ type: "chat/inputCompleted", requestId: "r", response: "accept" }, "no such open"],
  [{ type: "chat/pendingMessageRemoved", kind: "queued", id: "q" }, "no such pending"],
  [{ type: "chat/workingDirectorySet", directory: "file:///elsewhere" }, "no such directory"],
])("by the specification, %j is rejected", async (action, reason) => {
  const { host, client, chat } = await startChat();
  const before = host.stateOf(chat);
  expect((await client.dispatch(chat, action)).rejectionReason).toMatch(reason);
  expect(host.stateOf(chat)).toBe(before);
});

test("any client may fail a call that waits for a sign-in, and none may call it a success", async () => {
  const { host, client, chat } = await startChat();
  const call = { turnId: "t", toolCallId: "c" };
  const contributor = { kind: "mcp", customizationId: "server" };
  const auth = { reason: "required", resource: { resource: "https://auth.example" } };
  host.emit(chat, turn);
  host.emit(chat, { type: "chat/toolCallStart", ...call, toolName: "search", displayName: "Search", contributor });
  host.emit(chat, { type: "chat/toolCallReady", ...call, invocationMessage: "Searching", confirmed: "not-needed" });
  host.emit(chat, { type: "chat/toolCallAuthRequired", ...call, auth });
  const complete = (success) =>
    client.dispatch(chat, { type: "chat/toolCallComplete", ...call, result: { success, pastTenseMessage: "Ended" } });

  expect((await complete(true)).rejectionReason).toBe("That call has not run.");
  expect((await complete(false)).rejectionReason).toBeUndefined();
  expect(host.stateOf(chat).activeTurn.responseParts).toMatchObject([{ toolCall: { status: "completed" } }]);
});
