import { type HostConnection, openInbox, type PendingInput, unwrap } from "@ahp/client";
import type { Context } from "../context.js";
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
import { untilLoaded } from "../requests/loading.js";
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
const NOTHING_WAITS = "Nothing waits for an answer.";

export async function inbox(context: Context, order: InboxOrder, options: InboxOptions): Promise<void> {
  const { io, print, signal } = context;
  checkOrder(order, options);
  await withHost(context, { ...options, outlastsOutages: options.follow }, async (host) => {
    const session = options.session === undefined ? undefined : await sessionNamed(context, host, options.session);
    const store = openInbox(host, { session });
    // One that follows is told of each request, and of each fault, as it comes.
    const gap = options.follow ? undefined : await untilLoaded(host, store, session, signal);
    signal.throwIfAborted();
    const inputs = store.getSnapshot().state ?? [];
    if (order.id !== undefined) {
      const input = inputs.find((each) => shortIdOf(each) === order.id);
      if (input) return act(context, host, input, order, options);
      if (gap) throw failureOf(gap, { cause: `Request ${order.id} may be in a session that can't be loaded.` });
      throw new Failure(ExitCode.NotFound, `No open request has the id ${order.id}. \`ahp inbox list\` lists them.`);
    }
    if (gap && !inputs.length) throw failureOf(gap);
    const keyboard = order.action || options.json || !io.stdout.isTTY ? undefined : keyboardFor(context);
    if (options.follow) print.progress("Waiting for requests. Ctrl-C stops.");
    const source = options.follow ? arrivals(context, store) : inputs;
    if (keyboard) {
      if (!options.follow)
        print.progress(inputs.length ? `Waiting: ${count(inputs.length, "request")}.` : NOTHING_WAITS);
      await interviewAll(context, host, keyboard, source).finally(() => keyboard.close());
    } else if (options.follow) {
      for await (const input of source) {
        if (options.json) print.json(jsonOf(input));
        else print.line(table([rowOf(context, input)]).join(""));
        await print.drained(signal);
      }
    } else if (options.json) for (const input of inputs) print.json(jsonOf(input));
    else {
      const heading = ["ID", "SESSION", "KIND", "REQUEST"];
      printList(context, inputs, { heading, rowOf: (input) => rowOf(context, input), ifEmpty: NOTHING_WAITS });
    }
    if (gap) throw failureOf(gap, { cause: "Some requests may be missing." });
  });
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
  inputs: AsyncIterable<PendingInput> | readonly PendingInput[],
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
