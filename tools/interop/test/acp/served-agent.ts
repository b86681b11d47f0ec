import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { acpAgent } from "@ahp/agent-acp";
import { connect, createSession, openSession, unwrap } from "@ahp/client";
import { createHost } from "@ahp/host";
import { folders, listen } from "@ahp/host/node";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { sqliteStore } from "@ahp/store-sqlite";
import { webSocket } from "@ahp/transport-ws";
import { offlineAgent } from "../../src/acp/offline-agent.js";
import { PATIENCE_MS } from "../support/client.js";

const token = "a-token-for-this-test";

/** A process that has ended, but which nobody has waited for yet, is not running. */
export function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/**
 * A real agent behind a host that stores its sessions, and a client that validates every frame and has a session open.
 * `faults` collects every problem that either side reports, apart from a failed turn.
 */
export async function serveAgent(known, options = {}) {
  const agent = await offlineAgent(known.provider, options);
  const faults = [];
  const served = { agent, faults };
  let stop = async () => {};

  async function start(open) {
    const env = { PATH: [agent.bin, process.env.PATH].join(delimiter) };
    const host = createHost({
      agents: [acpAgent({ ...known, env, startTimeoutMs: 2 * PATIENCE_MS, cancelTimeoutMs: PATIENCE_MS })],
      store: sqliteStore(join(agent.root, "sessions.db")),
      workspace: folders([agent.folder]),
      onProblem: (problem) => problem.code === "TurnFailed" || faults.push(problem),
    });
    const server = await listen(host, { port: 0, token });
    const client = connect({
      transport: webSocket(server.url, { token }),
      serializer: new AjvSerializer({ unknown: "reject" }),
      onProblem: (problem) => faults.push(problem),
      requestTimeoutMs: PATIENCE_MS,
      keepAlive: { timeoutMs: PATIENCE_MS },
    });
    stop = () => client.close().then(server.close).then(host.close);
    const session = unwrap(await open(client));
    Object.assign(served, { client, session, chat: session.chat });
  }

  await start((client) => createSession(client));
  return Object.assign(served, {
    restart: () => stop().then(() => start((client) => openSession(client, served.session.uri))),
    remove: () => stop().then(agent.remove),
  });
}
