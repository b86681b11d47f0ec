import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { transportConformance } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { stdioTransport } from "../stdio-transport.js";
import { linePeer } from "./support/line-peer.js";
import { replyOf, runTurnOver } from "./support/wire-turn.js";

const cwd = fileURLToPath(new URL("../..", import.meta.url));
const node = (args, ...more) => spawn(process.execPath, args, { cwd, stdio: ["pipe", "pipe", "inherit", ...more] });
const reasonOf = (transport) => new Promise((closed) => transport.start({ frame() {}, closed }));

/** Joins the child's stdio to a fourth pipe, whose other end the test holds. */
const RELAY = `
  const far = new (require("node:net").Socket)({ fd: 3, allowHalfOpen: true });
  process.stdin.pipe(far).pipe(process.stdout);
  far.on("end", () => process.stdout.write("", () => process.exit()));`;

describe("conformance", () => {
  function open() {
    const child = node(["--eval", RELAY], "pipe");
    const transport = stdioTransport(child, { closeTimeoutMs: 20_000 });
    return { transport, peer: linePeer(child.stdio[3], child.stdio[3]), sever: () => child.kill("SIGKILL") };
  }
  for (const { rule, run } of transportConformance(open, { timeoutMs: 30_000 })) test(rule, run);
});

test("a client runs a turn against a host in a child process", async () => {
  const child = node(["--import=tsx", "examples/test/support/stdio-host.ts"]);
  const turn = await runTurnOver(stdioTransport(child), "Hello over stdio");
  expect(turn.state).toBe("complete");
  expect(replyOf(turn)).toContain("Hello over stdio");
});

test.each([
  ["process.exit(3)", "RuntimeHostUnavailable", "code 3"],
  ["process.stdout.write('{')", "RuntimeHostUnavailable", "middle of a line"],
  ["console.log('123456789')", "LimitExceeded", "8 bytes"],
])("a host that runs %s ends with %s", async (script, code, words) => {
  const reason = await reasonOf(stdioTransport(node(["--eval", script]), { maxFrameBytes: 8 }));
  expect(reason).toMatchObject({ code, message: expect.stringContaining(words) });
});

test("a program that does not exist is named", async () => {
  const reason = await reasonOf(stdioTransport(spawn(`${cwd}examples/no-such-host`)));
  expect(reason.message).toContain("no-such-host ENOENT");
});

test("a frame with a line break is refused, and a host that will not exit is killed", async () => {
  const child = node(["--eval", "setInterval(() => {}, 1000)"]);
  const transport = stdioTransport(child, { closeTimeoutMs: 1 });
  expect(() => transport.send("{\n}")).toThrow("line break");
  await transport.close();
  expect(child.signalCode).toBe("SIGKILL");
});
