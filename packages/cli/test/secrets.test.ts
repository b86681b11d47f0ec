import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ErrorCode } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { expect, test } from "vitest";
import { Secrets } from "../src/output/secrets.js";
import { ahp, jsonLines, scratch, scripted, served } from "./support/cli.js";

const SECRET = "s3cr3t-value";
const env = { AHP_AUTH_TOKEN: SECRET };

test.each([
  [["run", "--tokn=s3cr3t-value", "hi"]],
  [["run", "-ts3cr3t-value", "hi"]],
  [["--tokn", SECRET, "run", "hi"]],
  [["validate", "--token=s3cr3t-value", "file"]],
  [["ws://127.0.0.1/?tkn=s3cr3t-value"]],
  [["watch", "ws://me:s3cr3t-value@127.0.0.1"]],
  [["sessions", "--url", "http://127.0.0.1/s3cr3t-value"]],
  [["sessions", "--token", SECRET, "--timeout", SECRET]],
  [["call", "authenticate", "{token:s3cr3t-value}"]],
])("the usage error for %j holds no token", async (argv) => {
  expect(await ahp(argv)).toMatchObject({ code: 2, stderr: expect.not.stringContaining("s3cr3t") });
});

test("a token in the URL connects, and isn't named when it is wrong", async () => {
  const { url } = await served({}, { token: SECRET });
  expect((await ahp(["call", "ping", "--url", `${url}?tkn=${SECRET}`])).code).toBe(0);
  const wrong = await ahp(["call", "ping", "--url", `${url}?tkn=abc`]);
  expect(wrong).toMatchObject({ code: 4, stderr: expect.not.stringContaining("abc") });
});

test.each([SECRET, "abc"])("the bearer token %s reaches the host, and not the transcript", async (token) => {
  const { at, paramsOf } = await served({ providerStatus: "authenticationRequired" });
  const file = join(scratch(), "run.jsonl");
  expect((await ahp(["run", "go", "--record", file, ...at], { env: { AHP_AUTH_TOKEN: token } })).code).toBe(0);
  const recorded = jsonLines(readFileSync(file, "utf8")).find(({ message }) => message.method === "authenticate");
  expect([paramsOf("authenticate")[0].token, recorded.message.params.token]).toEqual([token, "***"]);
});

test("a token that the agent repeats is hidden, even in pieces", async () => {
  const { at } = await scripted({ kind: "text", text: ["Use s3c", "r3\x1b[m", "t-value, not s3c"] });
  expect((await ahp(["run", "go", ...at], { env })).stdout).toBe("Use ***, not s3c\n");
  const plain = await scripted({ kind: "text", text: ["Use s3c", "r3t-value."] });
  const events = jsonLines((await ahp(["run", "go", "--json", ...plain.at], { env })).stdout);
  expect(events.slice(1).map(({ text }) => text)).toEqual(["Use ", "***.", "Use ***."]);
});

test("call hides tokens in a result, by value and by place", async () => {
  const { at, host } = await served();
  host.handle("whoami", () => ({
    access_token: "a",
    url: "ws://h/?tkn=b&x=1",
    [SECRET]: [SECRET],
    nextPageToken: "c",
  }));
  expect(JSON.parse((await ahp(["call", "whoami", ...at], { env })).stdout)).toEqual({
    access_token: "***",
    url: "ws://h/?tkn=***&x=1",
    "***": ["***"],
    nextPageToken: "c",
  });
});

test("a token in call's params is hidden when the host's error repeats it", async () => {
  const { at, host } = await served();
  host.handle("login", ({ token }) => {
    throw new RpcError(ErrorCode.PermissionDenied, `${token} is wrong`, { given: token });
  });
  const { stdout, stderr } = await ahp(["call", "login", "-", "--json", ...at], { input: `{"token":"${SECRET}"}` });
  expect(stderr).toContain("*** is wrong");
  expect(JSON.parse(stdout).problem.rpc.data).toEqual({ given: "***" });
});

test("a frame that isn't JSON still has its token hidden", () => {
  expect(new Secrets().hideInBrokenJson('{"token": "abc", "x')).toBe('{"token": "***", "x');
});
