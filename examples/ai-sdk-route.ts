import { AhpError, type ChatHandle, type InputHandlers, type ToolCallState, type TurnHandle } from "@ahp/client";
import { createUIMessageStreamResponse, safeValidateUIMessages, type UIMessageChunk } from "ai";

const REFUSE: InputHandlers = {
  onConfirm: (call) => call.deny(),
  onQuestion: (question) => question.decline(),
  onAuthenticate: (signIn) => signIn.decline(),
};

/**
 * Answers a POST from the AI SDK's `useChat` with a turn of `chat`. A request with no new text gets a 400, and a turn
 * that fails becomes the page's `error`.
 *
 * @example
 * export const POST = (request: Request) => respond(request, session.chat);
 */
export async function respond(request: Request, chat: ChatHandle, handlers?: InputHandlers): Promise<Response> {
  const body = await request.json().catch(() => undefined);
  // The host keeps the history, so the page's copy of it is not needed, and cannot rewrite it.
  if (body?.messageId || body?.trigger === "regenerate-message") return refuse("Earlier messages cannot be changed.");
  const checked = await safeValidateUIMessages({ messages: Array.isArray(body?.messages) && body.messages.slice(-1) });
  const [message] = checked.success ? checked.data : [];
  const texts = message?.parts.flatMap((part) => (part.type === "text" ? [part.text] : [])) ?? [];
  if (message?.role !== "user" || texts.length < message.parts.length) {
    return refuse("The last message must be the user's, and hold only text.");
  }

  const turn = chat.send(texts.join("\n"), { ...REFUSE, ...handlers, queue: true, signal: request.signal });
  const chunks = chunksOf(turn);
  const stream = new ReadableStream<UIMessageChunk>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await turn.cancel()),
  });
  return createUIMessageStreamResponse({ stream });
}

const refuse = (reason: string) => new Response(reason, { status: 400 });

async function* chunksOf(turn: TurnHandle): AsyncGenerator<UIMessageChunk, void> {
  let open: { type: "text" | "reasoning"; partId: string } | undefined;
  yield { type: "start" };
  try {
    for await (const update of turn.updates()) {
      if (open && (update.type === "toolCall" || update.partId !== open.partId)) {
        yield { type: `${open.type}-end`, id: open.partId };
        open = undefined;
      }
      if (update.type === "toolCall") yield* toolChunks(update.toolCall);
      else {
        if (!open) yield { type: `${update.type}-start`, id: update.partId };
        open = update;
        yield { type: `${update.type}-delta`, id: update.partId, delta: update.text };
      }
    }
    if (open) yield { type: `${open.type}-end`, id: open.partId };
    yield { type: "finish" };
  } catch (error) {
    if (!AhpError.is(error)) throw error;
    yield { type: "error", errorText: error.problem.detail };
  }
}

function* toolChunks(call: ToolCallState): Generator<UIMessageChunk> {
  if (call.status === "streaming") return;
  const { toolCallId, toolName, displayName: title, toolInput } = call;
  // These say that the page has no types for the tool, and must not run it.
  const common = { toolCallId, dynamic: true, providerExecuted: true };
  yield { type: "tool-input-available", ...common, toolName, title, input: parsed(toolInput) };
  if (call.status === "cancelled") yield { type: "tool-output-denied", toolCallId };
  if (call.status !== "completed") return;
  const text = call.content?.flatMap((item) => (item.type === "text" ? [item.text] : [])).join("\n") ?? "";
  if (call.success) yield { type: "tool-output-available", ...common, output: call.structuredContent ?? text };
  else yield { type: "tool-output-error", ...common, errorText: call.error?.message ?? text };
}

/** A call's input is not always JSON: for a shell call, VS Code gives the bare command. */
function parsed(input: unknown): unknown {
  try {
    return typeof input === "string" ? JSON.parse(input) : (input ?? {});
  } catch {
    return input;
  }
}
