import { describe, expect, test } from "vitest";
import { ahp, scripted, served, start } from "./support/cli.js";

const PROMPT = "Run this tool? [y/N]";
const onTerminal = { terminal: true, env: { NO_COLOR: "1" } };

describe("off a terminal", () => {
  test("a tool is denied, with a word on --yes", async () => {
    const { code, stdout, stderr } = await ahp(["run", "approval"], { input: "y\n" });
    expect([code, stdout]).toEqual([0, expect.stringContaining("was denied")]);
    expect(stderr).toMatch(/Denied run_checks.*--yes/);
  });

  test.each([
    [["--yes"], true],
    [[], false],
  ])("with %j, a subagent's subagent is answered and the turn ends", async (flags, approved) => {
    const inner = { kind: "subagent", steps: [{ kind: "tool", name: "erase", confirm: true }] };
    const { at, dispatched } = await scripted({ kind: "subagent", steps: [inner] }, { kind: "text", text: "Over" });
    expect(await ahp(["run", "go", ...flags, ...at])).toMatchObject({ code: 0, stdout: expect.stringMatching(/Over/) });
    expect(dispatched("chat/toolCallConfirmed")).toMatchObject([{ approved }]);
  });

  test("--yes approves it", async () => {
    expect((await ahp(["run", "approval", "--yes"])).stdout).toContain("All checks passed.\nThe tool was approved");
  });
});

test("a tool that needs a sign-in ends the command, and cancels the turn", async () => {
  const { at, host, dispatched } = await scripted({ kind: "text", text: "Hm" }, { kind: "wait" });
  const { session, chat } = host.addSession();
  const cli = start(["run", "go", "--yes", "--session", session, ...at]);
  await cli.out.until("Hm");
  const call = { turnId: dispatched("chat/turnStarted")[0].turnId, toolCallId: "call" };
  const contributor = { kind: "mcp", customizationId: "tracker" };
  const auth = { reason: "required", resource: { resource: "https://tracker.example" } };
  host.emit(chat, { type: "chat/toolCallStart", ...call, toolName: "search", displayName: "Search", contributor });
  host.emit(chat, { type: "chat/toolCallReady", ...call, invocationMessage: "Search", confirmed: "not-needed" });
  host.emit(chat, { type: "chat/toolCallAuthRequired", ...call, auth });
  expect(await cli.done).toMatchObject({ code: 4, stderr: expect.stringContaining("Search needs a sign-in") });
  expect(dispatched("chat/turnCancelled")).toHaveLength(1);
});

describe("on a terminal", () => {
  test.each([
    ["y\n", "approved"],
    ["YES\r\n", "approved"],
    ["maybe\ny\n", "approved"],
    ["n\n", "denied"],
    ["\n", "denied"],
    ["", "denied"],
  ])("typing %j leaves the tool %s", async (typed, outcome) => {
    const cli = start(["run", "approval"], onTerminal);
    await cli.err.until(PROMPT);
    expect(cli.out.text).toBe("This needs your approval.\n\n");
    expect(cli.err.text).toContain('  | {"command":"npm test"}\n');
    cli.keyboard.end(typed);
    expect(await cli.done).toMatchObject({ code: 0, stdout: expect.stringContaining(`was ${outcome}`) });
  });

  test("a line typed before a request shows does not answer it", async () => {
    const tool = (name) => ({ kind: "tool", name, confirm: true });
    const { at, dispatched } = await scripted(tool("read"), tool("erase"));
    const cli = start(["run", "go", ...at], onTerminal);
    cli.keyboard.write("n\n");
    await cli.err.until(PROMPT);
    cli.keyboard.write("y\ny\n");
    await cli.err.until(PROMPT, 2);
    cli.keyboard.write("n\n");
    await cli.done;
    expect(dispatched("chat/toolCallConfirmed")).toMatchObject([{ approved: true }, { approved: false }]);
  });

  test("a piped prompt still leaves the keyboard to answer", async () => {
    const cli = start(["run"], { ...onTerminal, input: "approval\nn\n" });
    await cli.err.until(PROMPT);
    cli.keyboard.write("y\n");
    expect((await cli.done).stdout).toContain("was approved");
  });

  test("input redirected for no prompt means that nobody is there", async () => {
    expect((await ahp(["run", "approval"], { ...onTerminal, input: "" })).stdout).toContain("was denied");
  });

  test("a result that needs approval is shown first", async () => {
    const { at, dispatched } = await scripted({ kind: "tool", name: "read", result: "salaries", confirmResult: true });
    const cli = start(["run", "go", ...at], onTerminal);
    await cli.err.until("  | salaries\nGive this result to the agent?");
    cli.keyboard.write("n\n");
    await cli.done;
    expect(dispatched("chat/toolCallResultConfirmed")).toMatchObject([{ approved: false }]);
  });

  async function asked(step, prepare = (_host) => {}, columns = undefined) {
    const { at, host } = await scripted({ kind: "tool", name: "edit", confirm: true, ...step });
    prepare(host);
    const cli = start(["run", "go", ...at], onTerminal);
    Object.assign(cli.stderr, { columns });
    await cli.err.until(PROMPT);
    cli.interrupt();
    return (await cli.done).stderr;
  }
  const edits = [{ uri: "file:///workspace/a.txt", content: "one\n2\n" }];

  test("an input that is a reference is fetched, and an edit shows as a diff", async () => {
    const step = { input: { why: "tidy" }, inputByReference: true, edits };
    const shown = await asked(step, (host) => host.writeFile(edits[0].uri, "one\ntwo\n"));
    expect(shown).toContain(
      '  | {"why":"tidy"}\n  | Changes /workspace/a.txt\n  | @@ -1,2 +1,2 @@\n  |  one\n  | -two\n  | +2\n',
    );
  });

  test("what can't be fetched, or is binary, is said to be so", async () => {
    const refuse = (host) => host.handle("resourceRead", () => Promise.reject(new Error("disk fault")));
    expect(await asked({ edits }, refuse)).toMatch(/Creates \/workspace\/a\.txt\n.*unreadable/);
    expect(await asked({ edits: [{ ...edits[0], content: "\0" }] })).toContain("It is binary");
  });

  test("a binary file is said to be created, changed or deleted", async () => {
    const file = (name, content) => ({ uri: `file:///workspace/${name}`, content });
    const shown = await asked({ edits: [file("new", "\0"), file("old", "\0\0"), file("gone", null)] }, (host) => {
      for (const name of ["old", "gone"]) host.writeFile(file(name).uri, "\0");
    });
    expect(shown.match(/\w+ \/workspace.*/g)).toEqual([
      "Creates /workspace/new",
      "Changes /workspace/old",
      "Deletes /workspace/gone",
    ]);
  });

  test.each([
    ["two", ['{"why":"tidy"}', "What it holds now is unreadable", "+2", "+other"]],
    ["other", ['{"why":"tidy"}', "-two", "The change is unreadable"]],
    ["tidy", ["Part of this request is unreadable", "-two", "+other"]],
  ])("when the content with %s can't be read, the rest still shows", async (word, pieces) => {
    const step = {
      input: { why: "tidy" },
      inputByReference: true,
      edits: [...edits, { uri: "file:///workspace/b", content: "other\n" }],
    };
    const shown = await asked(step, (host) => {
      host.writeFile(edits[0].uri, "one\ntwo\n");
      host.handle("resourceRead", async (_, { next }) => {
        const read = await next();
        if (Buffer.from(read.data, read.encoding).includes(word)) throw new Error("disk fault");
        return read;
      });
    });
    for (const piece of pieces) expect(shown).toContain(`  | ${piece}`);
  });

  test("a line that is wider than the window keeps its margin", async () => {
    const shown = await asked({ input: { a: "x".repeat(40) } }, undefined, 40);
    expect(shown).toContain(`  | {"a":"${"x".repeat(30)}\n  : ${"x".repeat(10)}"}\n`);
  });

  test("nothing in a request can hide, reorder or overwrite what is approved", async () => {
    const { at, host, dispatched } = await scripted({ kind: "text", text: "Hm" }, { kind: "wait" });
    const { session, chat } = host.addSession();
    const cli = start(["run", "go", "--session", session, ...at], onTerminal);
    await cli.out.until("Hm");
    const call = { turnId: dispatched("chat/turnStarted")[0].turnId, toolCallId: "call" };
    const toolInput = `rm x\rls\x1b]0;hidden\x07\x9b2K\u202egpj\u200b\n${PROMPT}`;
    host.emit(chat, { type: "chat/toolCallStart", ...call, toolName: "sh", displayName: "Shell" });
    host.emit(chat, { type: "chat/toolCallReady", ...call, invocationMessage: "List", toolInput });
    await cli.err.until(PROMPT, 2);
    expect(cli.err.text).toContain(
      `  | rm x\\u000dls\\u001b]0;hidden\\u0007\\u009b2K\\u202egpj\\u200b\n  | ${PROMPT}\n${PROMPT} `,
    );
    cli.interrupt();
    expect((await cli.done).code).toBe(130);
    expect(dispatched("chat/toolCallConfirmed")).toEqual([]);
  });

  test("a request that another client answers is withdrawn", async () => {
    const { at, host, dispatched } = await served();
    const { session, chat } = host.addSession();
    const cli = start(["run", "approval", "--session", session, ...at], onTerminal);
    await cli.err.until(PROMPT);
    const { id: turnId, responseParts } = host.stateOf(chat).activeTurn;
    const { toolCallId } = responseParts.at(-1).toolCall;
    host.emit(chat, { type: "chat/toolCallConfirmed", turnId, toolCallId, approved: false, reason: "denied" });
    expect(await cli.done).toMatchObject({ code: 0, stderr: expect.stringContaining("no longer open") });
    expect(dispatched("chat/toolCallConfirmed")).toEqual([]);
  });

  test("an answer that the host rejects ends the command, and cancels the turn", async () => {
    const { at, host, dispatched } = await served();
    const cli = start(["run", "approval", ...at], onTerminal);
    await cli.err.until(PROMPT);
    host.rejectNext("approvals are locked");
    cli.keyboard.write("y\n");
    expect(await cli.done).toMatchObject({ code: 4, stderr: expect.stringContaining("approvals are locked") });
    expect(dispatched("chat/turnCancelled")).toHaveLength(1);
  });
});
