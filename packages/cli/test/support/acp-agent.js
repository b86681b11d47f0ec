// The least of an ACP agent. It answers every prompt with its folder, its environment and its mode.
import { createInterface } from "node:readline";

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const RESULTS = {
  initialize: { protocolVersion: 1, agentCapabilities: {} },
  "session/new": {
    sessionId: "only",
    modes: { currentModeId: "ask", availableModes: ["ask", "plan"].map((id) => ({ id, name: id })) },
  },
  "session/prompt": { stopReason: "end_turn" },
};

let mode = "ask";

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "session/set_mode") mode = params.modeId;
  if (method === "session/prompt") {
    const content = {
      type: "text",
      text: `In ${process.cwd()} with ${Object.keys(process.env).join(" ")}, in mode ${mode}`,
    };
    const update = { sessionUpdate: "agent_message_chunk", content };
    send({ method: "session/update", params: { sessionId: "only", update } });
  }
  if (id !== undefined) send({ id, result: RESULTS[method] ?? {} });
}
