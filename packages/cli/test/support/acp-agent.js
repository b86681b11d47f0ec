// The least of an ACP agent. It answers every prompt with its folder and its environment.
import { createInterface } from "node:readline";

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const RESULTS = {
  initialize: { protocolVersion: 1, agentCapabilities: {} },
  "session/new": { sessionId: "only" },
  "session/prompt": { stopReason: "end_turn" },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (method === "session/prompt") {
    const content = { type: "text", text: `In ${process.cwd()} with ${Object.keys(process.env).join(" ")}` };
    const update = { sessionUpdate: "agent_message_chunk", content };
    send({ method: "session/update", params: { sessionId: "only", update } });
  }
  if (id !== undefined) send({ id, result: RESULTS[method] ?? {} });
}
