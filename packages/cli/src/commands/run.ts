import { randomUUID } from "node:crypto";
import {
  AhpError,
  type ChatHandle,
  type MessageOptions,
  type Problem,
  problem,
  type TurnHandle,
  type TurnResult,
} from "@ahp/client";
import { discoverHosts } from "@ahp/transport-ws/discovery";
import { type Context, untilAborted } from "../context.js";
import { turnEvents } from "../conversation/turn-events.js";
import { ExitCode, Failure, Interrupted, usage } from "../failure.js";
import { startTestHost } from "../host/test-host.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { readStandardInput, warnOfUnreadInput } from "../input.js";
import { failureOf } from "../problems.js";
import { keyboardFor } from "../requests/keyboard.js";
import { attachmentsFrom } from "../run/attachments.js";
import { isPrompt } from "../run/local-prompt.js";
import { Responder } from "../run/responder.js";
import { jsonView, type TurnView, textView } from "../run/views.js";
import { awaitModel, type SessionOptions, sessionFor } from "../sessions/open.js";

export interface RunOptions extends HostOptions, SessionOptions {
  model?: string;
  yes?: boolean;
  attach?: string[];
}

/** How long the host has to confirm a cancellation. */
const CANCEL_GRACE_MS = 5_000;

export async function run(context: Context, words: readonly string[], options: RunOptions): Promise<void> {
  const { io } = context;
  const { attach = [], local } = options;
  if (!words.length && typeof local === "string" && (await isPrompt(context, local, attach.includes("-")))) {
    return run(context, [local], { ...options, local: true });
  }
  const readsPrompt = words.length ? words.join(" ") === "-" : !io.stdin.isTTY && !attach.includes("-");
  if (attach.filter((file) => file === "-").length + Number(readsPrompt) > 1) {
    throw usage("Standard input can be read only once. Give - for the prompt, or to one --attach.");
  }
  const readsInput = readsPrompt || attach.includes("-");
  const prompt = readsPrompt ? (await readStandardInput(context)).trimEnd() : words.join(" ");
  if (!prompt.trim()) throw usage('The prompt is blank. Give one, as in `ahp run "Say hello"`, or pipe it in.');
  const attachments = await attachmentsFrom(context, attach);
  if (!readsInput) warnOfUnreadInput(context);

  const embedded = await builtInHost(context, options);
  const keyboard = keyboardFor(context, readsInput);
  try {
    await withHost(context, { ...options, ...embedded?.route }, async (host, address) => {
      const session = await sessionFor(context, host, address, options);
      const view = options.json ? jsonView(context) : textView(context);
      if (options.json || !embedded) view.start({ session: session.uri, chat: session.chat.uri });
      if (options.model !== undefined) await awaitModel(context, host, session, options.model);
      const responder = new Responder(context, host, keyboard, options.yes === true);
      const message = { model: options.model, ...(attachments.length > 0 && { attachments }) };
      await takeTurn(context, { chat: session.chat, prompt, message, view, responder });
    });
  } finally {
    keyboard?.close();
    await embedded?.close();
  }
}

/** Started unless the options name a host. A real agent never answers a script that didn't ask for one. */
async function builtInHost({ print }: Context, options: RunOptions) {
  if (options.url !== undefined || options.local !== undefined) return undefined;
  if (options.session !== undefined || options.continue) {
    throw usage("No host was named. Pass --local for the one on this machine, give --url, or set AHP_URL.");
  }
  if (options.proxy) throw usage("--proxy needs a host. Give --url too.");
  // The token keeps this machine's other users out of the built-in host.
  const token = randomUUID();
  const [{ url, close }, [real]] = await Promise.all([startTestHost({}, { token }), discoverHosts()]);
  print.progress("No --url was given, so the built-in test host answers.");
  if (real) print.progress(`${real.label} is running on this machine. Pass --local to use it.`);
  return { route: { url, token, proxy: "" }, close };
}

interface TurnPlan {
  readonly chat: ChatHandle;
  readonly prompt: string;
  readonly message: MessageOptions;
  readonly view: TurnView;
  readonly responder: Responder;
}

async function takeTurn(context: Context, plan: TurnPlan): Promise<void> {
  const { io, print, signal } = context;
  const { chat, prompt, message, view, responder } = plan;
  if (chat.getSnapshot().state?.activeTurn) print.progress("The session is busy. The prompt waits for its turn.");
  const { respond, refuseSignIn } = responder;
  const turn = chat.send(prompt, {
    ...message,
    signal,
    onConfirm: respond,
    onQuestion: respond,
    onAuthenticate: refuseSignIn,
  });
  // A turn pauses only if the host refuses an answer, and it would then wait for ever.
  void turn.wait().then((result) => {
    if (!result.ok || result.value.status !== "paused") return;
    context.stop(failureOf(responder.refusal ?? unanswered(), { cause: "The agent's request couldn't be answered." }));
  });

  const outcome = await untilAborted(follow(context, turn, plan), signal, { clock: io.clock, ms: CANCEL_GRACE_MS });
  view.end(outcome ?? unconfirmed());
  if (signal.reason instanceof Interrupted) {
    if (!outcome || "code" in outcome) print.warning(unconfirmed().detail);
    else if (outcome.status === "cancelled") print.progress("Cancelled.");
  }
  if (!outcome || signal.aborted) throw signal.reason;
  if ("code" in outcome) throw new AhpError(outcome);
  if (outcome.status === "cancelled") {
    throw new Failure(ExitCode.Failed, "The host or another client cancelled the turn. Use --session to go on.");
  }
}

async function follow(
  { print, signal, stop }: Context,
  turn: TurnHandle,
  { chat, view, responder }: TurnPlan,
): Promise<TurnResult | Problem> {
  try {
    for await (const event of turnEvents(chat, turn)) {
      await responder.idle;
      view.update(event);
      await print.drained(signal);
    }
  } catch (error) {
    if (AhpError.is(error)) return error.problem;
    // What can't be printed ends the command, and with it the turn.
    if (error instanceof Failure) stop(error);
    else throw error;
  }
  const result = await turn.wait();
  return result.ok ? result.value : result.problem;
}

const unanswered = (): Problem => problem("PolicyRejected", "The host didn't take the answer.");

const unconfirmed = (): Problem =>
  problem("OutcomeUnknown", "The host didn't confirm the cancellation, so the turn may still be running.");
