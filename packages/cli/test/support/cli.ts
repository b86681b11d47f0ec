import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { systemClock } from "@ahp/client";
import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { onTestFinished, vi } from "vitest";
import { main } from "../../src/main.js";

let dataFolder = "";

/** Points discovery and the data folder at a folder of this test's own, so that no real host is ever found. */
export function isolate() {
  if (dataFolder) return dataFolder;
  dataFolder = scratch();
  for (const name of ["AHP_DATA_DIR", "VSCODE_PORTABLE"]) vi.stubEnv(name, dataFolder);
  onTestFinished(() => {
    dataFolder = "";
    vi.unstubAllEnvs();
  });
  return dataFolder;
}

/** Gathers a stream's text. `until` resolves once the text holds `expected`, `times` over. */
export function capture(stream) {
  let text = "";
  stream.setEncoding("utf8").on("data", (piece) => {
    text += piece;
  });
  return {
    get text() {
      return text;
    },
    async until(expected, times = 1) {
      while (text.split(expected).length <= times) await new Promise((resolve) => stream.once("data", resolve));
    },
  };
}

/** Starts a command in this process. With `terminal`, all of its streams claim to be one, except a piped `input`. */
export function start(argv, { input, terminal = false, env = {}, cwd = process.cwd(), clock = systemClock } = {}) {
  isolate();
  const stream = () => Object.assign(new PassThrough(), { isTTY: terminal });
  const [keyboard, stdout, stderr] = [stream(), stream(), stream()];
  const stdin = terminal && input === undefined ? keyboard : new PassThrough().end(input);
  const [out, err] = [capture(stdout), capture(stderr)];
  let signal = (_name) => {};
  const io = {
    ...{ stdin, stdout, stderr, env, cwd, clock },
    openKeyboard: () => keyboard,
    onSignal: (listener) => {
      signal = listener;
    },
  };
  const done = main(argv, io).then((code) => ({ code, stdout: out.text, stderr: err.text }));
  return { done, out, err, stdout, stderr, keyboard, interrupt: (name = "SIGINT") => signal(name) };
}

export const ahp = (argv, options) => start(argv, options).done;

/** A test host on a socket, until the test ends. `at` is the options that reach it. */
export async function served(options = {}, serveOptions = {}) {
  const host = new TestHost(options);
  const server = await serveWebSocket(host, serveOptions);
  const sent = [];
  host.onFrame(({ from, message }) => from === "client" && sent.push(message));
  onTestFinished(async () => {
    await server.close();
    await host.close();
  });
  return {
    host,
    server,
    url: server.url,
    at: ["--url", server.url],
    paramsOf: (method) => sent.filter((message) => message.method === method).map(({ params }) => params),
    dispatched: (type) => sent.map(({ params }) => params?.action).filter((action) => action?.type === type),
  };
}

/** A host whose agent takes the same steps whatever the prompt. */
export const scripted = (...steps) => served({ script: () => steps });

/** A host whose agent says "Working" and never finishes. */
export const busy = () => scripted({ kind: "text", text: "Working" }, { kind: "wait" });

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ahp-cli-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Moves a fake clock on, letting real sockets act in between, until `promise` settles. */
export async function advanceUntil(clock, promise) {
  let isSettled = false;
  const watched = promise.finally(() => {
    isSettled = true;
  });
  while (!isSettled) {
    await clock.advance(10);
    await new Promise((resolve) => setImmediate(resolve));
  }
  return watched;
}
