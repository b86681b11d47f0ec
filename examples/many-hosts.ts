// Lists the sessions of several hosts as one, newest first.
//   tsx examples/many-hosts.ts laptop=ws://localhost:5172 server=wss://example.com/agents
import { MultiHostClient } from "@ahp/multihost";
import { webSocket } from "@ahp/transport-ws";

const targets = process.argv.slice(2).map((argument) => /^(?<id>[^=]+)=(?<url>wss?:.+)$/.exec(argument)?.groups);
if (!targets.length || targets.includes(undefined)) {
  console.error("Usage: many-hosts.ts NAME=ws://ADDRESS...");
  process.exit(2);
}

await using hosts = new MultiHostClient();

await Promise.all(
  targets.map(async ({ id = "", url = "" } = {}) => {
    const added = await hosts.addHost({ id, transport: webSocket(url) });
    if (added.ok) return;
    console.error(`${id}: ${added.problem.detail}`);
    process.exitCode = 1;
  }),
);

// The first use of the merged sessions makes each host list its own.
hosts.sessions.getSnapshot();
await new Promise<void>((resolve) => {
  const check = () => {
    if (hosts.hosts.getSnapshot().every((host) => host.sessionsLoaded || host.state.status !== "connected")) resolve();
  };
  hosts.hosts.subscribe(check);
  check();
});

for (const { hostLabel, summary, stale } of hosts.sessions.getSnapshot()) {
  // A title is a stranger's text, so it is quoted to keep escape sequences out of the terminal.
  console.log(`${hostLabel}\t${JSON.stringify(summary.title)}${stale ? "\t(stale)" : ""}`);
}
