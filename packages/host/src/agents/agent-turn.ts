import type { ActiveTurn, ChatState, Turn } from "@ahp/abstractions";
import type { AgentTurn } from "../agent.js";
import { effectiveValues } from "../rules/config.js";
import { pendingOf } from "../rules/pending.js";
import { replyOf } from "../rules/turn-parts.js";
import type { Catalogue } from "../sessions/catalogue.js";
import { setTitle, takeSteering } from "../sessions/turn-flow.js";
import type { Sequencer } from "../state/sequencer.js";
import type { Access } from "../support/access.js";
import { nextTask } from "../support/next-task.js";
import type { Runtime } from "../support/runtime.js";
import { attachmentsOf } from "./attachments.js";
import { handlesFor } from "./handles.js";
import { ask } from "./questions.js";
import { DEFAULT_MODEL, type Served } from "./registry.js";
import { textStream } from "./text-stream.js";
import { callClientTool, showPlan, startToolCall } from "./tool-calls.js";
import type { TurnWriter } from "./turn-writer.js";

export interface TurnServices {
  readonly runtime: Runtime;
  readonly catalogue: Catalogue;
  readonly sequencer: Sequencer;
  readonly access: Access;
}

/** The agent reads the host's own objects, which are too large to copy for each turn, so they are frozen. */
function frozen<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const member of Object.values(value)) frozen(member);
  return Object.freeze(value);
}

const pastTurn = (turn: Turn) => ({ ...frozen(turn), prompt: turn.message.text, text: replyOf(turn) });

/** The object that an agent's `run` is given. */
export function agentTurn(
  { runtime, catalogue, sequencer, access }: TurnServices,
  writer: TurnWriter,
  start: { served: Served; state: ChatState; turn: ActiveTurn; directories: readonly string[] },
): AgentTurn {
  const { session, chat, turnId, attempt } = writer;
  const { served, state, turn, directories } = start;
  const { principal, tokens } = attempt.sender;
  const { config } = session.record.state;
  const model = turn.message.model?.id ?? DEFAULT_MODEL;
  const isListed = served.info.models.some(({ id }) => id === model);
  let history: AgentTurn["history"] | undefined;

  return {
    id: turnId,
    prompt: turn.message.text,
    message: frozen(turn.message),
    principal,
    model: model === DEFAULT_MODEL && !isListed ? (served.info.models[0]?.id ?? model) : model,
    config: frozen(config ? effectiveValues(config.schema, config.values, state.config?.values ?? {}) : {}),
    get history() {
      history ??= state.turns.map(pastTurn);
      return history;
    },
    resumed: attempt.resumed ? frozen(turn.responseParts) : undefined,
    signal: writer.signal,
    get tools() {
      const offered = session.record.state.activeClients.flatMap(({ tools }) => tools);
      return [...new Map(offered.map((tool) => [tool.name, frozen(tool)])).values()];
    },
    ...handlesFor(catalogue, session, chat, directories),
    ...textStream(writer, {
      now: runtime.timestamp,
      save: () => catalogue.save(session),
      readers: () => sequencer.pace(chat),
    }),
    notice: (content) =>
      void writer.guard(() => {
        const part = { kind: "systemNotification", content: writer.take(content) } as const;
        return writer.write(({ emit }) => emit({ type: "chat/responsePart", turnId, part }));
      }),
    plan: (steps) => showPlan(writer, steps),
    toolCall: (call) => startToolCall(writer, call),
    callTool: (...call) => callClientTool(writer, ...call),
    ask: (...question) => ask(writer, ...question),
    async steering() {
      const current = session.chats.get(chat)?.chat.state;
      const isWaiting = current && pendingOf(current).some(({ kind }) => kind === "steering");
      const take = () => writer.writeDurably(({ change }) => takeSteering(change, chat, turnId, runtime.clock.now()));
      // With none, it still gives way, or an agent that polls would keep the message from ever arriving.
      const taken = await (isWaiting && writer.isRunning ? take() : nextTask());
      return (taken ?? []).map(({ message }) => frozen(message));
    },
    attachments: () =>
      attachmentsOf(catalogue, turn.message, (ref) =>
        access.allows({ principal, operation: "subscribe", session: ref }),
      ),
    token(resource) {
      const isOwn = served.info.protectedResources?.some((one) => one.resource === resource);
      const held = isOwn ? tokens?.get(resource) : undefined;
      if (!held || held.expiresAt <= runtime.clock.now()) return undefined;
      writer.secrets.add(held.token);
      return held.token;
    },
    usage: (given) =>
      void writer.guard(() => {
        const usage = writer.take(given);
        return writer.write(({ emit }) => emit({ type: "chat/usage", turnId, usage }));
      }),
    title: (title) => void writer.writeDurably(({ change }) => setTitle(change, title.trim(), "agent")),
    cancel: () => writer.end({ type: "chat/turnCancelled" }),
  };
}
