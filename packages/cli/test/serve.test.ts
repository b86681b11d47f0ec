import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WebSocketTransport } from "@ahp/transport-ws";
import { expect, onTestFinished, test } from "vitest";
import { ahp, scratch, start } from "./support/cli.js";

async function serving(argv, options) {
  const cli = start(["serve", ...argv], options);
  onTestFinished(async () => {
    cli.interrupt();
    await cli.done;
  });
  await cli.out.until("\n");
  return { ...cli, url: cli.out.text.trim() };
}

async function opens(url, origin) {
  const transport = await WebSocketTransport.connect(url, { headers: { origin } }).catch(() => undefined);
  await transport?.close();
  return transport !== undefined;
}

test("it prints a loopback URL, runs turns, records them, and ends well on Ctrl-C", async () => {
  const file = join(scratch(), "served.jsonl");
  const { url, interrupt, done } = await serving(["--record", file, "--habits", "vscode"]);
  expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
  expect((await ahp(["run", "!echo hello", "--url", url])).stdout).toBe("hello\n");
  expect((await ahp(["run", "again", "--url", url])).stdout).toContain("You said: again");
  interrupt();
  expect((await done).code).toBe(0);
  expect(readFileSync(file, "utf8")).toContain('{"connection":2,"from":"client"');
  expect((await ahp(["validate", file])).code).toBe(0);
});

test.each([
  [["--token", "let-me-in"], {}],
  [[], { AHP_TOKEN: "let-me-in" }],
])("with %j and %j, it requires the token and doesn't print it", async (argv, env) => {
  const { url, out, err } = await serving(argv, { env });
  expect((await ahp(["call", "ping", "--url", url])).code).toBe(4);
  expect((await ahp(["call", "ping", "--url", url, "--token", "let-me-in"])).code).toBe(0);
  expect(out.text + err.text).not.toContain("let-me-in");
});

test("web pages are refused unless their origin is named", async () => {
  expect(await opens((await serving([])).url, "http://localhost:5173")).toBe(false);
  const { url } = await serving(["--allow-origin", "http://LOCALHOST:5173/", "--allow-origin", "https://a.example"]);
  expect(await opens(url, "http://localhost:5173")).toBe(true);
  expect(await opens(url, "https://a.example")).toBe(true);
  expect(await opens(url, "https://b.example")).toBe(false);
});

test("a port that is taken is a failure of one line", async () => {
  const { port } = new URL((await serving([])).url);
  const result = await ahp(["serve", "--port", port]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/^ahp: .*already in use.*--port\.\n$/) });
});
