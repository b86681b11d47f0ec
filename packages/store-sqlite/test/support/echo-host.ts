// A host in a process of its own. It is told its store and token, and answers with its URL.
import { createHost } from "@ahp/host";
import { listen } from "@ahp/host/node";
import { sqliteStore } from "@ahp/store-sqlite";

process.once("disconnect", () => process.exit());
process.once("message", async ({ path, token }) => {
  const agents = [{ provider: "echo", run: (turn) => turn.text(`You said: ${turn.prompt}`) }];
  const { url } = await listen(createHost({ agents, store: sqliteStore(path) }), { port: 0, token });
  process.send({ url });
});
