import { pathToFileURL } from "node:url";
import { FakeClock } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { addChat } from "./support/chats.js";
import { ahp, busy, jsonLines, scratch, scripted, served, start } from "./support/cli.js";

const turn = (text) => ({
  id: text,
  state: "complete",
  message: { text, origin: { kind: "user" } },
  responseParts: [{ kind: "markdown", id: "reply", content: `**${text}** done` }],
});

async function withSessions(...ids) {
  const test = await served();
  for (const id of ids) test.host.addSession({ uri: `ahp-session:/${id}`, title: `About ${id}`, turns: [turn(id)] });
  return test;
}

describe("a session's name", () => {
  test.each([
    ["ahp-session:/abd", "abd"],
    ["abcd", "abcde"],
    ["abc", "abc"],
  ])("%s is %s", async (name, id) => {
    const { at } = await withSessions("abc", "abcde", "abd");
    expect((await ahp(["log", name, ...at])).stdout).toBe(`> ${id}\n\n**${id}** done\n\n`);
  });

  test.each([
    [["log"]],
    [["diff"]],
    [["rm", "--yes"]],
    [["watch", "session"]],
    [["run", "go", "--session"]],
    [["inbox", "--session"]],
  ])("for %j, one that matches nothing gives 5, and an ambiguous one lists the matches", async (argv) => {
    const { at } = await withSessions("abc", "abd");
    for (const name of ["x", "ahp-session:/x"]) expect((await ahp([...argv, name, ...at])).code).toBe(5);
    const { code, stderr } = await ahp([...argv, "ab", ...at]);
    expect({ code, matches: stderr.match(/About \w+/g).sort() }).toEqual({
      code: 2,
      matches: ["About abc", "About abd"],
    });
  });
});

test("--continue takes the latest session in this folder", async () => {
  const clock = new FakeClock();
  const { at, host } = await served({ clock });
  const [here, elsewhere] = [scratch(), scratch()];
  expect((await ahp(["run", "go", "--continue", ...at], { cwd: here })).code).toBe(5);
  const uris = [];
  for (const folder of [here, `${here}/`, `${here}/below`, elsewhere]) {
    await clock.advance(1_000);
    uris.push(host.addSession({ workingDirectories: [pathToFileURL(folder).href] }).session);
  }
  expect((await ahp(["run", "go", "--continue", ...at], { cwd: here })).stderr).toContain(`Session: ${uris[1]}\n`);
});

describe("log", () => {
  test("shows tools with their output, denials and a failure", async () => {
    const { at, host } = await scripted(
      { kind: "text", text: "Looking\x1b[2J" },
      { kind: "tool", name: "list", result: "a\nb" },
      { kind: "tool", name: "erase", confirm: true },
      { kind: "fail", message: "Out of credit" },
    );
    const { session } = host.addSession();
    await ahp(["run", "go", "--session", session, ...at]);
    expect((await ahp(["log", session, ...at])).stdout).toMatch(
      /^> go\n\nLooking\n\[list\].*\n {2}a\n {2}b\n\[erase\].*\n\[erase\] denied\nThe turn failed: Out of credit\n\n$/,
    );
  });

  test("prints every chat under its name, or the one that is asked for", async () => {
    const { at, host } = await served();
    const { session, chat } = host.addSession({ turns: [turn("first")] });
    const other = await addChat(host, session, "Tests");
    host.emit(other, { type: "chat/turnsLoaded", turns: [turn("second")] });
    const log = (...flags) => ahp(["log", session, ...flags, ...at]);
    expect((await log()).stdout).toMatch(/^=== Chat 1.*> first\n.*=== Chat 2: Tests ===\n\n> second\n/s);
    expect(jsonLines((await log("--json")).stdout)).toMatchObject([{ chat }, { chat: other }]);
    expect((await log("--chat", "2")).stdout).toBe("> second\n\n**second** done\n\n");
    expect((await log("--chat", "3")).code).toBe(5);
  });

  test.each([
    ["the same cursor", (page) => page % 2],
    ["empty pages without end", (page) => page],
  ])("prints what it has, and fails, when the host sends %s", async (_, cursorOf) => {
    const { at, host } = await served();
    const { session, chat } = host.addSession({ turns: [turn("late")] });
    let page = 0;
    const turnPage = () =>
      host.emit(chat, { type: "chat/turnsLoaded", turns: [], turnsNextCursor: `${cursorOf(page++)}` });
    turnPage();
    host.handle("fetchTurns", () => turnPage() ?? {});
    expect(await ahp(["log", session, ...at])).toMatchObject({ code: 7, stdout: expect.stringContaining("> late") });
    host.handle("listSessions", () => ({ items: [], nextCursor: `${cursorOf(page++)}` }));
    expect((await ahp(["sessions", ...at])).code).toBe(7);
  });

  test("fetches the turns that the host held back", async () => {
    const { at, host } = await served();
    const { session, chat } = host.addSession({ turns: [turn("late")] });
    host.emit(chat, { type: "chat/turnsLoaded", turns: [], turnsNextCursor: "more" });
    host.handle("fetchTurns", () => {
      host.emit(chat, { type: "chat/turnsLoaded", turns: [turn("early")] });
      return {};
    });
    expect(jsonLines((await ahp(["log", session, "--json", ...at])).stdout).map(({ id }) => id)).toEqual([
      "early",
      "late",
    ]);
  });
});

describe("rm", () => {
  test("warns of a turn that runs in any chat", async () => {
    const { at, host } = await busy();
    const { session } = host.addSession();
    host.startTurn(await addChat(host, session), "go");
    expect((await ahp(["rm", session, ...at])).stderr).toContain("running turn would be stopped");
  });

  test("with --yes removes each session once", async () => {
    const { at } = await withSessions("a", "b", "c");
    expect((await ahp(["rm", "a", "b", "ahp-session:/a", "--yes", ...at])).code).toBe(0);
    expect(jsonLines((await ahp(["sessions", "--json", ...at])).stdout)).toMatchObject([{ title: "About c" }]);
  });

  test.each([
    [["a"], 2],
    [["", "--yes"], 2],
    [["a", "x", "--yes"], 5],
    [["a", "ahp-session:/x", "--yes"], 5],
  ])("%j off a terminal removes nothing", async (argv, code) => {
    const { at, paramsOf } = await withSessions("a");
    expect((await ahp(["rm", ...argv, ...at])).code).toBe(code);
    expect(paramsOf("disposeSession")).toEqual([]);
  });

  test.each([
    ["y\n", 0, 1],
    ["\n", 1, 0],
  ])("on a terminal, typing %j gives %i", async (keys, code, removed) => {
    const { at, paramsOf } = await withSessions("a");
    const cli = start(["rm", "a", ...at], { terminal: true });
    await cli.err.until("Remove 1 session?");
    expect(cli.err.text).toContain("About a");
    cli.keyboard.write(keys);
    expect({ code: (await cli.done).code, removed: paramsOf("disposeSession").length }).toEqual({ code, removed });
  });
});

test("sessions fits a narrow terminal, with ids that still name them", async () => {
  const { at, host } = await served();
  host.addSession({ uri: "ahp-session:/8972a600-d5c5-4cb3-9590-5f66a18ed43a", title: "A long title ".repeat(9) });
  const cli = start(["sessions", ...at], { terminal: true });
  Object.assign(cli.stdout, { columns: 80 });
  const [, row] = (await cli.done).stdout.split("\n");
  expect(row).toMatch(/^8972a600 .* idle +\d{4}-\d\d-\d\d \d\d:\d\d +A long title.*…$/);
  expect(row).toHaveLength(80);
});

test("models lists each agent's, and refuses an agent that the host lacks", async () => {
  const { at, host } = await served();
  const [{ provider, models }] = host.stateOf("ahp-root://").agents;
  expect(jsonLines((await ahp(["models", "--json", ...at])).stdout)).toEqual(models);
  expect((await ahp(["models", ...at])).stdout).toMatch(
    new RegExp(`^AGENT +MODEL +NAME\n${provider} +${models[0].id} `),
  );
  expect((await ahp(["models", "--provider", "nobody", ...at])).code).toBe(6);
});
