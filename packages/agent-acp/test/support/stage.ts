import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { acpAgent } from "@ahp/agent-acp";
import { connect, createSession, openSession, unwrap, waitFor } from "@ahp/client";
import { createHost, memoryStore } from "@ahp/host";
import { folders } from "@ahp/host/node";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { FakeClock } from "@ahp/testing";
import { expect, onTestFinished } from "vitest";

const PUPPET = fileURLToPath(new URL("puppet.js", import.meta.url));

export const chunk = (text, more = {}) => ({
  sessionUpdate: "agent_message_chunk",
  content: { type: "text", text },
  ...more,
});
export const failure = (words, more = {}) => ({
  ok: false,
  problem: { code: "TurnFailed", detail: expect.stringMatching(words), ...more },
});
export const until = async (store, isDone) => unwrap(await waitFor(store, isDone, { timeoutMs: 30_000 }));
export const refuse = (code, message, data) => () => {
  throw { code, message, data };
};
export const never = () => new Promise(() => {});

/** A process that has ended, but which nobody has waited for yet, is not running. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export const untilGone = (...pids) => expect.poll(() => pids.filter(isRunning), { timeout: 30_000 }).toEqual([]);

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ahp-acp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The test's end of one agent process. Each request is answered by the handler of that name. */
function play(socket, handlers, events) {
  const answers = new Map();
  let nextId = 0;
  const send = (message) => socket.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const peer = {
    received: [],
    methods: () => peer.received.map(({ method }) => method),
    print: (text) => socket.write(text),
    notify: (method, params) => send({ method, params }),
    update: (...updates) => {
      for (const update of updates) peer.notify("session/update", { sessionId: peer.sessionId, update });
    },
    request: (method, params) =>
      new Promise((resolve) => {
        answers.set(nextId, resolve);
        send({ id: nextId++, method, params: { sessionId: peer.sessionId, ...params } });
      }),
  };
  socket.on("error", () => {});
  createInterface(socket)
    .on("error", () => {})
    .on("line", async (line) => {
      const { id, method, params, ...rest } = JSON.parse(line);
      if (rest.pid) return Object.assign(peer, rest);
      if (!method) return answers.get(id)(rest.result ?? rest.error);
      peer.received.push({ method, params });
      peer.sessionId = params.sessionId ?? peer.sessionId;
      events.emit(method, peer);
      if (id === undefined) return;
      try {
        send({ id, result: await (handlers[method] ?? refuse(-32601, "Method not found"))(params, peer) });
      } catch (error) {
        send({ id, error });
      }
    });
  return peer;
}

/**
 * A host whose ACP agent is a real process that the test plays, and a strict client with a session open. `prompt`
 * answers each prompt; `handlers` may be changed at any time. The bridge's timers are on a fake clock.
 */
export async function stage({ prompt, handshake, offer, handlers: given, launcher = [], ...options } = {}) {
  const folder = temporaryFolder();
  const events = new EventEmitter();
  const peers = [];
  let sessions = 0;
  const handlers = {
    initialize: () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true }, ...handshake }),
    "session/new": () => ({ sessionId: `session-${++sessions}`, ...offer }),
    "session/load": () => offer ?? null,
    "session/prompt": async (params, peer) => ({ stopReason: "end_turn", ...(await prompt?.(peer, params)) }),
    ...given,
  };
  const socket = join(folder, "agent.sock");
  const server = createServer((connection) => peers.push(play(connection, handlers, events))).listen(socket);
  const clock = new FakeClock();
  const store = { ...memoryStore(), close() {} };
  const problems = [];
  const faults = [];
  const staged = { folder, peers, handlers, clock, problems };

  async function start(open) {
    const args = [...launcher, PUPPET, socket];
    const launch = { provider: "puppet", displayName: "Puppet", command: process.execPath, args };
    const host = createHost({
      agents: [acpAgent({ ...launch, clock, ...options })],
      store,
      workspace: folders([folder]),
      limits: { closeTimeoutMs: 30_000 },
      onProblem: (problem) => problem.code === "TurnFailed" || problems.push(problem),
    });
    const serializer = new AjvSerializer({ unknown: "reject" });
    const client = connect({ transport: host.transport, serializer, onProblem: (problem) => faults.push(problem) });
    const session = unwrap(await open(client));
    Object.assign(staged, { host, client, session, chat: session.chat });
  }
  const stop = () => staged.client.close().then(staged.host.close);
  onTestFinished(async () => {
    await stop();
    server.close();
    expect({ faults, problems }).toEqual({ faults: [], problems: [] });
  });

  await start((client) => createSession(client));
  const lastParts = () => staged.chat.getSnapshot().state.turns.at(-1).responseParts;
  return Object.assign(staged, {
    lastParts,
    notices: () => lastParts().flatMap(({ kind, content }) => (kind === "systemNotification" ? [content] : [])),
    attempt: (text = "Hello", sendOptions = {}) => staged.chat.send(text, sendOptions).wait(),
    say: async (...message) => unwrap(await staged.attempt(...message)),
    /** Resolves with the process that next receives this method. */
    next: async (method) => (await once(events, method))[0],
    restart: () => stop().then(() => start((client) => openSession(client, staged.session.uri))),
  });
}
