import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { COMMIT_MESSAGE, COUNTING, type ModelMessage, type Reply, replyTo } from "./model-script.js";

export const MODEL_ID = "mock-model";
const COUNTING_PACE_MS = 50;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const CATALOGUE_ENTRY = {
  object: "model",
  id: MODEL_ID,
  name: "Mock model",
  vendor: "ahp",
  version: "1",
  preview: false,
  is_chat_default: true,
  is_chat_fallback: true,
  model_picker_enabled: true,
  supported_endpoints: ["/chat/completions"],
  billing: { multiplier: 0, is_premium: false },
  policy: { state: "enabled" },
  capabilities: {
    family: MODEL_ID,
    type: "chat",
    tokenizer: "o200k_base",
    supports: { tool_calls: true, parallel_tool_calls: true, streaming: true, vision: true },
    limits: {
      max_prompt_tokens: 100_000,
      max_output_tokens: 4000,
      max_context_window_tokens: 104_000,
      vision: { max_prompt_images: 4, max_prompt_image_size: 4_000_000, supported_media_types: IMAGE_TYPES },
    },
  },
};

/** The host has its commit messages written by a model of this family, and fails to commit if none is listed. */
const COMMIT_MODEL_ENTRY = {
  ...CATALOGUE_ENTRY,
  id: "mock-commit-model",
  is_chat_default: false,
  is_chat_fallback: false,
  model_picker_enabled: false,
  capabilities: { ...CATALOGUE_ENTRY.capabilities, family: "gpt-4o-mini" },
};

/** Answers the part of Copilot's API that the agent host calls, from a script. */
export class MockModel {
  readonly #server = createServer((request, response) => {
    this.#route(request, response).catch((error) => response.destroy(error));
  });
  readonly #publicUrl: string;
  #halfway: Promise<void> | undefined;
  #hasRecovered = false;
  #lastConversation: readonly ModelMessage[] = [];

  /** `publicUrl` is the address at which the host reaches this model. */
  constructor(publicUrl: string) {
    this.#publicUrl = publicUrl;
  }

  /** The messages that the model was last asked to answer, so that a test can see what really reached it. */
  get lastConversation(): readonly ModelMessage[] {
    return this.#lastConversation;
  }

  async listen(socket: string): Promise<void> {
    await once(this.#server.listen(socket), "listening");
  }

  /** Stops each `COUNT` reply halfway until the returned function is called, so that a test need not race it. */
  holdCounting(): () => void {
    let release = () => {};
    this.#halfway = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  /** Makes `FAIL` an ordinary prompt from now on, so that a failed turn can be resumed. */
  recover(): void {
    this.#hasRecovered = true;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    switch (request.url?.split("?")[0]) {
      case "/copilot_internal/user":
        return sendJson(response, 200, {
          login: "interop",
          chat_enabled: true,
          copilot_plan: "individual",
          endpoints: { api: this.#publicUrl },
        });
      case "/models":
        return sendJson(response, 200, { object: "list", data: [CATALOGUE_ENTRY, COMMIT_MODEL_ENTRY] });
      case "/chat/completions": {
        const { messages, stream } = (await json(request)) as { messages: ModelMessage[]; stream?: boolean };
        if (!stream) return sendJson(response, 200, completionOf(COMMIT_MESSAGE));
        this.#lastConversation = messages;
        return this.#complete(replyTo(messages, { canFail: !this.#hasRecovered }), response);
      }
      default:
        return sendJson(response, 404, { message: "The mock model has no such route." });
    }
  }

  async #complete(reply: Reply, response: ServerResponse): Promise<void> {
    if (reply.kind === "failure") {
      return sendJson(response, 400, { error: { code: "invalid_request", message: "The script says to fail." } });
    }
    const id = randomUUID();
    const sendChunk = (choice: object, usage?: object) => {
      const choices = [{ index: 0, finish_reason: null, ...choice }];
      const chunk = { object: "chat.completion.chunk", id, model: MODEL_ID, created: 0, choices, usage };
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    };
    response.setHeader("content-type", "text/event-stream");
    sendChunk({ delta: { role: "assistant" } });
    for await (const delta of this.#deltas(reply)) sendChunk({ delta });
    sendChunk(
      { delta: {}, finish_reason: reply.kind === "tool" ? "tool_calls" : "stop" },
      { prompt_tokens: 12, completion_tokens: 8, total_tokens: 20 },
    );
    response.end("data: [DONE]\n\n");
  }

  async *#deltas(reply: Exclude<Reply, { kind: "failure" }>): AsyncIterable<object> {
    switch (reply.kind) {
      case "tool": {
        if (reply.preamble) yield* words(reply.preamble);
        const call = { name: reply.name, arguments: reply.input };
        yield { tool_calls: [{ index: 0, type: "function", id: `call_${randomUUID()}`, function: call }] };
        return;
      }
      case "text":
        if (reply.reasoning) yield { reasoning_text: reply.reasoning };
        yield* words(reply.text);
        return;
      case "count":
        for (const [index, word] of words(COUNTING).entries()) {
          await (index === 20 ? this.#halfway : delay(COUNTING_PACE_MS));
          yield word;
        }
    }
  }
}

const completionOf = (content: string) => ({
  object: "chat.completion",
  id: randomUUID(),
  choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }],
});

const words = (text: string) => (text.match(/\s*\S+/g) ?? []).map((content) => ({ content }));

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(body));
}
