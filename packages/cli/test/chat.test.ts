import { openSession, unwrap } from "@ahp/client";
import { FakeClock } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { addChat, addPart, anotherClient } from "./support/chats.js";
import { advanceUntil, ahp, busy, scripted, served } from "./support/cli.js";
import { onScreen } from "./support/terminal.js";

const [CTRL_C, CTRL_D, UP, LEFT] = ["\x03", "\x04", "\x1b[A", "\x1b[D"];
const IDLE = /\n\n>$/;

async function chatting(at, argv = [], options = {}) {
  const chat = onScreen(["chat", ...argv, ...at], options);
  await chat.shows(/Ctrl-D leaves.*\n(>|Run this tool.*)$/s);
  return chat;
}

const prompts = (host, chat) => host.stateOf(chat).turns.map(({ message }) => message.text);

test("a conversation shows each message and reply once, and says how to come back", async () => {
  const { at } = await served();
  const chat = await chatting(at);
  chat.type("one\r");
  await chat.shows(/said: one\n\n>$/);
  chat.type("two\r");
  expect(await chat.shows(/said: two\n\n>$/)).toMatch(
    /leaves\.\n\n> one\n\nHello from the test agent\. You said: one\n\n> two\n\nHello from the test agent\. You said: two\n\n>$/,
  );
  chat.type(CTRL_D);
  expect((await chat.done).code).toBe(0);
  const [, id] = /ahp chat (\S+)`/.exec(await chat.shows("comes back"));
  expect(await (await chatting(at, [id])).shows("said: two")).toContain("> one\n\nHello");
});

test("a new session that was never used is not left behind, and one that was joined stays", async () => {
  const { at, host, paramsOf } = await served();
  const { session } = host.addSession();
  for (const argv of [[session], []]) {
    const chat = await chatting(at, argv);
    chat.type("/exit\r");
    expect((await chat.done).code).toBe(0);
  }
  expect(paramsOf("disposeSession")).toEqual([{ channel: paramsOf("createSession")[0].channel }]);
});

test.each([
  ["a turn in another chat", async (host, session) => host.startTurn(await addChat(host, session, "Theirs"), "go")],
  ["a new title", (host, session) => host.emit(session, { type: "session/titleChanged", title: "Mine now" })],
  [
    "a draft",
    (host, session) =>
      host.emit(host.stateOf(session).defaultChat, {
        type: "chat/draftChanged",
        draft: { text: "Dear", origin: { kind: "user" } },
      }),
  ],
])("a new session stays if someone else gave it %s", async (_, use) => {
  const { at, host, paramsOf } = await served();
  const chat = await chatting(at);
  await use(host, paramsOf("createSession")[0].channel);
  chat.type(CTRL_D);
  expect({ code: (await chat.done).code, removed: paramsOf("disposeSession") }).toEqual({ code: 0, removed: [] });
});

test("a new session stays while another chat has joined it, even one that has sent nothing", async () => {
  const { at, paramsOf, dispatched } = await served();
  const maker = await chatting(at);
  const joiner = await chatting(at, [paramsOf("createSession")[0].channel]);
  joiner.type("half a thou");
  await joiner.shows("half a thou");
  maker.type(CTRL_D);
  expect({ code: (await maker.done).code, removed: paramsOf("disposeSession") }).toEqual({ code: 0, removed: [] });
  joiner.type("ght\r");
  await joiner.shows("said: half a thought");
  expect(dispatched("session/activeClientSet")).toHaveLength(1);
});

describe("a session's other chats", () => {
  async function withTwoChats() {
    const test = await served();
    const { session, chat: first } = test.host.addSession();
    return { ...test, session, first, second: await addChat(test.host, session, "Tests") };
  }

  test("are listed, tell of their turns, and take messages once chosen", async () => {
    const { at, host, session, first, second } = await withTwoChats();
    const chat = await chatting(at, [session]);
    host.startTurn(second, "theirs");
    await chat.shows("/chat 2 shows it.");
    chat.type("/chat\r/chat 9\r");
    await chat.shows(/\* Chat 1.*\n {2}Chat 2: Tests.*no chat 9/s);
    chat.type("/chat 2\r");
    await chat.shows(/said: theirs\n\n>$/);
    chat.type("mine\r");
    await chat.shows(/said: mine\n\n>$/);
    expect([prompts(host, first), prompts(host, second)]).toEqual([[], ["theirs", "mine"]]);
  });

  test("are named above their requests", async () => {
    const { at, host, session, second } = await withTwoChats();
    const chat = await chatting(at, [session]);
    host.startTurn(second, "approval");
    await chat.shows(/Chat 2: Tests\n {2}\|.*Run this tool/s);
  });

  test("can be started in, and give way to the default chat when removed", async () => {
    const { at, host, session, second } = await withTwoChats();
    const chat = await chatting(at, [session, "--chat", "2"]);
    await chat.shows("Chat 2: Tests");
    await ahp(["call", "disposeChat", JSON.stringify({ channel: second }), ...at]);
    await chat.shows("That chat has been removed.");
    chat.type("mine\r");
    await chat.shows("said: mine");
    expect(host.stateOf(session).chats).toHaveLength(1);
  });
});

test("another client's turn shows above a half-typed message, which stays whole", async () => {
  const { at, host } = await served();
  const { session, chat: uri } = host.addSession();
  const chat = await chatting(at, [session]);
  const draft = "x".repeat(100);
  chat.type(`${draft}${LEFT}`);
  host.startTurn(uri, "theirs");
  expect(await chat.shows(/said: theirs\n\n> x+\nx+$/)).toMatch(
    /leaves\.\n\n> theirs\n\nHello[^\n]*\n\n> x{77}\nx{23}$/,
  );
  chat.type("y\r");
  await chat.shows(/You said:.*yx\n\n>$/s);
  expect(prompts(host, uri)).toEqual(["theirs", `${draft.slice(1)}yx`]);
});

test("pasted lines, Alt-Enter and a backslash make one message, and the up arrow brings it back", async () => {
  const { at, host } = await scripted({ kind: "text", text: "Done" });
  const { session, chat: uri } = host.addSession();
  const chat = await chatting(at, [session]);
  chat.type("\x1b[200~a\r\tb\x1b[201~\x1b\rc\\\rd\r");
  await chat.shows(/Done\n\n>$/);
  expect(prompts(host, uri)).toEqual(["a\n\tb\nc\nd"]);
  chat.type(UP);
  await chat.shows(/> a\n +b\n {2}c\n {2}d$/);
});

test("Markdown is wrapped at spaces, with code left as it is and nothing of the host's acted on", async () => {
  const markdown =
    "# Plan\n- **Read** the `a_b_c` file, and then go on to the next\n```sh\na  *b*\n```\n&#27;[2J\x1b[2J\u202e!";
  const chat = await chatting((await scripted({ kind: "text", text: [...markdown] })).at, [], { columns: 40 });
  chat.type("go\r");
  expect(await chat.shows(/!\n\n>$/)).toContain(
    "> go\n\n# Plan\n• Read the `a_b_c` file, and then go on\n  to the next\n```sh\na  *b*\n```\n&#27;[2J\\u202e!",
  );
});

test.each([
  ["quotes", `${">".repeat(20_000)} end`],
  ["emphasis", `${"*".repeat(20_000)}a${"*".repeat(20_000)} end`],
  ["links", `${"[".repeat(20_000)}a${"](b)".repeat(2_000)} end`],
  ["indentation", `${" ".repeat(20_000)}- end`],
])("a reply of deeply nested %s is shown", async (_, text) => {
  const chat = await chatting((await scripted({ kind: "text", text: [text] })).at);
  chat.type("go\r");
  await chat.shows(/e\s*n\s*d\n\n>$/);
});

test("Ctrl-C clears a draft, then cancels the turn, and then leaves", async () => {
  const { at, dispatched } = await busy();
  const chat = await chatting(at);
  chat.type("go\r");
  await chat.shows("Working\nWorking… Ctrl-C cancels.");
  chat.type(`draft${CTRL_C}again`);
  await chat.shows(/> again$/);
  expect(dispatched("chat/turnCancelled")).toEqual([]);
  chat.type(CTRL_C + CTRL_C);
  await chat.shows(/Cancelled\.\n\n>$/);
  chat.type(CTRL_C);
  expect((await chat.done).code).toBe(0);
});

test("a message during a turn is queued, and leaving lets the turn run on", async () => {
  const { at, dispatched } = await busy();
  const chat = await chatting(at);
  chat.type("go\r");
  await chat.shows("Working\n");
  chat.type("next\r");
  await chat.shows("1 message queued.");
  chat.type(CTRL_D);
  await chat.shows("The turn runs on.");
  expect(dispatched("chat/turnCancelled")).toEqual([]);
});

describe("a request", () => {
  test("is asked, and answered", async () => {
    const { at } = await scripted(
      { kind: "subagent", steps: [{ kind: "tool", name: "erase", confirm: true }] },
      { kind: "question", message: "Who?", after: () => [{ kind: "text", text: "Thanks" }] },
    );
    const chat = await chatting(at);
    chat.type("go\r");
    await chat.shows(/erase.*Run this tool\? \[y\/N\]$/s);
    chat.type("y\r");
    await chat.shows(/Who\?.*Answer \(text\):$/s);
    chat.type("Ada\r");
    expect(await chat.shows(/Thanks\n\n>$/)).toMatch(/\[y\/N\] y\n.*\(text\): Ada\n/s);
  });

  test("that was waiting already is asked, and goes away when someone else answers", async () => {
    const { at, host, dispatched } = await served();
    const { session, chat: uri } = host.addSession();
    host.startTurn(uri, "approval");
    const chat = await chatting(at, [session]);
    await chat.shows("Run this tool?");
    const { id: turnId, responseParts } = host.stateOf(uri).activeTurn;
    const { toolCallId } = responseParts.at(-1).toolCall;
    host.emit(uri, { type: "chat/toolCallConfirmed", turnId, toolCallId, approved: false, reason: "denied" });
    await chat.shows("no longer open");
    expect(await chat.shows(IDLE)).not.toContain("Run this tool?");
    expect(dispatched("chat/toolCallConfirmed")).toEqual([]);
  });

  test("waits for a half-typed message, whose end can't answer it", async () => {
    const { at, host, dispatched } = await served();
    const { session, chat: uri } = host.addSession();
    const chat = await chatting(at, [session]);
    chat.type("wh");
    await chat.shows("> wh");
    host.startTurn(uri, "approval");
    await chat.shows("A request waits.");
    chat.type("y\r");
    await chat.shows("Run this tool?");
    expect(dispatched("chat/toolCallConfirmed")).toEqual([]);
  });

  test("stays next to its prompt while the agent writes on", async () => {
    const { at, host } = await served();
    const { session, chat: uri } = host.addSession();
    const chat = await chatting(at, [session]);
    chat.type("approval\r");
    await chat.shows("Run this tool?");
    addPart(host, uri, { kind: "markdown", id: "late", content: "It only lists files\nHonest" });
    // The screen has had all that came before this, once it shows that the link was lost.
    host.dropConnections();
    expect(await chat.shows("Reconnected.")).not.toMatch(/lists files|Honest/);
    chat.type("n\r");
    await chat.shows(/\[y\/N\] n\nIt only lists files\nHonest/);
  });

  test("comes after the unfinished line that leads up to it", async () => {
    const { at } = await scripted({ kind: "text", text: "One thing:" }, { kind: "question", message: "Who?" });
    const chat = await chatting(at);
    chat.type("go\r");
    expect(await chat.shows("Answer (")).toMatch(/One thing:\n {2}\| Who\?.*Answer \(text\):$/s);
  });

  test.each([
    ["approval", { kind: "tool", name: "erase", confirm: true }, "chat/toolCallConfirmed", { approved: false }],
    ["an answer", { kind: "question", message: "Who?" }, "chat/inputCompleted", { response: "decline" }],
  ])("for %s is left open by Ctrl-D, and refused by Escape", async (_, step, type, refusal) => {
    const { at, host, dispatched } = await scripted(step);
    const { session, chat: uri } = host.addSession();
    host.startTurn(uri, "go");
    const [left, stayed] = [onScreen(["chat", session, ...at]), onScreen(["chat", session, ...at])];
    for (const chat of [left, stayed]) await chat.shows(/Run this tool|Answer \(/);
    left.type(CTRL_D);
    await left.shows("The turn runs on.");
    expect({ code: (await left.done).code, sent: dispatched(type) }).toEqual({ code: 0, sent: [] });
    stayed.type("\x1b");
    await stayed.shows(IDLE);
    expect(dispatched(type)).toMatchObject([refusal]);
  });

  test("is asked again if the host rejects the answer", async () => {
    const { at, host } = await served();
    const chat = await chatting(at);
    chat.type("approval\r");
    await chat.shows("Run this tool?");
    host.rejectNext("not now");
    chat.type("y\r");
    await chat.shows(/not now.*Run this tool\? \[y\/N\]$/s);
    chat.type("y\r");
    await chat.shows(/was approved.*\n\n>$/s);
  });
});

test("a link that is down shows, for longer than other commands would wait", async () => {
  const { at, host } = await served();
  const clock = new FakeClock();
  const chat = await chatting(at, [], { clock });
  host.goOffline();
  await chat.shows("The link is down.");
  for (let attempt = 0; attempt < 8; attempt++)
    await advanceUntil(clock, new Promise((resolve) => clock.setTimer(3_000, resolve)));
  host.goOnline();
  expect(await advanceUntil(clock, chat.shows(/Reconnected\.\n>$/))).not.toContain("The link is down.");
});

test("a failed turn and a refused message are reported, and the chat goes on", async () => {
  const { at, host } = await scripted({ kind: "fail", message: "Out of credit" });
  const chat = await chatting(at);
  host.rejectNext("read only");
  chat.type("first\r");
  await chat.shows(/read only.*\| first/s);
  chat.type("second\r");
  await chat.shows(/Out of credit.*\n\n>$/s);
});

test("a failed turn that another client resumes is shown again", async () => {
  const { at, host } = await scripted(
    { kind: "fail", message: "Overloaded", resumable: true },
    { kind: "text", text: "Back" },
  );
  const { session, chat: uri } = host.addSession();
  const chat = await chatting(at, [session]);
  const turnId = host.startTurn(uri, "go");
  await chat.shows(/Overloaded.*\n\n>$/s);
  const other = unwrap(await openSession(anotherClient(host), session));
  other.chat.follow({ turnId }).resume();
  await chat.shows(/was resumed.*Back\n\n>$/s);
});

test("a tool's output that comes after other text is named", async () => {
  const { at, host } = await busy();
  const { session, chat: uri } = host.addSession();
  const chat = await chatting(at, [session]);
  const call = { turnId: host.startTurn(uri, "go"), toolCallId: "call" };
  host.emit(uri, { type: "chat/toolCallStart", ...call, toolName: "ls", displayName: "List" });
  host.emit(uri, { type: "chat/toolCallReady", ...call, invocationMessage: "Files", confirmed: "not-needed" });
  await chat.shows("[List] Files");
  addPart(host, uri, { kind: "markdown", id: "between", content: "Meanwhile" });
  const result = { success: true, pastTenseMessage: "Listed", content: [{ type: "text", text: "a.txt" }] };
  host.emit(uri, { type: "chat/toolCallComplete", ...call, result });
  expect(await chat.shows("a.txt")).toContain("Meanwhile\n[List] gave:\n  a.txt");
});

test("a subagent's chat takes no message", async () => {
  const { at, host, dispatched } = await scripted({ kind: "subagent", steps: [{ kind: "text", text: "Helped" }] });
  const { session } = host.addSession();
  await ahp(["run", "go", "--session", session, ...at]);
  const chat = await chatting(at, [session, "--chat", "2"]);
  chat.type("hello\r");
  await chat.shows(/Helped.*This chat is read-only/s);
  expect([...dispatched("chat/turnStarted"), ...dispatched("chat/pendingMessageSet")]).toHaveLength(1);
});

test("the way back names a session whose id begins as another's does", async () => {
  const { at, host } = await served();
  for (const id of ["project-one", "project-two"]) host.addSession({ uri: `ahp-session:/${id}` });
  const chat = await chatting(at, ["project-t"]);
  chat.type(CTRL_D);
  await chat.shows("`ahp chat project-two`");
});

test("a session that is removed ends the chat with exit code 5", async () => {
  const { at, host } = await served();
  const { session } = host.addSession();
  const chat = await chatting(at, [session]);
  host.disposeSession(session);
  expect((await chat.done).code).toBe(5);
});

test("off a terminal, chat points to run", async () => {
  expect(await ahp(["chat", ...(await served()).at])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("ahp run"),
  });
});
