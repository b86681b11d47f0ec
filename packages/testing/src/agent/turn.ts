import type { Message } from "@ahp/abstractions";
import { pendingOf } from "@ahp/host/internal/rules";
import { defaultScript } from "./default-script.js";
import { failure, perform } from "./perform.js";
import { callShell } from "./perform-tools.js";
import { durationOf, type Effect, type Stage } from "./stage.js";
import type { NextSteps, Step } from "./steps.js";

/** What is left of a turn. It outlives a run, so that a resumed turn can go on. */
export interface Plan {
  /** Absent until the script has been asked. */
  remaining?: Step[];
  /** The step in progress, if an interrupted turn should take it again. */
  current?: Step;
}

/** Fails the turn, and returns false, if the provider can't take it. */
function* checkProvider(stage: Stage, message: Message): Generator<Effect, boolean> {
  const { providers, sessions, channels } = stage;
  const session = sessions.ownerOf(stage.chat);
  if (session === undefined) return true;
  const provider = channels.state("chat", stage.chat)?.provider ?? channels.require("session", session).provider;
  const fault = providers.configurationFault(provider, message.model?.id);
  sessions.finishCreating(session, fault);
  const error = fault ?? providers.challenge(provider);
  if (error) yield failure(stage, error, fault ? undefined : true);
  return !error;
}

function* takeSteering({ channels, chat }: Stage, remaining: Step[]): Generator<Effect, void> {
  const state = channels.state("chat", chat);
  const steering = state && pendingOf(state).find(({ kind }) => kind === "steering");
  if (!steering) return;
  remaining.unshift({ kind: "text", text: `\n\nSteered: ${steering.message.text}\n\n` });
  yield { type: "chat/pendingMessageRemoved", kind: "steering", id: steering.id };
}

/** Waits only for a promise, so that a script which needs no time takes none. */
function* resolved(next: NextSteps): Generator<Effect, readonly Step[] | undefined> {
  if (!next || !("then" in next)) return next ?? undefined;
  let steps: readonly Step[] | undefined;
  const work = Promise.resolve(next).then((given) => {
    steps = given;
  });
  yield { type: "await", work };
  return steps;
}

function* followPlan(stage: Stage, message: Message, plan: Plan): Generator<Effect, void> {
  const { env, sessions, chat, turnId } = stage;
  const context = { chat, session: sessions.ownerOf(chat), turnId, message };
  plan.remaining ??= [
    ...((yield* resolved(env.options.script?.(message.text, context))) ?? defaultScript(message.text)),
  ];
  const { remaining } = plan;
  if (plan.current) remaining.unshift(plan.current);
  for (;;) {
    plan.current = undefined;
    yield* takeSteering(stage, remaining);
    const step = remaining.shift();
    if (!step) return;
    if (step.kind !== "wait" && step.kind !== "fail") plan.current = step;
    remaining.unshift(...((yield* resolved(yield* perform(stage, step))) ?? []));
  }
}

/** A whole turn, from just after its start or resumption to its end. */
export function* performTurn(stage: Stage, message: Message, plan: Plan): Generator<Effect, void> {
  yield { type: "sleep", ms: 0 };
  if (stage.env.vscode && !stage.delegation && message.text.startsWith("!"))
    yield* callShell(stage, message.text.slice(1).trim());
  else if (yield* checkProvider(stage, message)) yield* followPlan(stage, message, plan);
  else return;
  stage.delegation?.finishing();
  yield { type: "chat/turnComplete", turnId: stage.turnId, duration: durationOf(stage) };
}
