import type { ChatAction, ChatInputQuestion, ErrorInfo } from "@ahp/abstractions";
import { findQuestion } from "@ahp/host/internal/rules";
import { annotationsUri } from "../host/uris.js";
import { callClientTool, callHostTool } from "./perform-tools.js";
import { activeTurnOf, durationOf, type Performance, type Stage, sessionOf, topOf } from "./stage.js";
import type { AnnotateStep, QuestionStep, Step, TextStep } from "./steps.js";
import { callSubagent } from "./subagent.js";
import { reportUsage } from "./usage.js";

export function failure(stage: Stage, error: ErrorInfo, resumable?: boolean): ChatAction {
  const part = { kind: "error", error, resumable } as const;
  return { type: "chat/error", turnId: stage.turnId, duration: durationOf(stage), part };
}

function* stream({ env, turnId }: Stage, { kind, text }: TextStep): Performance {
  const chunks = typeof text === "string" ? (text.match(/\S+\s*|\s+/g) ?? []) : text;
  const id = env.nextId("part");
  const partKind = kind === "text" ? "markdown" : "reasoning";
  for (const [index, content] of chunks.entries()) {
    yield { type: "sleep", ms: env.options.chunkDelayMs ?? 0 };
    if (index === 0) {
      yield { type: "chat/responsePart", turnId, part: { kind: partKind, id, content: env.vscode ? content : "" } };
      if (env.vscode) continue;
    }
    yield { type: kind === "text" ? "chat/delta" : "chat/reasoning", turnId, partId: id, content };
  }
  return undefined;
}

function* ask(stage: Stage, { message, url, questions, after }: QuestionStep): Performance {
  const id = stage.env.nextId("question");
  const openEnded: ChatInputQuestion[] = [{ kind: "text", id: "answer", message: message ?? "What next?" }];
  const find = () => findQuestion(activeTurnOf(stage), id);
  yield {
    type: "chat/inputRequested",
    request: { id, message, url, questions: questions ?? (url ? undefined : openEnded) },
  };
  yield { type: "waitUntil", done: () => find()?.response !== undefined };
  const part = find();
  return part && after?.(part);
}

function annotate(stage: Stage, { uri: resource, text, range }: AnnotateStep): void {
  const { env, channels, chat, turnId } = stage;
  const session = sessionOf(stage);
  const uri = annotationsUri(session, channels.require("session", session));
  const id = env.nextId("annotation");
  const feedback = { kind: "codeReview", state: "created", sessionResource: session };
  const _meta = env.vscode ? { "vscode.agentFeedback": feedback } : undefined;
  const entries = [{ id: `${id}:0`, text }];
  const annotation = { id, origin: { session, chat, turnId }, resource, range, resolved: false, entries, _meta };
  channels.open(uri);
  channels.apply(uri, { type: "annotations/set", annotation });
}

export function* perform(stage: Stage, step: Step): Performance {
  switch (step.kind) {
    case "text":
    case "reasoning":
      return yield* stream(stage, step);
    case "tool":
      return yield* callHostTool(stage, step);
    case "clientTool":
      return yield* callClientTool(stage, step);
    case "question":
      return yield* ask(stage, step);
    case "fail":
      yield failure(stage, { errorType: step.errorType ?? "scripted", message: step.message }, step.resumable);
      return undefined;
    case "wait":
      yield step.ms === undefined ? { type: "waitUntil", done: () => false } : { type: "sleep", ms: step.ms };
      return undefined;
    case "usage":
      return yield* reportUsage(stage, step.usage);
    case "subagent":
      return yield* callSubagent(stage, step);
    case "edit":
      stage.changesets.record(sessionOf(stage), topOf(stage).turnId, [stage.contents.changeOf(step)]);
      return undefined;
    case "annotate":
      annotate(stage, step);
      return undefined;
    default:
      throw new TypeError(`The script gave an unknown step: ${JSON.stringify(step satisfies never)}.`);
  }
}
