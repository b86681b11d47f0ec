import { type AgentTurn, createHost } from "@ahp/host";
import { listen } from "@ahp/host/node";
import { sqliteStore } from "@ahp/store-sqlite";
import { type ModelMessage, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

const { MODEL = "openai/gpt-5", STORE = "sessions.db", PORT = 5172, AHP_TOKEN: token } = process.env;

async function run(turn: AgentTurn) {
  const execute = async (input: { target: string }) => {
    const call = turn.toolCall({ name: "deploy", message: `Deploy to ${input.target}`, input });
    if (!(await call.confirm()).approved) return "The user refused.";
    call.complete(); // The real work goes before this.
    return "Deployed.";
  };
  const tools = { deploy: tool({ description: "Deploys.", inputSchema: z.object({ target: z.string() }), execute }) };
  const messages: ModelMessage[] = [];
  for (const { prompt, text } of [...turn.history, { prompt: turn.prompt, text: "" }]) {
    messages.push({ role: "user", content: prompt });
    if (text) messages.push({ role: "assistant", content: text });
  }
  const reply = streamText({ model: MODEL, messages, tools, stopWhen: stepCountIs(8), abortSignal: turn.signal });
  for await (const part of reply.fullStream) {
    if (part.type === "text-delta") await turn.text(part.text);
    if (part.type === "error") throw part.error;
  }
}
export const host = createHost({ agents: [{ provider: "deployer", run }], store: sqliteStore(STORE) });
export const server = await listen(host, { port: Number(PORT), token });
