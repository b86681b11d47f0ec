import { type AgentTurn, createHost } from "@ahp/host";
import { listen } from "@ahp/host/node";
import { sqliteStore } from "@ahp/store-sqlite";
import { type Reply, stream } from "./reply.js";

/** The host as an app would run it: on SQLite, with its default limits unless `maxUnsentBytes` is given. */
export async function serveOurs(path: string, token: string, maxUnsentBytes?: number) {
  const waiting: (() => void)[] = [];

  async function run(turn: AgentTurn): Promise<void> {
    const reply: Reply = JSON.parse(turn.prompt);
    await new Promise<void>((resolve) => {
      if (waiting.push(resolve) >= (reply.together ?? 1)) for (const start of waiting.splice(0)) start();
    });
    await stream(reply, turn.text);
  }

  const host = createHost({
    agents: [{ provider: "bench", run }],
    store: sqliteStore(path),
    limits: maxUnsentBytes ? { maxUnsentBytes } : {},
  });
  const { url } = await listen(host, { port: 0, token });
  return { url, close: host.close };
}
