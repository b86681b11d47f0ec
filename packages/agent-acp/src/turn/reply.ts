import { isDeepStrictEqual } from "node:util";
import type { ContentChunk, SessionUpdate } from "@agentclientprotocol/sdk";
import type { AgentTurn } from "@ahp/host";
import { textOf } from "./content.js";

const PLAN_STATUS = { pending: "pending", in_progress: "running", completed: "done" } as const;
const KEPT_TEXT = 4096;

/** An agent may send its plan again in a later turn, although nothing in it has changed. */
function lastPlanIn(history: AgentTurn["history"]): unknown {
  const calls = history.flatMap(({ responseParts }) =>
    responseParts.flatMap((part) => (part.kind === "toolCall" ? [part.toolCall] : [])),
  );
  const plan = calls.findLast(({ toolName }) => toolName === "plan");
  return plan?.status === "completed" ? plan.structuredContent?.steps : undefined;
}

/** Writes an agent's text, thoughts, notices and plans into a turn. */
export class Reply {
  /** The start of the latest message, which is where an agent that hides a failure describes it. */
  lastMessage = "";
  readonly #turn: AgentTurn;
  #messageId: string | undefined;
  #plan: unknown;

  constructor(turn: AgentTurn) {
    this.#turn = turn;
  }

  /** Gives a promise where the host may be behind. */
  write(update: SessionUpdate): Promise<void> | undefined {
    if (update.sessionUpdate === "agent_message_chunk") return this.#chunk("text", update);
    if (update.sessionUpdate === "agent_thought_chunk") return this.#chunk("reasoning", update);
    if (update.sessionUpdate === "tool_call") this.lastMessage = "";
    if (update.sessionUpdate === "notice") {
      this.#turn.notice([update.title, update.description].filter(Boolean).join("\n"));
    }
    if (update.sessionUpdate === "plan") {
      const steps = update.entries.map(({ content, status }) => ({ text: content, status: PLAN_STATUS[status] }));
      this.#plan ??= lastPlanIn(this.#turn.history);
      if (steps.length > 0 && !isDeepStrictEqual(steps, this.#plan)) this.#turn.plan(steps);
      this.#plan = steps;
    }
    return undefined;
  }

  #chunk(kind: "text" | "reasoning", { content, messageId }: ContentChunk): Promise<void> | undefined {
    const text = textOf(content);
    if (text === undefined) this.#turn.notice(`The agent sent ${content.type} content, which a reply can't hold.`);
    if (!text) return undefined;
    const newPart = (messageId ?? undefined) !== this.#messageId;
    this.#messageId = messageId ?? undefined;
    if (newPart) this.lastMessage = "";
    if (kind === "text" && this.lastMessage.length < KEPT_TEXT) this.lastMessage += text;
    return this.#turn[kind](text, { newPart });
  }
}
