import { type HostConnection, type Inbox, openInbox, type PendingInput, type Problem, unwrap } from "@ahp/client";
import { type Context, untilAborted } from "../context.js";
import { ExitCode, Failure, usage } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { revealControls } from "../output/controls.js";
import { clipped, count, printList, table } from "../output/table.js";
import { causeOf, failureOf } from "../problems.js";
import { arrivals } from "../requests/arrivals.js";
import { answer, approve, deny, shortIdOf } from "../requests/by-id.js";
import { coverageOf, gistOf } from "../requests/coverage.js";
import { Interview, optionsOf } from "../requests/interview.js";
import { keyboardFor, type LineKeyboard } from "../requests/keyboard.js";
import { asLoaded, untilLoaded } from "../requests/loading.js";
import { previewOf } from "../requests/preview.js";
import { hintFor, textOfQuestion } from "../requests/questions.js";
import { sessionNamed, shortIdOfSession } from "../sessions/catalogue.js";

export interface InboxOptions extends HostOptions {
  session?: string;
  option?: string;
  follow?: boolean;
}

export interface InboxOrder {
  readonly action?: "list" | "show" | "approve" | "deny" | "answer";
  readonly id?: string;
  readonly answers: readonly string[];
}

const KINDS = { confirmation: "approval", question: "question", authentication: "sign-in" };
const GIST_LENGTH = 48;
/** How long a person waits for the count of requests before being asked about those that are known. */
const PATIENCE_MS = 1_000;
const NOTHING_WAITS = "Nothing waits for an answer.";

export async function inbox(context: Context, order: InboxOrder, options: InboxOptions): Promise<void> {
  const { io, print, signal } = context;
  checkOrder(order, options);
  await withHost(context, { ...options, outlastsOutages: options.follow }, async (host) => {
    const session = options.session === undefined ? undefined : await sessionNamed(context, host, options.session);
    const store = openInbox(host, { session });
    const keyboard = order.action || options.json || !io.stdout.isTTY ? undefined : keyboardFor(context);
    try {
      if (options.follow) return await follow(context, host, store, keyboard, options);
      const loading = untilLoaded(host, store, session, signal);
      if (order.id !== undefined) {
        return await act(context, host, await requestNamed(context, store, loading, order.id), order, options);
      }
      if (keyboard) {
        await untilAborted(loading, AbortSignal.abort(), { clock: io.clock, ms: PATIENCE_MS });
        signal.throwIfAborted();
        const synced = store.getSnapshot();
        if (synced.status === "ended") throw failureOf(synced.problem);
        const { status, state = [] } = synced;
        if (status !== "live") print.progress("Not every session has loaded. Requests are asked as they come.");
        else print.progress(state.length ? `Waiting: ${count(state.length, "request")}.` : NOTHING_WAITS);
        await interviewAll(context, host, keyboard, asLoaded(context, store, loading));
        if (keyboard.hasEnded) return;
      }
      const gap = await loading;
      signal.throwIfAborted();
      const { status, state: inputs = [] } = store.getSnapshot();
      if (gap && status === "ended") throw failureOf(gap);
      if (!keyboard && (inputs.length || !gap)) list(context, inputs, options);
      if (gap) throw failureOf(gap, { cause: "Some requests may be missing." });
    } finally {
      keyboard?.close();
    }
  });
}

async function requestNamed(
  context: Context,
  store: Inbox,
  loading: Promise<Problem | undefined>,
  id: string,
): Promise<PendingInput> {
  for await (const input of asLoaded(context, store, loading)) if (shortIdOf(input) === id) return input;
  context.signal.throwIfAborted();
  const gap = await loading;
  if (gap) throw failureOf(gap, { cause: `Request ${id} may be in a session that can't be loaded.` });
  throw new Failure(ExitCode.NotFound, `No open request has the id ${id}. \`ahp inbox list\` lists them.`);
}

function list(context: Context, inputs: readonly PendingInput[], { json }: InboxOptions): void {
  if (json) for (const input of inputs) context.print.json(jsonOf(input));
  else {
    const heading = ["ID", "SESSION", "KIND", "REQUEST"];
    printList(context, inputs, { heading, rowOf: (input) => rowOf(context, input), ifEmpty: NOTHING_WAITS });
  }
}

/** Tells of each request, and of each fault, as it comes. */
async function follow(
  context: Context,
  host: HostConnection,
  store: Inbox,
  keyboard: LineKeyboard | undefined,
  { json }: InboxOptions,
): Promise<void> {
  const { print, signal } = context;
  print.progress("Waiting for requests. Ctrl-C stops.");
  if (keyboard) return interviewAll(context, host, keyboard, arrivals(context, store));
  for await (const input of arrivals(context, store)) {
    if (json) print.json(jsonOf(input));
    else print.line(table([rowOf(context, input)]).join(""));
    await print.drained(signal);
  }
}

function checkOrder({ action = "list", id, answers }: InboxOrder, { option, follow }: InboxOptions): void {
  if (action === "list" ? id !== undefined : id === undefined) {
    throw usage(
      action === "list" ? "list takes no id." : `${action} needs a request's id. \`ahp inbox list\` lists them.`,
    );
  }
  if (answers.length && action !== "answer") throw usage(`${action} takes one id, and nothing after it.`);
  if (option !== undefined && action !== "approve") throw usage("--option goes only with approve.");
  if (follow && action !== "list") throw usage(`--follow can't go with ${action}.`);
}

const rowOf = (context: Context, input: PendingInput): string[] => [
  shortIdOf(input),
  shortIdOfSession(input.session),
  KINDS[input.kind],
  clipped(context, gistOf(input), GIST_LENGTH),
];

function jsonOf(input: PendingInput): object {
  const { kind, session, chat } = input;
  const asked = input.kind === "question" ? { request: input.request } : { toolCall: input.toolCall };
  return { id: shortIdOf(input), kind, session, chat, ...asked };
}

async function act(
  context: Context,
  host: HostConnection,
  input: PendingInput,
  order: InboxOrder,
  options: InboxOptions,
) {
  const { action, id, answers } = order;
  if (action === "show") return show(context, host, input, options);
  if (action === "approve") unwrap(await approve(input, options.option));
  else unwrap(await (action === "deny" ? deny(input) : answer(input, answers)));
  context.print.progress(`The host has taken the answer to ${id}.`);
}

async function show(
  context: Context,
  host: HostConnection,
  input: PendingInput,
  { json }: InboxOptions,
): Promise<void> {
  const { print, secrets, signal } = context;
  if (json) {
    const preview = input.kind === "question" ? undefined : await previewOf(host, input.toolCall, signal);
    return print.json({ ...jsonOf(input), preview });
  }
  const texts: (string | undefined)[] = [];
  if (input.kind === "confirmation") {
    texts.push(...(await coverageOf(context, host, input.toolCall, signal)).map(({ text }) => text));
    texts.push(
      ...optionsOf(input).map(({ id, label, kind }) => (kind === "approve" ? `--option ${id}: ${label}` : "")),
    );
  } else if (input.kind === "question") {
    const { message, url, questions = [] } = input.request;
    texts.push(message, url, ...questions.map((question) => `${textOfQuestion(question)}\n(${hintFor(question)})`));
  } else texts.push(gistOf(input));
  const whole = secrets.hideKnown(texts.filter(Boolean).join("\n"));
  print.verbatim("stdout", `${whole.replace(/[^\t\n]+/g, revealControls)}\n`);
}

async function interviewAll(
  context: Context,
  host: HostConnection,
  keyboard: LineKeyboard,
  inputs: AsyncIterable<PendingInput>,
): Promise<void> {
  const { print, signal } = context;
  const interview = new Interview(context, host, keyboard, true);
  for await (const input of inputs) {
    if (input.signal.aborted) continue;
    const title = host.sessions.getSnapshot().state?.find(({ resource }) => resource === input.session)?.title;
    print.verbatim("stderr", "\n");
    print.progress(
      `Request ${shortIdOf(input)}, in session ${shortIdOfSession(input.session)}${title ? `: ${title}` : ""}`,
    );
    const result = await interview.put(input);
    if (result && !result.ok) print.warning(`The answer wasn't taken. ${causeOf(result.problem)}`);
    if (keyboard.hasEnded || signal.aborted) return;
  }
}
