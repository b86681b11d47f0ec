import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { gitPatch } from "../src/changes/git-patch.js";
import { addChat } from "./support/chats.js";
import { ahp, busy, scratch, served } from "./support/cli.js";

const ROOT = "file:///workspace";
const numbered = (word) => Array.from({ length: 1_500 }, (_, line) => `${word} ${line}`).join("\n");

/** Each file's content before and after. `null` is no file. */
const FILES = {
  "plain.txt": ["one\ntwo\n", "one\n2\n"],
  "deep/er/new.txt": [null, "no final newline"],
  "gone.txt": ["old\n", null],
  "empty.txt": [null, ""],
  "was-empty.txt": ["", null],
  "windows.txt": ["\ufeffa\r\nb\r\n", "\ufeffa\r\nc\x1b[0m\r\n"],
  "café #1 100%.txt": ["a\n", "b\n"],
  "rewritten.txt": [numbered("old"), numbered("new")],
};

/** The files once Git has applied the patch to them. */
function applied(patch, files, names = Object.keys(files)) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    if (content !== null) writeFileSync(join(cwd, name), content);
  }
  execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], { cwd, input: patch });
  return names.map((name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name)) : null));
}

async function edited(files) {
  const entries = Object.entries(files).map(([name, sides]) => [
    `${ROOT}/${name.replace(/[^/]+/g, encodeURIComponent)}`,
    ...sides,
  ]);
  const { at, host } = await served({
    script: () => entries.map(([uri, , content]) => ({ kind: "edit", uri, content })),
  });
  for (const [uri, before] of entries) if (before !== null) host.writeFile(uri, before);
  const { session } = host.addSession({ workingDirectories: [ROOT] });
  await ahp(["run", "go", "--session", session, ...at]);
  return (options) => ahp(["diff", session, ...at], options);
}

test("Git applies the patch, and gets exactly the session's files", async () => {
  const { code, stdout } = await (await edited(FILES))();
  const before = Object.fromEntries(Object.entries(FILES).map(([name, [content]]) => [name, content]));
  expect(code).toBe(0);
  expect(applied(stdout, before).map((bytes) => bytes && `${bytes}`)).toEqual(
    Object.values(FILES).map(([, after]) => after),
  );
});

test("binary files and moves apply too", () => {
  const bytes = (length) => Buffer.from(Array.from({ length }, (_, index) => (index * index * 31) % 251));
  const patch = [
    gitPatch({ path: "a.bin", content: bytes(9) }, { path: "a.bin", content: bytes(700) }),
    gitPatch(undefined, { path: "b.bin", content: bytes(3) }),
    gitPatch({ path: "c.bin", content: bytes(5) }, undefined),
    gitPatch({ path: "d", content: "x\n" }, { path: "e f", content: "y\n" }),
    gitPatch({ path: "g", content: "x\n" }, { path: "h", content: "x\n" }),
  ].join("");
  const before = { "a.bin": bytes(9), "c.bin": bytes(5), d: "x\n", g: "x\n" };
  const after = {
    "a.bin": bytes(700),
    "b.bin": bytes(3),
    "c.bin": null,
    d: null,
    "e f": Buffer.from("y\n"),
    h: Buffer.from("x\n"),
  };
  expect(applied(patch, before, Object.keys(after))).toEqual(Object.values(after));
});

test("on a terminal, a file's controls are spelt out", async () => {
  const diff = await edited({ a: [null, "\x1b[2J\u202e\n"] });
  expect((await diff({ terminal: true, env: { NO_COLOR: "1" } })).stdout).toContain("+\\u001b[2J\\u202e\n");
});

test("a file whose patch would hold a token is left out, and the command fails", async () => {
  const diff = await edited({ a: [null, "s3cr3t-value\n"], b: [null, "y\n"] });
  const { code, stdout, stderr } = await diff({ env: { AHP_AUTH_TOKEN: "s3cr3t-value" } });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/Left out \/workspace\/a.*token/) });
  expect(stdout).toMatch(/^diff --git a\/b.*\+y\n$/s);
});

test.each(["the default chat", "another chat"])(
  "a host with no changes says so during a first turn in %s",
  async (place) => {
    const { at, host } = await busy();
    const { session, chat } = host.addSession();
    host.startTurn(place === "another chat" ? await addChat(host, session) : chat, "go");
    expect(await ahp(["diff", session, ...at])).toMatchObject({
      code: 6,
      stderr: expect.stringContaining("doesn't track"),
    });
  },
);

test("a running turn is mentioned", async () => {
  const { at, host } = await served({ changesets: true, script: () => [{ kind: "wait" }] });
  const { session, chat } = host.addSession({ workingDirectories: [ROOT] });
  host.startTurn(chat, "go");
  expect(await ahp(["diff", session, ...at])).toMatchObject({ code: 0, stderr: expect.stringContaining("is running") });
});

test("a file outside the folder is left out, and the command fails", async () => {
  const { code, stdout, stderr } = await (await edited({ "../outside": [null, "x\n"], inside: [null, "y\n"] }))();
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("Left out /outside") });
  expect(stdout).toMatch(/^diff --git a\/inside.*\+y\n$/s);
});

test("a session that has done nothing has an empty patch", async () => {
  const { at, host } = await served();
  expect(await ahp(["diff", host.addSession().session, ...at])).toMatchObject({ code: 0, stdout: "" });
});
