import { describe, expect, test } from "vitest";
import { ahp, busy, jsonLines, scripted, served, start } from "./support/cli.js";

describe("the reply", () => {
  test("with no URL, the built-in host answers, and says so", async () => {
    const { code, stdout, stderr } = await ahp(["run", "Say", "hello"]);
    expect([code, stdout]).toEqual([0, "Hello from the test agent. You said: Say hello\n"]);
    expect(stderr).toContain("built-in test host");
  });

  test("text and tools' text go to standard output, and progress to standard error", async () => {
    const { at } = await scripted(
      { kind: "reasoning", text: "private thoughts" },
      { kind: "text", text: "Checking." },
      { kind: "tool", name: "lint", result: "2 errors", success: false },
      { kind: "text", text: "Done." },
    );
    const { code, stdout, stderr } = await ahp(["run", "go", ...at]);
    expect([code, stdout]).toEqual([0, "Checking.\n2 errors\nDone.\n"]);
    expect(stderr).toMatch(/^Session: \S+\nThinking…\n\[lint\] .*\n\[lint\] failed.*\n$/);
  });

  test("a shell command on a host with VS Code's habits prints its output alone", async () => {
    const { at } = await served({ habits: "vscode" });
    expect(await ahp(["run", "!echo hello", ...at])).toMatchObject({ code: 0, stdout: "hello\n" });
  });

  test("--json prints one event a line, from the session to the end", async () => {
    const { code, stdout } = await ahp(["run", "approval", "--json", "--yes"]);
    const events = jsonLines(stdout);
    const text = events.flatMap((event) => (event.type === "text" ? event.text : [])).join("");
    expect(code).toBe(0);
    expect(events[0]).toEqual({ type: "session", session: expect.any(String), chat: expect.any(String) });
    expect(events.findLast(({ type }) => type === "toolCall").toolCall.status).toBe("completed");
    expect(events.at(-1)).toMatchObject({ type: "end", status: "completed", text });
  });

  test("a failed turn keeps its half reply, and exits with 1", async () => {
    const { at } = await scripted({ kind: "text", text: "Half" }, { kind: "fail", message: "Overloaded\n  at x.js:1" });
    const { code, stdout, stderr } = await ahp(["run", "go", ...at]);
    expect([code, stdout]).toEqual([1, "Half\n"]);
    expect(stderr).toMatch(/^Session: \S+\nahp: The turn failed: Overloaded\. Try again.*\n$/);
    const last = jsonLines((await ahp(["run", "go", "--json", ...at])).stdout).at(-1);
    expect(last).toMatchObject({ type: "end", status: "failed", problem: { code: "TurnFailed" } });
  });

  test("a turn that someone else cancels is a failure", async () => {
    const { at, host, dispatched } = await busy();
    const { session, chat } = host.addSession();
    const cli = start(["run", "go", "--session", session, ...at]);
    await cli.out.until("Working");
    host.emit(chat, { type: "chat/turnCancelled", turnId: dispatched("chat/turnStarted")[0].turnId, duration: 1 });
    expect(await cli.done).toMatchObject({ code: 1, stderr: expect.stringContaining("another client cancelled") });
  });
});

describe("the prompt", () => {
  test.each([
    ["UTF-8", Buffer.from("héllo\n")],
    ["UTF-8 with a BOM", Buffer.from("\ufeffhéllo\r\n")],
    ["UTF-16", Buffer.from("\ufeffhéllo\r\n", "utf16le")],
  ])("is read from standard input in %s", async (_name, input) => {
    expect((await ahp(["run"], { input })).stdout).toMatch(/You said: héllo\n$/);
  });

  test("in another encoding is refused, not garbled", async () => {
    const result = await ahp(["run", "-"], { input: Buffer.from("héllo", "latin1") });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("UTF-8") });
  });

  test.each([
    ["a blank argument", ["run", " "], {}],
    ["empty input", ["run"], { input: "" }],
    ["nothing, on a terminal", ["run"], { terminal: true }],
  ])("is a usage error as %s", async (_name, argv, options) => {
    expect(await ahp(argv, options)).toMatchObject({ code: 2, stderr: expect.stringContaining("prompt is blank") });
  });
});
