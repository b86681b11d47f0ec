import { unwrap } from "@ahp/client";
import { publishHost } from "@ahp/transport-ws/discovery";
import { expect, test } from "vitest";
import { ahp, isolate, jsonLines, served, start } from "./support/cli.js";

const token = "discovered-token";

/** A listed host, whose one session and whose replies both say its label. */
async function running(label) {
  const { host, url, dispatched } = await served(
    { script: () => [{ kind: "text", text: `I am ${label}` }] },
    { token },
  );
  host.addSession({ title: label });
  unwrap(await publishHost({ url, token, label, dataDir: isolate() }));
  const found = jsonLines((await ahp(["hosts", "--json"])).stdout).find((each) => each.label === label);
  return { ...found, prompts: () => dispatched("chat/turnStarted").map(({ message }) => message.text) };
}

test("with no host, the commands say how to start one", async () => {
  const stderr = expect.stringContaining("`ahp host`");
  expect(await ahp(["hosts"])).toEqual({ code: 0, stdout: "", stderr });
  expect(await ahp(["sessions"])).toEqual({ code: 2, stdout: "", stderr });
  expect(await ahp(["run", "go", "--local"])).toEqual({ code: 3, stdout: "", stderr });
});

test("the one host is listed without its token, and is used with no URL", async () => {
  const { id, prompts: _, ...rest } = await running("Alpha");
  expect(rest).toEqual({ label: "Alpha", pid: process.pid });
  expect((await ahp(["hosts"])).stdout).toMatch(new RegExp(`^ID +PID +HOST\n${id} +${process.pid} +Alpha\n$`));
  expect((await ahp(["sessions"])).stdout).toContain("Alpha");
});

test("run keeps to the test host, and mentions the real one", async () => {
  await running("Alpha");
  const { stdout, stderr } = await ahp(["run", "go"]);
  expect(stdout).toContain("test agent");
  expect(stderr).toMatch(/Alpha is running.*--local/);
});

test("--local goes before or after the prompt, with or without an id, and beats AHP_URL", async () => {
  const { id } = await running("Alpha");
  const forms = [
    ["run", "go", "--local"],
    ["run", "--local", "go on"],
    ["run", "--local", id, "go"],
    ["--local", "run", "go"],
    ["--local", id, "run", "go"],
  ];
  for (const argv of forms) expect((await ahp(argv, { env: { AHP_URL: "nonsense" } })).stdout).toBe("I am Alpha\n");
  expect((await ahp(["run", "--local", id], { input: "go" })).stdout).toBe("I am Alpha\n");
  expect((await ahp(["run", "--local", "nobody", "go"])).code).toBe(5);
});

test("--local's word is never sent as the prompt if it may name a host", async () => {
  const { prompts } = await running("Alpha");
  expect((await ahp(["run", "--local", "Alpha"], { input: "go" })).stdout).toBe("I am Alpha\n");
  expect((await ahp(["run", "--local", "VS Code"], { input: "go" })).code).toBe(5);
  expect(prompts()).toEqual(["go"]);
});

test.each([[["--session", "a:/b"]], [["--continue"]]])("run %j uses no host that it wasn't told to", async (flags) => {
  await running("Alpha");
  expect(await ahp(["run", "go", ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining("--local") });
});

test("a discovered host's token is hidden", async () => {
  await running(`Holding ${token}`);
  const { stdout, stderr } = await ahp(["run", "go", "--local"]);
  expect({ stdout, stderr }).toEqual({ stdout: "I am Holding ***\n", stderr: expect.not.stringContaining(token) });
});

test("of several hosts, one is named or asked for", async () => {
  const [, beta] = [await running("Alpha"), await running("Beta")];
  expect(await ahp(["sessions"])).toMatchObject({ code: 2, stderr: expect.stringContaining(`${beta.id}  Beta`) });
  expect((await ahp(["sessions", "--local", beta.id.slice(0, 6)])).stdout).toContain("Beta");
  const cli = start(["sessions"], { terminal: true });
  await cli.err.until("Which host?");
  cli.keyboard.write(`${/(\d)\. +\w+ +Beta/.exec(cli.err.text)[1]}\n`);
  expect((await cli.done).stdout).toContain("Beta");
});
