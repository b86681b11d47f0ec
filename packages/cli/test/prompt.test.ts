import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ahp, scratch, served } from "./support/cli.js";

async function sent(argv, options) {
  const { at, dispatched } = await served();
  const result = await ahp([...at, ...argv], options);
  return { ...result, message: dispatched("chat/turnStarted")[0]?.message };
}

describe("an option", () => {
  test.each([
    "run explain apt install -y foo",
    "run explain --yes this",
    "run what does --model x mean",
    "run explain -y -- foo",
    "run explain --token=s3cr3t this",
    "--json run a -y b",
  ])("between the words of `%s` is refused before anything is sent", async (line) => {
    const { code, stderr, message } = await sent(line.split(" "));
    expect({ code, stderr, message }).toEqual({
      code: 2,
      stderr: expect.stringContaining("ambiguous"),
      message: undefined,
    });
  });

  test.each([
    ["run fix it --yes", "fix it"],
    ["run -y --timeout 60 fix it --json", "fix it"],
    ["run -- explain apt install -y foo", "explain apt install -y foo"],
    ["run explain -- -y foo", "explain -y foo"],
  ])("in `%s` leaves the prompt `%s`", async (line, text) => {
    expect(await sent(line.split(" "))).toMatchObject({ code: 0, message: { text } });
  });
});

describe("--attach", () => {
  const png = Buffer.from("\x89PNG\r\n\x1a\n\0", "latin1");

  test("sends text, an image and standard input", async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "notes.txt"), "\ufeffcafé", "utf16le");
    writeFileSync(join(cwd, "shot"), png);
    const argv = ["run", "Look", "--attach", "notes.txt", "--attach", "shot", "--attach", "-"];
    const { stderr, message } = await sent(argv, { cwd, input: "a log" });
    expect(stderr).not.toContain("warning");
    expect(message.attachments).toMatchObject([
      { label: "notes.txt", modelRepresentation: "café" },
      { label: "shot", contentType: "image/png", data: png.toString("base64") },
      { label: "stdin", modelRepresentation: "a log" },
    ]);
  });

  test.each(
    [
      [["Look", "--attach", "missing"], "", "Can't read missing: no such file"],
      [["Look", "--attach", "."], "", "Can't read ."],
      [["-", "--attach", "-"], "x", "only once"],
      [["--attach", "-"], "x", "prompt is blank"],
      [["Look", "--attach", "-"], Buffer.alloc(2 ** 25 + 1), "over 32 MiB"],
    ].map(([argv, input, advice]) => ({ argv, input, advice })),
  )("$argv is refused with $advice", async ({ argv, input, advice }) => {
    expect(await sent(["run", ...argv], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(advice),
      message: undefined,
    });
  });
});

test("input that is not read gets a warning, and no input gets none", async () => {
  expect((await sent(["run", "Explain this log"], { input: "a log" })).stderr).toMatch(/not read.*--attach -/);
  expect((await sent(["run", "Explain this log"])).stderr).not.toContain("not read");
});
