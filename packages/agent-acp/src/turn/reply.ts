import { isDeepStrictEqual } from "node:util";
import type { ContentChunk, SessionUpdate } from "@agentclientprotocol/sdk";
import type { AgentTurn } from "@ahp/host";
import type { Quirks } from "../known-agents.js";
import { textOf } from "./content.js";

const PLAN_STATUS = { pending: "pending", in_progress: "running", completed: "done" } as const;
const KEPT_TEXT = 4096;

type TextKind = "text" | "reasoning";

/** The message that the turn ends with, for as long as more can be added to it. */
interface OpenMessage {
  readonly kind: TextKind;
  readonly id: string | undefined;
  readonly lastCharacter: string;
}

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
  readonly #quirks: Quirks;
  #open: OpenMessage | undefined;
  #plan: unknown;

  constructor(turn: AgentTurn, quirks: Quirks) {
    this.#turn = turn;
    this.#quirks = quirks;
  }

  /** Gives a promise where the host may be behind. */
  write(update: SessionUpdate): Promise<void> | undefined {
    if (update.sessionUpdate === "agent_message_chunk") return this.#chunk("text", update);
    if (update.sessionUpdate === "agent_thought_chunk") return this.#chunk("reasoning", update);
    if (update.sessionUpdate === "tool_call") {
      this.lastMessage = "";
      this.#open = undefined;
    }
    if (update.sessionUpdate === "notice") this.notice([update.title, update.description].filter(Boolean).join("\n"));
    if (update.sessionUpdate === "plan") {
      const steps = update.entries.map(({ content, status }) => ({ text: content, status: PLAN_STATUS[status] }));
      this.#plan ??= lastPlanIn(this.#turn.history);
      if (steps.length > 0 && !isDeepStrictEqual(steps, this.#plan)) this.#turn.plan(steps);
      this.#plan = steps;
    }
    return undefined;
  }

  notice(text: string): void {
    this.#open = undefined;
    this.#turn.notice(text);
  }

  #chunk(kind: TextKind, { content, messageId }: ContentChunk): Promise<void> | undefined {
    const text = textOf(content);
    if (text === undefined) this.notice(`The agent sent ${content.type} content, which a reply can't hold.`);
    if (!text) return undefined;
    const id = messageId ?? undefined;
    const open = this.#open?.kind === kind ? this.#open : undefined;
    const origin = kind === "text" ? this.#originOf(text, open) : "model";
    if (origin === "notice") return void this.notice(text);

    const newPart = !open || open.id !== id || origin === "failure";
    this.#open = { kind, id, lastCharacter: text.slice(-1) };
    if (kind === "text" && newPart) this.lastMessage = "";
    if (kind === "text" && this.lastMessage.length < KEPT_TEXT) this.lastMessage += text;
    // Clients join neighbouring parts with nothing between them.
    const wouldRunTogether = open && newPart && /^\S\S/.test(open.lastCharacter + text);
    return this.#turn[kind](wouldRunTogether ? `\n\n${text}` : text, { newPart });
  }

  /** A model's stream may be cut anywhere, as between "Type" and "Error: ", so common words count only after a sentence. */
  #originOf(text: string, open: OpenMessage | undefined): "model" | "notice" | "failure" {
    const { noticeWording, likelyNoticeWording, failureWording, sureFailureWording } = this.#quirks;
    if (noticeWording?.test(text)) return "notice";
    if (sureFailureWording?.test(text)) return "failure";
    if (open && !/[.!?]/.test(open.lastCharacter)) return "model";
    if (likelyNoticeWording?.test(text)) return "notice";
    return failureWording?.test(text) ? "failure" : "model";
  }
}
