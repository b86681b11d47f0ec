import { describe, expect, test } from "vitest";
import { act, busyChat, chat, reduce } from "./support.js";

const on = act("chat", { turnId: "t", toolCallId: "c" });
const identity = { toolCallId: "c", toolName: "sh", displayName: "Shell" };
const invoked = { ...identity, invocationMessage: "Run" };
const MCP = { kind: "mcp", customizationId: "s" };
const options = [{ id: "once" }, { id: "never" }];
const result = { success: true, pastTenseMessage: "Ran" };

const begin = (fields) => on("toolCallStart", { ...identity, ...fields });
const ask = (fields) => on("toolCallReady", { invocationMessage: "Run", ...fields });
const run = (fields) => ask({ confirmed: "setting", ...fields });
const approve = (fields) => on("toolCallConfirmed", { approved: true, confirmed: "user-action", ...fields });
const finish = (fields) => on("toolCallComplete", { result, ...fields });
const progress = on("toolCallContentChanged", { content: ["half"] });
const needAuth = on("toolCallAuthRequired", { auth: { reason: "expired" } });
const callAfter = (...actions) => reduce(busyChat(), ...actions).activeTurn.responseParts[0].toolCall;

describe.each([
  ["streaming", 8, [], ["Delta", "Ready"]],
  ["pending-confirmation", 24, [ask()], ["Ready", "Confirmed", "Complete"]],
  ["running", 8, [run()], ["Ready", "ContentChanged", "AuthRequired", "Complete"]],
  ["auth-required", 24, [run(), needAuth], ["AuthResolved"]],
  ["pending-result-confirmation", 24, [run(), finish({ requiresResultConfirmation: true })], ["ResultConfirmed"]],
  ["completed", 8, [run(), finish()], []],
  ["cancelled", 8, [ask(), approve({ approved: false, reason: "denied" })], []],
])("a call that is %s", (status, chatStatus, path, accepted) => {
  const state = reduce(busyChat(), begin({ contributor: MCP }), ...path);

  test(`gives the chat status ${chatStatus}`, () => {
    expect(state).toMatchObject({ status: chatStatus, activeTurn: { responseParts: [{ toolCall: { status } }] } });
  });

  test("takes only the actions that its status allows", () => {
    const all = [on("toolCallDelta"), ask(), approve(), progress, needAuth, on("toolCallAuthResolved"), finish()];
    const taken = [...all, on("toolCallResultConfirmed")].filter((action) => reduce(state, action) !== state);
    expect(taken.map(({ type }) => type.replace("chat/toolCall", ""))).toEqual(accepted);
  });

  test("is skipped when the turn ends, unless it is final", () => {
    const [part] = reduce(state, on("turnComplete", { duration: 0 })).turns[0].responseParts;
    const invocationMessage = status === "streaming" ? "" : "Run";
    const skipped = { ...identity, contributor: MCP, invocationMessage, status: "cancelled", reason: "skipped" };
    const isFinal = accepted.length === 0;
    expect(part.toolCall).toStrictEqual(isFinal ? state.activeTurn.responseParts[0].toolCall : skipped);
  });
});

test("input streams in, and is dropped when the call is ready", () => {
  const deltas = [{ content: "l" }, { invocationMessage: "Soon", _meta: { a: 1 } }, { content: "s" }];
  const streamed = [begin(), ...deltas.map((fields) => on("toolCallDelta", fields))];
  expect(callAfter(...streamed)).toMatchObject({ partialInput: "ls", invocationMessage: "Soon", _meta: { a: 1 } });
  expect(callAfter(...streamed, ask())).toStrictEqual({ ...invoked, _meta: { a: 1 }, status: "pending-confirmation" });
});

test("asking again keeps what the new request leaves out", () => {
  const first = { options, editable: true, confirmationTitle: "Sure?", toolInput: "ls", intention: "look" };
  expect(callAfter(begin(), ask(first), ask({ editable: false }))).toMatchObject({ ...first, editable: false });
});

test("approval records the option, and edits only input that is text", () => {
  const approval = approve({ selectedOptionId: "once", editedToolInput: "pwd" });
  expect(callAfter(begin(), ask({ options, toolInput: "" }), approval)).toStrictEqual({
    ...invoked,
    status: "running",
    confirmed: "user-action",
    selectedOption: options[0],
    toolInput: "pwd",
  });
  expect(callAfter(begin(), ask({ toolInput: { uri: "big" } }), approval).toolInput).toEqual({ uri: "big" });
});

test("denial records why", () => {
  const why = { reason: "denied", reasonMessage: "No" };
  const denied = callAfter(begin(), ask({ options }), approve({ approved: false, selectedOptionId: "never", ...why }));
  expect(denied).toStrictEqual({ ...invoked, ...why, status: "cancelled", selectedOption: options[1] });
});

test("completing before approval records that none was needed", () => {
  expect(callAfter(begin(), ask(), finish())).toMatchObject({ status: "completed", confirmed: "not-needed" });
});

test("progress survives authentication and a failure during it, but not ordinary completion", () => {
  const running = [begin({ contributor: MCP }), run(), progress];
  const failure = finish({ result: { success: false }, requiresResultConfirmation: true });
  expect(callAfter(...running, needAuth, on("toolCallAuthResolved"))).toStrictEqual(callAfter(...running));
  expect(callAfter(...running, needAuth, failure)).toMatchObject({ status: "completed", content: ["half"] });
  expect(callAfter(...running, finish())).not.toHaveProperty("content");
});

test("only an MCP call can need authentication", () => {
  expect(callAfter(begin(), run(), needAuth).status).toBe("running");
});

test("a result is kept when accepted and dropped when denied", () => {
  const decide = (approved) =>
    callAfter(
      begin(),
      run(),
      finish({ requiresResultConfirmation: true }),
      on("toolCallResultConfirmed", { approved }),
    );
  expect(decide(true)).toStrictEqual({ ...invoked, ...result, status: "completed", confirmed: "setting" });
  expect(decide(false)).toStrictEqual({ ...invoked, status: "cancelled", reason: "result-denied" });
});

test("which client owns a call is fixed at its start", () => {
  const [mine, theirs] = ["me", "them"].map((clientId) => ({ kind: "client", clientId }));
  const owner = (first, second) => callAfter(begin({ contributor: first }), run({ contributor: second })).contributor;
  expect([owner(mine, theirs), owner(mine, MCP), owner(MCP, mine), owner(undefined, MCP)]).toEqual([
    mine,
    mine,
    MCP,
    MCP,
  ]);
});

test("other calls are left alone, and a stray action still recomputes the status", () => {
  expect(callAfter(begin({ toolCallId: "other" }), run()).status).toBe("streaming");
  expect(reduce(chat({ status: 2 }), finish()).status).toBe(1);
});
