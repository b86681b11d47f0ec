// A host in a process of its own, which starts a turn on the agent that its arguments name.
import { acpAgent } from "@ahp/agent-acp";
import { connect, createSession, unwrap } from "@ahp/client";
import { createHost } from "@ahp/host";

const agent = acpAgent({ provider: "stubborn", command: process.execPath, args: process.argv.slice(2) });
const client = connect({ transport: createHost({ agents: [agent] }).transport });
unwrap(await createSession(client)).chat.send("Hello");
