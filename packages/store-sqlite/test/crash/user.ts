import { reducersFor } from "@ahp/reducers";

const { chat: reduce } = reducersFor("1.1.0");
const MOST_QUEUED = 2;
/** Enough words to last three of the host's seconds. */
const LONG_RUN = 60;

/** Keeps one chat busy, across restarts, and remembers all that the host has shown of it. */
export class User {
  /** The chat's state, from its last snapshot and the actions since. */
  seen;
  /** Whether a resume has been sent and not yet echoed. */
  resuming = false;
  /** The latest time that any user had seen on the host's clock when it was last killed. */
  killedAt;
  #random;
  #prompts = 0;
  #isWaiting = false;

  constructor(session, chat, random) {
    this.session = session;
    this.chat = chat;
    this.#random = random;
  }

  restart(snapshot) {
    this.seen = snapshot;
    this.resuming = false;
    this.#isWaiting = false;
  }

  hear({ action, origin, rejectionReason }) {
    if (!rejectionReason) this.seen = reduce(this.seen, action);
    if (origin) this.#isWaiting = this.resuming = false;
  }

  /** The action to send now, if any. It sends one at a time. */
  act() {
    const action = this.#isWaiting ? undefined : this.#choose();
    this.#isWaiting ||= Boolean(action);
    this.resuming ||= action?.type === "chat/turnResume";
    return action;
  }

  #choose() {
    const { activeTurn, turns, queuedMessages = [] } = this.seen;
    const chance = this.#random();
    if (!activeTurn) {
      const last = turns.at(-1);
      if (last?.state === "error" && chance < 0.5) return { type: "chat/turnResume", turnId: last.id };
      if (queuedMessages.length > 0) return this.#queue();
      const message = this.#message();
      return { type: "chat/turnStarted", turnId: `turn-${this.#prompts}`, startedAt: this.seen.modifiedAt, message };
    }
    const turnId = activeTurn.id;
    const { toolCall, request, response } = activeTurn.responseParts.at(-1) ?? {};
    if (toolCall?.status === "pending-confirmation") {
      const decision =
        chance < 0.7
          ? { approved: true, confirmed: "user-action", selectedOptionId: "yes" }
          : { approved: false, reason: "denied", selectedOptionId: "no" };
      return { type: "chat/toolCallConfirmed", turnId, toolCallId: toolCall.toolCallId, ...decision };
    }
    if (request && !response) {
      const answers = { name: { state: "submitted", value: { kind: "text", value: String(chance) } } };
      return { type: "chat/inputCompleted", requestId: request.id, response: "accept", answers };
    }
    // Any action saves its chat, so only a turn that is left alone shows how often text is saved.
    if (JSON.parse(activeTurn.message.text).plan.includes(LONG_RUN)) return undefined;
    if (chance < 0.02) return { type: "chat/turnCancelled", turnId, duration: 1 };
    return chance < 0.15 && queuedMessages.length < MOST_QUEUED ? this.#queue() : undefined;
  }

  #queue() {
    const message = this.#message();
    return { type: "chat/pendingMessageSet", kind: "queued", id: `queued-${this.#prompts}`, message };
  }

  /** A plan for the agent, in which a number is a run of words. */
  #message() {
    const pick = (...choices) => choices[Math.floor(this.#random() * choices.length)];
    const plan = [pick(1, 3), pick("confirm", "ask", 2), pick(1, 5, 10, LONG_RUN)];
    return { text: JSON.stringify({ number: ++this.#prompts, plan }), origin: { kind: "user" } };
  }
}
