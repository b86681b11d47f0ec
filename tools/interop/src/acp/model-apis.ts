// The four streaming APIs through which the five agents reach a model.
import { randomUUID } from "node:crypto";

export const TOKENS = { input: 12, output: 8 };

/** One reply, which every API has its own way to send. */
export interface Speech {
  readonly reasoning?: string;
  readonly words: AsyncIterable<string>;
  readonly call?: { readonly id: string; readonly name: string; readonly input: string };
}

export interface ModelApi {
  /** Matches the path of its requests. */
  readonly path: RegExp;
  /** Whether each event is preceded by its type. */
  readonly namesEvents?: boolean;
  readonly lastLine?: string;
  events(speech: Speech): AsyncIterable<object>;
}

const chatCompletions: ModelApi = {
  path: /\/chat\/completions$/,
  lastLine: "[DONE]",
  async *events({ reasoning, words, call }) {
    const envelope = { id: randomUUID(), object: "chat.completion.chunk", model: "mock-model", created: 0 };
    const withDelta = (delta: object) => ({ ...envelope, choices: [{ index: 0, delta, finish_reason: null }] });
    yield withDelta({ role: "assistant", reasoning_text: reasoning, reasoning_content: reasoning });
    for await (const content of words) yield withDelta({ content });
    if (call) {
      const called = { name: call.name, arguments: call.input };
      yield withDelta({ tool_calls: [{ index: 0, type: "function", id: call.id, function: called }] });
    }
    yield {
      ...envelope,
      choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: TOKENS.input, completion_tokens: TOKENS.output, total_tokens: 20 },
    };
  },
};

const anthropicMessages: ModelApi = {
  path: /\/messages$/,
  namesEvents: true,
  async *events({ reasoning, words, call }) {
    let index = -1;
    const open = (block: object) => ({ type: "content_block_start", index: ++index, content_block: block });
    const add = (delta: object) => ({ type: "content_block_delta", index, delta });
    const close = () => ({ type: "content_block_stop", index });
    const usage = { input_tokens: TOKENS.input, output_tokens: 0 };
    const message = { type: "message", id: `msg_${randomUUID()}`, model: "mock-model", role: "assistant", usage };
    yield { type: "message_start", message: { ...message, content: [] } };
    if (reasoning) {
      yield open({ type: "thinking", thinking: "" });
      yield add({ type: "thinking_delta", thinking: reasoning });
      yield add({ type: "signature_delta", signature: btoa("unsigned") });
      yield close();
    }
    yield open({ type: "text", text: "" });
    for await (const text of words) yield add({ type: "text_delta", text });
    yield close();
    if (call) {
      yield open({ type: "tool_use", name: call.name, id: call.id, input: {} });
      yield add({ type: "input_json_delta", partial_json: call.input });
      yield close();
    }
    const delta = { stop_reason: call ? "tool_use" : "end_turn" };
    yield { type: "message_delta", delta, usage: { output_tokens: TOKENS.output } };
    yield { type: "message_stop" };
  },
};

const openAiResponses: ModelApi = {
  path: /\/responses$/,
  namesEvents: true,
  async *events({ reasoning, words, call }) {
    const id = randomUUID();
    let index = -1;
    const open = (item: object) => ({ type: "response.output_item.added", output_index: ++index, item });
    const close = (item: object) => ({ type: "response.output_item.done", output_index: index, item });
    const add = (kind: string, item_id: string, delta: string) => {
      return {
        type: `response.${kind}.delta`,
        item_id,
        output_index: index,
        content_index: 0,
        summary_index: 0,
        delta,
      };
    };
    yield { type: "response.created", response: { id } };
    if (reasoning) {
      const thought = { type: "reasoning", id: `rs_${id}` };
      yield open({ ...thought, summary: [] });
      yield add("reasoning_summary_text", thought.id, reasoning);
      yield close({ ...thought, summary: [{ type: "summary_text", text: reasoning }] });
    }
    const message = { type: "message", role: "assistant", id: `msg_${id}` };
    let text = "";
    yield open({ ...message, content: [] });
    for await (const word of words) {
      text += word;
      yield add("output_text", message.id, word);
    }
    yield close({ ...message, content: [{ type: "output_text", text }] });
    if (call) {
      const item = { type: "function_call", id: `fc_${id}`, name: call.name, call_id: call.id, arguments: call.input };
      yield open(item);
      yield close(item);
    }
    const usage = { input_tokens: TOKENS.input, output_tokens: TOKENS.output, total_tokens: 20 };
    yield { type: "response.completed", response: { id, usage } };
  },
};

const gemini: ModelApi = {
  path: /:streamGenerateContent$/,
  async *events({ reasoning, words, call }) {
    const candidate = (part: object) => ({ index: 0, content: { role: "model", parts: [part] } });
    if (reasoning) yield { candidates: [candidate({ thought: true, text: reasoning })] };
    for await (const text of words) yield { candidates: [candidate({ text })] };
    const last = call ? { functionCall: { name: call.name, args: JSON.parse(call.input) } } : { text: "" };
    yield {
      candidates: [{ ...candidate(last), finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: TOKENS.input, candidatesTokenCount: TOKENS.output, totalTokenCount: 20 },
    };
  },
};

export const MODEL_APIS = [chatCompletions, anthropicMessages, openAiResponses, gemini];
