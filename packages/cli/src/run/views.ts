import type { Problem, ToolCallState, TurnResult } from "@ahp/client";
import type { Context } from "../context.js";
import type { TurnEvent } from "../conversation/turn-events.js";
import { secretFilter } from "../output/text-filter.js";
import { plain, summaryOf, textsOf } from "../output/tool-text.js";

/** Shows one turn. */
export interface TurnView {
  start(uris: { session: string; chat: string }): void;
  update(event: TurnEvent): void;
  end(outcome: TurnResult | Problem): void;
}

export function textView({ print }: Context): TurnView {
  const announced = new Set<string>();
  let isThinking = false;

  function showCall(call: ToolCallState): void {
    if (call.status === "streaming") return;
    print.endText();
    if (call.status === "running" && !announced.has(call.toolCallId)) {
      announced.add(call.toolCallId);
      print.progress(`[${call.displayName}] ${summaryOf(call)}`);
    } else if (call.status === "cancelled") {
      print.progress(`[${call.displayName}] ${call.reason}`);
    } else if (call.status === "completed") {
      for (const text of textsOf(call)) {
        print.text(text);
        print.endText();
      }
      const failure = `failed: ${call.error?.message ?? plain(call.pastTenseMessage)}`;
      print.progress(`[${call.displayName}] ${call.success ? "done" : failure}`);
    }
  }

  return {
    start: ({ session }) => print.progress(`Session: ${session}`),
    update(update) {
      if (update.type === "toolCall") showCall(update.toolCall);
      else if (update.type === "text") print.text(update.text);
      else if (update.type === "notice") {
        print.endText();
        print.progress(`Note: ${update.text}`);
      } else if (!isThinking) print.progress("Thinking…");
      isThinking = update.type === "reasoning";
    },
    end: () => print.endText(),
  };
}

export function jsonView({ print, secrets }: Context): TurnView {
  const filters = { text: secretFilter(secrets), reasoning: secretFilter(secrets) };
  const emit = (type: keyof typeof filters, text: string): void => {
    if (text) print.json({ type, text });
  };
  const flush = (except?: string): void => {
    for (const type of ["reasoning", "text"] as const) if (type !== except) emit(type, filters[type].end());
  };

  return {
    start: (uris) => print.json({ type: "session", ...uris }),
    update(update) {
      flush(update.type);
      if (update.type === "toolCall" || update.type === "notice") print.json(update);
      else emit(update.type, filters[update.type].push(update.text));
    },
    end(outcome) {
      flush();
      if ("code" in outcome) print.json({ type: "end", status: "failed", problem: outcome });
      else print.json({ type: "end", status: outcome.status, text: outcome.text, usage: outcome.usage });
    },
  };
}
