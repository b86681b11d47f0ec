// Prints, for each URL given, "connected" or the code of the problem.
import { connect } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";

for (const url of process.argv.slice(2)) {
  const host = connect({ transport: webSocket(url, { token: "secret" }) });
  const ready = await host.ready({ signal: AbortSignal.timeout(30_000) });
  console.log(ready.ok ? "connected" : ready.problem.code);
  await host.close();
}
