import { describe, expect, test } from "vitest";
import { ahp, jsonLines, served, start } from "./support/cli.js";

describe("sessions", () => {
  test("lists every page, latest first", async () => {
    let now = 0;
    const clock = { now: () => now, setTimer: () => () => {} };
    const { at, host } = await served({ pageSize: 2, clock });
    for (const title of ["a", "b", "c"]) {
      now += 1000;
      host.addSession({ uri: `test:/${title}`, title });
    }
    expect((await ahp(["sessions", ...at])).stdout.split("\n").slice(0, 2)).toEqual([
      "SESSION  AGENT  STATUS  MODIFIED                  TITLE",
      "test:/c  test   idle    1970-01-01T00:00:03.000Z  c",
    ]);
    const summaries = jsonLines((await ahp(["sessions", "--json", ...at])).stdout);
    expect(summaries.map(({ title }) => title)).toEqual(["c", "b", "a"]);
  });

  test("says so when there are none", async () => {
    const result = await ahp(["sessions", ...(await served()).at]);
    expect(result).toEqual({ code: 0, stdout: "", stderr: "The host has no sessions.\n" });
  });

  test("ends if the host's pages go round in a circle", async () => {
    const { at, host } = await served();
    host.handle("listSessions", () => ({ items: [], nextCursor: "again" }));
    expect((await ahp(["sessions", ...at])).code).toBe(7);
  });
});

describe("watch", () => {
  test("prints the state and then each action, until Ctrl-C", async () => {
    const { at, host } = await served();
    const { session } = host.addSession({ title: "old" });
    const cli = start(["watch", "session", session, ...at]);
    await cli.out.until('"title": "old"');
    host.emit(session, { type: "session/titleChanged", title: "new" });
    await cli.out.until('session/titleChanged {"title":"new"}\n');
    cli.interrupt();
    expect(await cli.done).toMatchObject({ code: 0, stderr: "" });
  });

  test("goes on after a dropped connection, and ends with its channel", async () => {
    const { at, host } = await served();
    const { session } = host.addSession();
    const cli = start(["watch", "session", session, "--json", ...at]);
    await cli.out.until("snapshot");
    host.dropConnections();
    host.emit(session, { type: "session/titleChanged", title: "missed" });
    await cli.err.until("Reconnected.");
    host.disposeSession(session);
    const { code, stdout, stderr } = await cli.done;
    expect([code, stderr]).toEqual([0, expect.stringContaining("has ended")]);
    expect(jsonLines(stdout).slice(0, 2)).toMatchObject([
      { type: "snapshot", channel: session },
      { type: "action", replayed: true, envelope: { action: { title: "missed" } } },
    ]);
  });

  test("fails for a channel that is missing, or of another kind", async () => {
    const { at, host } = await served();
    expect((await ahp(["watch", "chat", "a:/b", ...at])).code).toBe(5);
    const wrongKind = await ahp(["watch", "chat", host.addSession().session, ...at]);
    expect(wrongKind).toMatchObject({ code: 7, stderr: expect.stringMatching(/^ahp: .*no chat state.*kind.*\n$/) });
  });
});

describe("call", () => {
  test("fills in a fixed channel, and prints the result indented or on one line", async () => {
    const { at, paramsOf } = await served();
    expect((await ahp(["call", "listSessions", '{"limit":1}', ...at])).stdout).toBe('{\n  "items": []\n}\n');
    expect((await ahp(["call", "listSessions", "--json", ...at])).stdout).toBe('{"items":[]}\n');
    expect(paramsOf("listSessions")[0]).toEqual({ channel: "ahp-root://", limit: 1 });
  });

  test("names the host's error code, and --json prints the problem", async () => {
    const { code, stdout, stderr } = await ahp(["call", "nope", "--json", ...(await served()).at]);
    expect([code, stderr]).toEqual([6, expect.stringMatching(/^ahp: Error -32601\..*\n$/)]);
    expect(JSON.parse(stdout).problem).toMatchObject({ code: "OrchestrationUnavailable", rpc: { code: -32601 } });
  });
});
