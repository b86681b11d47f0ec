import { FakeClock } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { advanceUntil, ahp, jsonLines, served, start } from "./support/cli.js";

const options = [
  { id: "always", label: "For this session", kind: "approve" },
  { id: "never", label: "Never", kind: "deny" },
];
const questions = [
  {
    id: "drink",
    kind: "single-select",
    message: "Which?",
    options: [
      { id: "t", label: "Tea" },
      { id: "c", label: "Coffee" },
    ],
  },
  { id: "cups", kind: "integer", message: "How many?" },
];
const STEPS = {
  edit: {
    kind: "tool",
    name: "edit",
    confirm: true,
    options,
    edits: [{ uri: "file:///workspace/a", content: "new\n" }],
  },
  ask: { kind: "question", questions },
};
const onTerminal = { terminal: true, env: { NO_COLOR: "1" } };

/** A host with a session for each prompt, whose turn waits. */
async function waiting(...prompts) {
  const test = await served({ script: (prompt) => [STEPS[prompt]] });
  const sessions = prompts.map((prompt) => {
    const { session, chat } = test.host.addSession();
    test.host.startTurn(chat, prompt);
    return session;
  });
  const inbox = (...argv) => ahp(["inbox", ...argv, ...test.at]);
  const listed = jsonLines((await inbox("--json")).stdout);
  const ids = sessions.map((uri) => listed.find(({ session }) => session === uri).id);
  return { ...test, sessions, ids, inbox };
}

describe("from a script", () => {
  test("it lists what waits in every session, or in one", async () => {
    const { inbox, ids, sessions } = await waiting("edit", "ask");
    const { stdout } = await inbox();
    expect(stdout).toMatch(new RegExp(`^${ids[0]} .* approval +edit`, "m"));
    expect(stdout).toMatch(new RegExp(`^${ids[1]} .* question +Which\\?$`, "m"));
    const one = jsonLines((await inbox("list", "--json", "--session", sessions[1])).stdout);
    expect(one).toMatchObject([{ id: ids[1], kind: "question", request: { questions } }]);
  });

  test("show gives all that an approval covers", async () => {
    const { inbox, ids } = await waiting("edit");
    expect((await inbox("show", ids[0])).stdout).toMatch(/Creates \/workspace\/a\n@@.*\n\+new\n--option always/);
    expect(JSON.parse((await inbox("show", ids[0], "--json")).stdout).preview.edits).toMatchObject([
      { after: "new\n" },
    ]);
  });

  test.each([
    [["approve"], { approved: true }],
    [["approve", "--option", "always"], { approved: true, selectedOptionId: "always" }],
    [["deny"], { approved: false }],
  ])("%j answers only that request, and only once", async ([action, ...flags], sent) => {
    const { inbox, ids, dispatched } = await waiting("edit", "edit");
    expect((await inbox(action, ids[1], ...flags)).code).toBe(0);
    expect((await inbox(action, ids[1], ...flags)).code).toBe(5);
    expect(dispatched("chat/toolCallConfirmed")).toMatchObject([sent]);
    expect(jsonLines((await inbox("--json")).stdout)).toMatchObject([{ id: ids[0] }]);
  });

  test("answer takes a word for each question", async () => {
    const { inbox, ids, dispatched } = await waiting("ask");
    expect((await inbox("answer", ids[0], "coffee", "2")).code).toBe(0);
    const answers = { drink: { value: { value: "c" } }, cups: { value: { value: 2 } } };
    expect(dispatched("chat/inputCompleted")).toMatchObject([{ answers }]);
  });

  test("an answer that doesn't fit sends nothing", async () => {
    const { inbox, ids, paramsOf } = await waiting("edit", "ask");
    const [edit, ask] = ids;
    const wrong = [
      ["approve"],
      ["approve", ask],
      ["approve", edit, ask],
      ["approve", edit, "--option", "never"],
      ["answer", edit, "y"],
      ["answer", ask, "Tea"],
      ["answer", ask, "Tea", "some"],
    ];
    for (const argv of wrong) expect({ argv, code: (await inbox(...argv)).code }).toEqual({ argv, code: 2 });
    expect(paramsOf("dispatchAction")).toEqual([]);
  });

  test("--follow prints each later request, until Ctrl-C", async () => {
    const { at, host } = await waiting();
    const cli = start(["inbox", "--follow", "--json", ...at]);
    await cli.err.until("Waiting");
    host.startTurn(host.addSession().chat, "ask");
    await cli.out.until("\n");
    cli.interrupt();
    const { code, stdout } = await cli.done;
    expect({ code, listed: jsonLines(stdout) }).toMatchObject({ code: 0, listed: [{ kind: "question" }] });
  });
});

describe("a session that can't be loaded", () => {
  /** The broken one fails at once, while the other's chat takes some round trips more. */
  async function withBroken(...prompts) {
    const test = await waiting("ask", ...prompts);
    test.host.handle("subscribe", ({ channel }, { next }) => {
      if (channel === test.sessions[0]) throw new Error("corrupt");
      return next();
    });
    return test;
  }

  test("hides no other's request, and fails the listing", async () => {
    const { inbox, ids } = await withBroken("edit");
    const { code, stdout, stderr } = await inbox("--json");
    expect({ code, stderr, listed: jsonLines(stdout) }).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("may be missing"),
      listed: [{ id: ids[1] }],
    });
    expect((await inbox("approve", ids[1])).code).toBe(0);
  });

  test("doesn't end --follow", async () => {
    const { at, host } = await withBroken();
    const cli = start(["inbox", "--follow", "--json", ...at]);
    await cli.err.until("may be missing");
    host.startTurn(host.addSession().chat, "edit");
    await cli.out.until("confirmation");
    cli.interrupt();
    expect((await cli.done).code).toBe(0);
  });
});

test.each([{}, onTerminal])("a session that doesn't exist is said not to, with %j", async (where) => {
  const { code, stderr } = await ahp(["inbox", "--session", "a:/gone", ...(await served()).at], where);
  expect({ code, stderr }).toEqual({ code: 5, stderr: expect.not.stringMatching(/may be missing|has loaded/) });
});

describe("a session that never loads", () => {
  async function withHanging() {
    const test = await waiting("ask", "edit");
    test.host.handle("subscribe", ({ channel }, { next }) =>
      channel === test.sessions[0] ? new Promise(() => {}) : next(),
    );
    return test;
  }

  test("doesn't hold up an answer by id", async () => {
    const { at, ids, dispatched } = await withHanging();
    expect((await ahp(["inbox", "approve", ids[1], ...at], { clock: new FakeClock() })).code).toBe(0);
    expect(dispatched("chat/toolCallConfirmed")).toMatchObject([{ approved: true }]);
  });

  test("doesn't hold up the others' prompts, and still fails the command", async () => {
    const { at, dispatched } = await withHanging();
    const clock = new FakeClock();
    const began = clock.now();
    const cli = start(["inbox", ...at], { ...onTerminal, clock });
    await advanceUntil(clock, cli.err.until("Run this tool?"));
    expect(clock.now() - began).toBeLessThan(15_000);
    cli.keyboard.write("y\n");
    const { code, stderr } = await advanceUntil(clock, cli.done);
    expect({ failed: code !== 0, stderr }).toEqual({ failed: true, stderr: expect.stringContaining("may be missing") });
    expect(dispatched("chat/toolCallConfirmed")).toMatchObject([{ approved: true }]);
  });
});

describe("on a terminal", () => {
  test("Ctrl-C exits with 130", async () => {
    const cli = start(["inbox", ...(await waiting("edit")).at], onTerminal);
    await cli.err.until("Run this tool?");
    cli.interrupt();
    expect((await cli.done).code).toBe(130);
  });

  test("each request is asked in turn, where Enter leaves it open", async () => {
    const { at, dispatched } = await waiting("edit", "edit", "edit");
    const cli = start(["inbox", ...at], onTerminal);
    for (const [index, keys] of ["\n", "1\n", "2\n"].entries()) {
      await cli.err.until("Run this tool?", index + 1);
      cli.keyboard.write(keys);
    }
    expect(await cli.done).toMatchObject({ code: 0, stderr: expect.stringContaining("1. For this session") });
    expect(dispatched("chat/toolCallConfirmed")).toMatchObject([
      { approved: true, selectedOptionId: "always" },
      { approved: false, selectedOptionId: "never" },
    ]);
  });

  test("Ctrl-D answers nothing", async () => {
    const { at, paramsOf } = await waiting("ask", "ask");
    const cli = start(["inbox", ...at], onTerminal);
    await cli.err.until("Answer (");
    cli.keyboard.end();
    expect((await cli.done).code).toBe(0);
    expect(paramsOf("dispatchAction")).toEqual([]);
  });
});
