import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { acpAgent } from "@ahp/agent-acp";
import { expect, onTestFinished, test, vi } from "vitest";
import { chunk, failure, never, refuse, stage, temporaryFolder, untilGone } from "./support/stage.js";

const running = (script) => ({ command: process.execPath, args: ["-e", script] });

test.each([
  [{ command: "" }, "command"],
  [{ args: "--acp" }, "args"],
  [{ idleTimeoutMs: Number.NaN }, "idleTimeoutMs"],
  [{ maxProcesses: 0 }, "maxProcesses"],
])("the options %o are refused at once", (options, name) => {
  expect(() => acpAgent({ provider: "a", command: "a", ...options })).toThrow(`"${name}"`);
});

test.each([
  [
    "a known agent is missing",
    () => ({ command: "gemini", env: { PATH: temporaryFolder() } }),
    /`gemini` was not found.*npm install -g @google/,
  ],
  ["the arguments are in the command", () => ({ command: "agent --acp" }), /not found.*program alone/],
  [
    "the file is not executable",
    () => {
      const command = join(temporaryFolder(), "agent");
      writeFileSync(command, "");
      return { command };
    },
    /can't be run \(EACCES\).*executable/,
  ],
  [
    "the command exits",
    () => ({
      ...running("console.error('\\x1b[31mBad key', process.env.A_KEY); process.exit(3)"),
      env: { A_KEY: "12345678" },
    }),
    /exited with code 3 before it was ready.*"Bad key \[hidden\]".*in a terminal/,
  ],
])("the turn names the cause and the remedy when %s", async (_, options, words) => {
  const { attempt } = await stage(options());
  expect(await attempt()).toMatchObject(failure(words, { resumable: true }));
});

test.each(["initialize", "session/new"])("an agent that hangs in %s is stopped, and quoted", async (method) => {
  const { attempt, next, clock, problems } = await stage({ handlers: { [method]: never } });
  const result = attempt();
  const peer = await next(method);
  peer.print("Press Enter to go on\n");
  await expect.poll(() => problems.length, { timeout: 30_000 }).toBe(1);
  problems.pop();
  await clock.advance(60_000);
  expect(await result).toMatchObject(failure(`did not answer ${method} within 60 s.*Press Enter.*startTimeoutMs`));
  await untilGone(peer.pid);
});

test("however much an agent prints, a client is shown the remedy and the host is given more of the output", async () => {
  const script = "console.error('First', '\"\\n'.repeat(400), 'Last'); process.exit(1)";
  const { attempt, problems } = await stage(running(script));
  expect(await attempt()).toMatchObject(failure(/exited with code 1.*Last.*make it speak ACP\.$/));
  expect(problems.splice(0)).toMatchObject([{ detail: expect.stringMatching(/First.*Last/s) }]);
});

test.each([
  [-32000, /not signed in: Line.*send the message again\.$/],
  [-32603, /refused session\/new: Line.*those of the session\.$/],
])("a long error %i of many lines leaves room for the remedy", async (code, words) => {
  const { attempt } = await stage({ handlers: { "session/new": refuse(code, "Line\n".repeat(1000)) } });
  expect(await attempt()).toMatchObject(failure(words));
});

test("noise among the messages is reported once, and loses nothing", async () => {
  const { say, problems } = await stage({
    prompt(peer) {
      peer.print('An update is available\r\n\n{"level":"info"}\n[1]\n\x1b]0;title\x07');
      peer.update(chunk("Kept"));
    },
  });
  expect((await say()).text).toBe("Kept");
  expect(problems.splice(0)).toMatchObject([
    { code: "ProtocolViolation", detail: expect.stringContaining("An update") },
  ]);
});

test("a program that prints nothing but noise is given up on", async () => {
  const { attempt, problems } = await stage(running("setInterval(() => console.log('y\\n'.repeat(5000)), 1)"));
  expect(await attempt()).toMatchObject(failure(/not ACP: "y".*arguments/));
  expect(problems.splice(0)).toHaveLength(1);
});

test("a line with no end is not collected for ever", async () => {
  const { attempt } = await stage(running("process.stdout.write(Buffer.alloc(40e6, 'x')); process.stdin.resume()"));
  expect(await attempt()).toMatchObject(failure(/more than 33554432 bytes/));
});

test.each([
  [{ initialize: () => ({ protocolVersion: 2 }) }, /speaks ACP version 2/],
  [{ "session/new": () => ({}) }, /answer to session\/new that is not valid ACP: sessionId/],
  [{ "session/new": refuse(-32603, "Bad settings file") }, /refused session\/new: Bad settings file/],
])("a start that goes wrong is explained (%#)", async (handlers, words) => {
  const { attempt, peers } = await stage({ handlers });
  expect(await attempt()).toMatchObject(failure(words));
  await untilGone(peers[0].pid);
});

test.each(["session/new", "session/prompt"])("an agent that is signed out at %s is started afresh", async (method) => {
  const { attempt, say, handlers, peers } = await stage({ handshake: { agentInfo: { name: "Copilot" } } });
  const signedIn = handlers[method];
  handlers[method] = refuse(-32000, "Authentication required");
  const { problem } = await attempt();
  expect(problem.detail).toMatch(/Puppet is not signed in.*Run `copilot login`/);
  handlers[method] = signedIn;
  expect({ status: (await say()).status, processes: peers.length }).toEqual({ status: "completed", processes: 2 });
});

test("the host's token is in none of the agent's variables, even if `env` passes it on", async () => {
  const token = "the-token-of-the-host";
  const variables = { AHP_TOKEN: token, AHP_URL: "ws://host", COPY: `Bearer ${token}`, KEPT: "1", DROPPED: "1" };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const { say, peers } = await stage({ env: { AHP_TOKEN: token, ADDED: "2", DROPPED: undefined } });
  await say();
  const { AHP_TOKEN, AHP_URL, COPY, KEPT, ADDED, DROPPED } = peers[0].env;
  expect({ AHP_TOKEN, AHP_URL, COPY, KEPT, ADDED, DROPPED }).toEqual({ KEPT: "1", ADDED: "2" });
});

test.each([
  ["bin", { COPY: "bin", HEADER: "Bearer bin", ADDRESS: "ws://host/?tkn=bin&a=1" }],
  ["a b&c", { COPY: "a b&c", HEADER: "Bearer a b&c", ADDRESS: "ws://host/?tkn=a%20b%26c" }],
])("the short token %j is kept from the agent too, which still has its PATH", async (hostToken, copies) => {
  const { say, peers } = await stage({ hostToken, env: { ...copies, KEPT: "cabinet", PATH: "/usr/bin" } });
  await say();
  const { COPY, HEADER, ADDRESS, KEPT, PATH } = peers[0].env;
  expect({ COPY, HEADER, ADDRESS, KEPT, PATH }).toEqual({ KEPT: "cabinet", PATH: "/usr/bin" });
});
