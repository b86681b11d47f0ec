import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { COUNTING, type ModelMessage, type Reply, replyTo } from "../model-script.js";
import type { ModelCall } from "./agents.js";
import { MODEL_APIS, type Speech } from "./model-apis.js";

const MODEL_TITLE = "A title from the model";
export const MODEL_FAILURE = "The script says to fail.";
export const AFTER_TOOL = "That tool call is over.";
export const BEFORE_TOOL = "I need a tool.";
const HALFWAY = 20;

/** Agents surround a prompt with text of their own, and may join several, so each is marked to be found again. */
export const scripted = (prompt: string): string => `[script] ${prompt}`;
export const scriptedCall = ([tool, input]: ModelCall): string => scripted(`CALL ${tool} ${JSON.stringify(input)}`);

export interface ScriptedModel {
  /** The last request that was part of a turn, as JSON, with its path. It shows what really reached the model. */
  lastRequest(): string;
  /** A `COUNT` reply stops halfway until this is called, so that a test need not race it. */
  finishCounting(): void;
  close(): void;
}

/** In order, the marked prompts and the tool results in a conversation, whichever API's shape it has. */
function* cuesIn(value: unknown): Generator<ModelMessage> {
  if (typeof value === "string") {
    for (const [content] of value.matchAll(/\[script\] .*/g)) yield { role: "user", content };
  }
  if (typeof value !== "object" || value === null) return;
  const { role, type, functionResponse } = value as Record<string, unknown>;
  if (role === "assistant" || role === "model") return;
  if (role === "tool" || type === "tool_result" || type === "function_call_output" || functionResponse) {
    yield { role: "tool" };
  } else for (const member of Object.values(value)) yield* cuesIn(member);
}

function replyToRequest({ tools = [], messages, input, contents }: Record<string, unknown[] | undefined>): Reply {
  // Agents also ask for titles and summaries, and offer no tools then.
  if (tools.length === 0) return { kind: "text", text: MODEL_TITLE };
  const cues = [...cuesIn(messages ?? input ?? contents)];
  return cues.at(-1)?.role === "tool" ? { kind: "text", text: AFTER_TOOL } : replyTo(cues, { canFail: true });
}

/** Serves the script in `model-script.ts` to real agents, on a Unix socket. */
export async function startModel(socket: string): Promise<ScriptedModel> {
  const counters: (() => void)[] = [];
  let lastRequest = "";

  async function* wordsOf(text: string): AsyncIterable<string> {
    const mayGoOn = text === COUNTING && new Promise<void>((resolve) => counters.push(resolve));
    for (const [index, word] of (text.match(/\s*\S+/g) ?? []).entries()) {
      if (index === HALFWAY) await mayGoOn;
      yield word;
    }
  }

  function speechOf(reply: Exclude<Reply, { kind: "failure" }>): Speech {
    if (reply.kind === "count") return { words: wordsOf(COUNTING) };
    if (reply.kind === "text") return { reasoning: reply.reasoning, words: wordsOf(reply.text) };
    return { words: wordsOf(BEFORE_TOOL), call: { ...reply, id: `call_${randomUUID().slice(0, 8)}` } };
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (code: number, message: string) => {
      response.writeHead(code, { "content-type": "application/json" });
      response.end(JSON.stringify({ type: "error", error: { code, message, type: "invalid_request_error" } }));
    };
    const [path = ""] = request.url?.split("?") ?? [];
    const api = request.method === "POST" && MODEL_APIS.find((one) => one.path.test(path));
    if (!api) return refuse(404, "The mock model has no such route.");
    const body = await readText(request);
    const reply = replyToRequest(JSON.parse(body));
    if (reply.kind !== "text" || reply.text !== MODEL_TITLE) lastRequest = `${path} ${body}`;
    if (reply.kind === "failure") return refuse(400, MODEL_FAILURE);
    response.setHeader("content-type", "text/event-stream");
    for await (const event of api.events(speechOf(reply))) {
      if (api.namesEvents && "type" in event) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end(api.lastLine && `data: ${api.lastLine}\n\n`);
  }

  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen(socket), "listening");
  return {
    lastRequest: () => lastRequest,
    finishCounting() {
      for (const release of counters.splice(0)) release();
    },
    close: () => server.close().closeAllConnections(),
  };
}
