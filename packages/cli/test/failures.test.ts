import { FakeClock } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { advanceUntil, ahp, busy, served, start } from "./support/cli.js";

const lastLine = ({ stderr }) => stderr.trimEnd().split("\n").at(-1);

describe("the command line", () => {
  test.each("chat run inbox sessions log diff rm models host hosts watch call serve validate".split(" "))(
    "%s has help",
    async (command) => {
      const help = { code: 0, stdout: expect.stringContaining(`Usage: ahp ${command}`), stderr: "" };
      expect(await ahp([command, "--help"])).toEqual(help);
      expect(await ahp(["help", command])).toEqual(help);
    },
  );

  test("the list of commands fits in 80 columns", async () => {
    expect((await ahp(["--help"])).stdout).not.toMatch(/.{81}/);
  });

  test("no command shows the help, as a usage error", async () => {
    expect(await ahp([])).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining("Commands:") });
  });

  test.each([
    [["rnu"], "Unknown command 'rnu'. Did you mean run? See --help."],
    [["run", "hi", "--jsno"], "Unknown option '--jsno'. Did you mean --json?"],
    [["run", "hi", "--session", "a:/b", "--cwd", "."], "cannot be used with"],
    [["run", "hi", "--session", "a:/b"], "No host was named"],
    [["run", "hi", "--url", ""], "must be a ws://"],
    [["sessions"], "No host was named"],
    [["sessions", "--url", "localhost:5172"], "must be a ws://"],
    [["sessions", "--timeout", "soon"], "seconds above 0"],
    [["watch", "chats", "x"], "Allowed choices are root, session, chat"],
    [["watch", "chat"], "needs a URI"],
    [["call", "ping", "[1]"], "JSON object"],
    [["call", "initialize"], "can't be called by hand"],
    [["serve", "--port", "70000"], "0 to 65535"],
    [["serve", "--allow-origin", "*"], "exact origin"],
    [["serve", "--token", ""], "is empty"],
    [["validate", "no-such-file"], "Can't read no-such-file: no such file or directory."],
  ])("%j is a usage error of one line", async (argv, advice) => {
    const { code, stdout, stderr } = await ahp(argv);
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^ahp: .*\n$/);
    expect(stderr).toContain(advice);
  });

  test("options may come before the command, and beat the environment", async () => {
    const { url } = await served({}, { token: "run" });
    const env = { AHP_URL: "nonsense", AHP_TOKEN: "wrong" };
    expect(await ahp(["--url", url, "--token", "run", "call", "ping"], { env })).toMatchObject({ code: 0 });
    expect(await ahp(["call", "ping"], { env: { AHP_URL: url, AHP_TOKEN: "run" } })).toMatchObject({ code: 0 });
  });
});

describe("the host", () => {
  test("that is down fails at once", async () => {
    const { at, url, server } = await served();
    await server.close();
    const { code, stderr } = await ahp(["run", "go", ...at], { clock: new FakeClock() });
    expect(code).toBe(3);
    expect(stderr).toMatch(new RegExp(`^ahp: Can't connect to ${url}\\..*ECONNREFUSED.*is running\\.\n$`));
  });

  test("that wants a token says how to give one", async () => {
    const { at } = await served({}, { token: "right" });
    expect(await ahp(["sessions", ...at])).toMatchObject({ code: 4, stderr: expect.stringContaining("AHP_TOKEN") });
  });

  test("that never answers times out", async () => {
    const { at, host } = await served();
    const clock = new FakeClock();
    host.mute();
    const result = await advanceUntil(clock, ahp(["sessions", "--timeout", "2", ...at], { clock }));
    expect(result).toMatchObject({ code: 3, stderr: expect.stringMatching(/2000 ms\. .*raise --timeout\.\n$/) });
  });

  test.each([
    ["authenticationRequired", 4, "AHP_AUTH_TOKEN"],
    ["unavailable", 6, "--provider"],
    ["misconfigured", 6, "unconfigured"],
    ["outdated", 6, "protocol version"],
  ])("whose agent is %s gives exit code %i", async (providerStatus, code, advice) => {
    const result = await ahp(["run", "go", ...(await served({ providerStatus })).at]);
    expect([result.code, lastLine(result)]).toEqual([code, expect.stringContaining(advice)]);
    expect(result.stderr).not.toContain("auth option");
  });

  test("that lacks the session gives exit code 5", async () => {
    expect((await ahp(["run", "go", "--session", "a:/b", ...(await served()).at])).code).toBe(5);
  });

  test("that drops the connection mid-turn loses and repeats no text", async () => {
    const clock = new FakeClock();
    const { at, host } = await served({ clock, chunkDelayMs: 100 });
    const cli = start(["run", "go", ...at]);
    await advanceUntil(clock, cli.out.until("Hello"));
    host.dropConnections();
    const { code, stdout, stderr } = await advanceUntil(clock, cli.done);
    expect([code, stdout]).toEqual([0, "Hello from the test agent. You said: go\n"]);
    expect(stderr).toMatch(/Lost the connection.*\nReconnected\.\n$/);
  });

  test.each([
    [["run", "go"], "Working"],
    [["watch", "root"], "snapshot"],
  ])("that goes away for good ends %j", async (argv, underWay) => {
    const { at, server } = await busy();
    const clock = new FakeClock();
    const cli = start([...argv, ...at], { clock });
    await cli.out.until(underWay);
    await server.close();
    const result = await advanceUntil(clock, cli.done);
    expect([result.code, lastLine(result)]).toEqual([3, expect.stringContaining("Gave up reconnecting")]);
  });

  test("that breaks the schema stops a --strict command, and no other", async () => {
    const { at, host } = await served();
    host.handle("listSessions", () => ({ items: [], nextCursor: 0 }));
    expect((await ahp(["sessions", ...at])).code).toBe(0);
    const result = await ahp(["sessions", "--strict", ...at]);
    expect(result).toMatchObject({ code: 7, stderr: expect.stringMatching(/^ahp: .*\/result\/nextCursor.*\n$/) });
  });

  test("that sends an invalid action stops a --strict turn", async () => {
    const { at, host } = await busy();
    const { session } = host.addSession();
    const cli = start(["run", "go", "--strict", "--session", session, ...at]);
    await cli.out.until("Working");
    host.emit(session, { type: "session/titleChanged", title: 5 });
    expect(await cli.done).toMatchObject({ code: 7, stderr: expect.stringContaining("/params/action/title") });
  });
});

describe("stopping", () => {
  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s cancels the turn", async (signal, code) => {
    const { at, dispatched } = await busy();
    const cli = start(["run", "go", ...at]);
    await cli.out.until("Working");
    cli.interrupt(signal);
    expect(await cli.done).toMatchObject({
      code,
      stdout: "Working\n",
      stderr: expect.stringMatching(/Cancelled\.\n$/),
    });
    expect(dispatched("chat/turnCancelled")).toHaveLength(1);
  });

  test("a cancellation that the host doesn't confirm is given up, with a warning", async () => {
    const { at, host } = await busy();
    const clock = new FakeClock();
    const cli = start(["run", "go", ...at], { clock });
    await cli.out.until("Working");
    host.mute();
    cli.interrupt();
    const result = await advanceUntil(clock, cli.done);
    expect(result).toMatchObject({ code: 130, stderr: expect.stringContaining("may still be running") });
  });

  test("Ctrl-C ends the wait for a host", async () => {
    const { at, host } = await served();
    host.mute();
    const cli = start(["run", "go", ...at]);
    cli.interrupt();
    expect(await cli.done).toEqual({ code: 130, stdout: "", stderr: "" });
  });

  test("output that can't be written is a failure", async () => {
    const { at } = await busy();
    const cli = start(["run", "go", ...at]);
    await cli.out.until("Working");
    cli.stdout.destroy(Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" }));
    const result = await cli.done;
    expect([result.code, lastLine(result)]).toEqual([1, expect.stringContaining("output: no space left on device.")]);
  });
});
