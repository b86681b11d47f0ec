import {
  type ConfirmationOption,
  type FileEdit,
  fail,
  ok,
  problem,
  type StringOrMarkdown,
  type ToolCallState,
  type ToolResultContent,
} from "@ahp/abstractions";
import type {
  AgentToolCall,
  AgentTurn,
  Confirmation,
  ConfirmOptions,
  FileChange,
  ToolCallDetails,
  ToolOutput,
} from "../agent.js";
import { findToolCall } from "../rules/turn-parts.js";
import type { Change } from "../sessions/change.js";
import { nextTask } from "../support/next-task.js";
import { clip } from "../support/problems.js";
import type { ChatStep, Pen, TurnWriter } from "./turn-writer.js";

const plain = (text: StringOrMarkdown | undefined): string | undefined =>
  typeof text === "object" ? text.markdown : text;

const inputText = (input: unknown): string | undefined => (typeof input === "string" ? input : JSON.stringify(input));

/** VS Code's approval shows a call's message and not its input, so the default message has both name and input. */
function shownFor({ title, message, input }: ToolCallDetails & { title: string }) {
  const toolInput = inputText(input);
  return { invocationMessage: message ?? (toolInput ? `${title}: ${clip(toolInput, 500)}` : title), toolInput };
}

/** Given none, VS Code offers "Allow in this Session", which would promise more than is granted. */
const PLAIN_OPTIONS: ConfirmationOption[] = [
  { id: "allow", label: "Allow", kind: "approve" },
  { id: "deny", label: "Deny", kind: "deny" },
];

function editOf(change: Change, { uri, before, after }: FileChange): FileEdit {
  const side = (text: string | undefined) => {
    if (text === undefined || text === null) return undefined;
    if (typeof text !== "string") throw new TypeError("The two sides of an edit must be strings.");
    return { uri, content: { uri: change.addContent(text), contentType: "text/plain" } };
  };
  return { before: side(before), after: side(after) };
}

const partsOf = (output: ToolOutput | undefined) => (typeof output === "string" ? { text: output } : (output ?? {}));

function contentOf(change: Change, output: ToolOutput | undefined): ToolResultContent[] {
  const { text, edits = [], content = [] } = partsOf(output);
  return [
    ...(text ? [{ type: "text", text } as const] : []),
    ...edits.map((edit) => ({ type: "fileEdit", ...editOf(change, edit) }) as const),
    ...content,
  ];
}

function decisionIn({ action, cause }: ChatStep): Confirmation | undefined {
  if (action.type === "chat/toolCallComplete") return { approved: false };
  if (action.type !== "chat/toolCallConfirmed") return undefined;
  const decided = { approved: action.approved, principal: cause?.sender.principal, optionId: action.selectedOptionId };
  if (action.approved) return { ...decided, editedInput: action.editedToolInput };
  return { ...decided, reason: plain(action.reasonMessage) ?? action.userSuggestion?.text };
}

/** Starts a call that the agent runs itself. */
export function startToolCall(writer: TurnWriter, call: Parameters<AgentTurn["toolCall"]>[0]): AgentToolCall {
  const ids = { turnId: writer.turnId, toolCallId: crypto.randomUUID() };
  let given: ToolCallDetails & { title: string } = { title: "" };
  let shown = shownFor(given);
  /** The decision on the latest question, until it is made. */
  let lastOpen: Promise<Confirmation> | undefined;

  /** Copies the agent's data at once, and edits the call later, in its turn, unless the call has ended by then. */
  function write<T>(data: T, hasEdits: boolean, edit: (pen: Pen, call: ToolCallState, data: T) => void): void {
    writer.guard(() => {
      const copy = writer.take(data);
      const editIfOpen = (pen: Pen): void => {
        const state = findToolCall(pen.turn, ids.toolCallId);
        if (state && state.status !== "completed" && state.status !== "cancelled") edit(pen, state, copy);
      };
      // A client may ask for the texts of an edit as soon as it sees their URIs.
      void (hasEdits ? writer.writeDurably(editIfOpen) : writer.write(editIfOpen));
    });
  }

  const markRunning = ({ emit }: Pen): void =>
    emit({ type: "chat/toolCallReady", ...ids, ...shown, confirmed: "not-needed" });

  function finish(output: ToolOutput | undefined, failure?: { message: string }): void {
    write({ output, failure }, partsOf(output).edits !== undefined, (pen, state, data) => {
      if (state.status === "streaming") markRunning(pen);
      const content = contentOf(pen.change, data.output);
      const keepsProgress = data.output === undefined && state.status === "running";
      const result = {
        success: !data.failure,
        pastTenseMessage: shown.invocationMessage,
        content: keepsProgress ? state.content : content,
        structuredContent: partsOf(data.output).structured,
        error: data.failure,
      };
      pen.emit({ type: "chat/toolCallComplete", ...ids, result });
    });
  }

  async function put(question: ConfirmOptions | undefined, signal: AbortSignal | undefined): Promise<Confirmation> {
    if (!writer.isRunning || signal?.aborted) return nextTask().then(() => ({ approved: false }));
    let decision: Promise<Confirmation | undefined> | undefined;
    await writer.writeDurably(({ turn, change, emit }) => {
      const status = findToolCall(turn, ids.toolCallId)?.status;
      if (!question || status === "completed" || status === "cancelled") return;
      // Watched from here, so that the answer to an earlier question can't be taken for this one's.
      decision = writer.watch(ids.toolCallId, decisionIn, signal);
      emit({
        type: "chat/toolCallReady",
        ...ids,
        ...shown,
        confirmationTitle: question.title,
        options: question.options?.length ? [...question.options] : PLAIN_OPTIONS,
        editable: question.editable,
        edits: question.edits && { items: question.edits.map((edit) => editOf(change, edit)) },
      });
    });
    return (await (decision ?? nextTask())) ?? { approved: false };
  }

  writer.guard(() => {
    const { name, title = name, ...details } = writer.take(call);
    given = { title, ...details };
    shown = shownFor(given);
    const message = shown.invocationMessage;
    void writer.write(({ emit }) => {
      emit({ type: "chat/toolCallStart", ...ids, toolName: name, displayName: title });
      emit({ type: "chat/toolCallDelta", ...ids, invocationMessage: message });
    });
  });

  return {
    id: ids.toolCallId,
    update: (details) =>
      write(details, false, (pen, state, copy) => {
        const before = shown;
        given = { ...given, ...copy };
        shown = shownFor(given);
        const message = shown.invocationMessage;
        if (message === before.invocationMessage && shown.toolInput === before.toolInput) return;
        if (state.status === "streaming") pen.emit({ type: "chat/toolCallDelta", ...ids, invocationMessage: message });
        if (state.status !== "running" || state.confirmed !== "not-needed") return;
        markRunning(pen);
        if (state.content) pen.emit({ type: "chat/toolCallContentChanged", ...ids, content: state.content });
      }),
    confirm({ signal, ...asked } = {}) {
      const question = writer.guard(() => writer.take(asked));
      // A call shows one question at a time, or a single answer would settle them all.
      const decision = lastOpen ? lastOpen.then(() => put(question, signal)) : put(question, signal);
      lastOpen = decision;
      return new Promise((resolve) => {
        // A question may be withdrawn while it still waits for its turn.
        const withdraw = () => resolve({ approved: false });
        signal?.addEventListener("abort", withdraw);
        void decision.then((made) => {
          if (lastOpen === decision) lastOpen = undefined;
          signal?.removeEventListener("abort", withdraw);
          resolve(made);
        });
      });
    },
    progress: (output) =>
      write(output, partsOf(output).edits !== undefined, (pen, state, copy) => {
        if (state.status === "pending-confirmation") return;
        if (state.status === "streaming") markRunning(pen);
        if (copy === undefined) return;
        pen.emit({ type: "chat/toolCallContentChanged", ...ids, content: contentOf(pen.change, copy) });
      }),
    complete: (output) => finish(output),
    fail: (message, output) => finish(output, { message }),
  };
}

const MARKS = { pending: "- [ ]", running: "- [ ] ▸", done: "- [x]" };

export function showPlan(writer: TurnWriter, steps: Parameters<AgentTurn["plan"]>[0]): void {
  writer.guard(() => {
    const done = steps.filter(({ status }) => status === "done").length;
    const message = `Plan: ${done} of ${steps.length} done`;
    const text = steps.map((step) => `${MARKS[step.status] ?? MARKS.pending} ${step.text}`).join("\n");
    startToolCall(writer, { name: "plan", title: "Plan", message }).complete({ text, structured: { steps } });
  });
}

/** Has a client run one of its tools. The turn's sender is preferred, where several offer it. */
export async function callClientTool(
  writer: TurnWriter,
  ...[name, input, options]: Parameters<AgentTurn["callTool"]>
): ReturnType<AgentTurn["callTool"]> {
  const ids = { turnId: writer.turnId, toolCallId: crypto.randomUUID() };
  const toolInput = writer.guard(() => inputText(writer.take(input)));
  const endOf = ({ after }: ChatStep) => {
    const call = findToolCall(after.activeTurn, ids.toolCallId);
    return call?.status === "completed" || call?.status === "cancelled" ? call : undefined;
  };
  const ending: { call?: Promise<ReturnType<typeof endOf>> } = {};
  const isOffered = await writer.writeDurably(({ change, emit }) => {
    const offers = change.record.state.activeClients.flatMap(({ clientId, tools }) =>
      tools.filter((tool) => tool.name === name).map((tool) => ({ clientId, tool })),
    );
    const offer = offers.find(({ clientId }) => clientId === writer.attempt.sender.clientId) ?? offers[0];
    if (!offer) return false;
    ending.call = writer.watch(ids.toolCallId, endOf);
    const displayName = offer.tool.title ?? name;
    const contributor = { kind: "client", clientId: offer.clientId } as const;
    emit({ type: "chat/toolCallStart", ...ids, toolName: name, displayName, contributor });
    const asked = options?.confirm ? { options: PLAIN_OPTIONS } : ({ confirmed: "not-needed" } as const);
    emit({ type: "chat/toolCallReady", ...ids, ...shownFor({ title: displayName, input: toolInput }), ...asked });
    return true;
  });
  const call = await (ending.call ?? nextTask());
  if (isOffered === false) return fail(problem("NotFound", `No client offers the tool "${name}".`));
  if (!call) return fail(problem("Cancelled", `The turn ended before the tool "${name}" did.`));
  if (call.status === "cancelled") return fail(problem("PolicyRejected", `The call of "${name}" was refused.`));
  const content = structuredClone(call.content ?? []);
  const text = content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
  if (call.success) return ok({ text, content, structured: structuredClone(call.structuredContent) });
  return fail(problem("HostError", `The tool "${name}" failed: ${call.error?.message ?? text}`));
}
