import { connect, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";

const { AHP_URL = "ws://localhost:5172", AHP_TOKEN } = process.env;

await using host = connect({ transport: webSocket(AHP_URL, { token: AHP_TOKEN }) });
console.log(`Connected with AHP ${unwrap(await host.ready()).protocolVersion}`);

using root = host.channel("root", "ahp-root://");
for (const agent of unwrap(await root.ready()).agents) console.log(`Agent ${JSON.stringify(agent.provider)}`);

const { items } = unwrap(await host.request("listSessions", { limit: 10 }));
for (const session of items) console.log(`Session ${JSON.stringify(session.title)}`);
