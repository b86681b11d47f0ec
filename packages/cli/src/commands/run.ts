import { randomUUID } from "node:crypto";
import { AhpError, type ChatHandle, type Problem, problem, type TurnHandle, type TurnResult } from "@ahp/client";
import { type Context, untilAborted } from "../context.js";
import { ExitCode, Failure, failureOf, Interrupted, usage } from "../failure.js";
import { startTestHost } from "../host/test-host.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { readStandardInput } from "../input.js";
import { Keyboard } from "../run/keyboard.js";
import { Responder } from "../run/responder.js";
import { awaitModel, type SessionOptions, sessionFor } from "../run/session.js";
import { jsonView, type TurnView, textView } from "../run/views.js";

export interface RunOptions extends HostOptions, SessionOptions {
  model?: string;
  yes?: boolean;
}

/** How long the host has to confirm a cancellation. */
const CANCEL_GRACE_MS = 5_000;

export async function run(context: Context, words: readonly string[], options: RunOptions): Promise<void> {
  const { io, print } = context;
  const readsInput = words.length ? words.join(" ") === "-" : !io.stdin.isTTY;
  const prompt = readsInput ? (await readStandardInput(context)).trimEnd() : words.join(" ");
  if (!prompt.trim()) throw usage('The prompt is blank. Give one, as in `ahp run "Say hello"`, or pipe it in.');

  if (options.url === undefined && options.proxy !== undefined) throw usage("--proxy needs a host. Give --url too.");

  // The token keeps this machine's other users out of the built-in host.
  const token = randomUUID();
  const embedded =
    options.url !== undefined || options.session !== undefined ? undefined : await startTestHost({}, { token });
  if (embedded) print.progress("No --url was given, so the built-in test host answers.");
  const keyboard = keyboardFor(context, readsInput);
  try {
    await withHost(
      context,
      embedded ? { ...options, url: embedded.url, token, proxy: "" } : options,
      async (host, address) => {
        const session = await sessionFor(context, host, address, options);
        const view = options.json ? jsonView(context) : textView(context);
        if (options.json || !embedded) view.start({ session: session.uri, chat: session.chat.uri });
        if (options.model !== undefined) await awaitModel(context, host, session, options.model);
        const responder = new Responder(context, keyboard, options.yes === true);
        await takeTurn(context, { chat: session.chat, prompt, model: options.model, view, responder });
      },
    );
  } finally {
    keyboard?.close();
    await embedded?.close();
  }
}

/** Someone can be asked if they see standard error, and haven't redirected standard input for anything but the prompt. */
function keyboardFor({ io, print }: Context, readsInput: boolean): Keyboard | undefined {
  if (!io.stderr.isTTY) return undefined;
  const input = readsInput ? io.openKeyboard() : io.stdin.isTTY && io.stdin;
  return input ? new Keyboard(print, input) : undefined;
}

interface TurnPlan {
  readonly chat: ChatHandle;
  readonly prompt: string;
  readonly model?: string;
  readonly view: TurnView;
  readonly responder: Responder;
}

async function takeTurn(context: Context, plan: TurnPlan): Promise<void> {
  const { io, print, signal } = context;
  const { chat, prompt, model, view, responder } = plan;
  if (chat.getSnapshot().state?.activeTurn) print.progress("The session is busy. The prompt waits for its turn.");
  const { respond, refuseSignIn } = responder;
  const turn = chat.send(prompt, {
    model,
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
  { print, signal }: Context,
  turn: TurnHandle,
  { view, responder }: TurnPlan,
): Promise<TurnResult | Problem> {
  try {
    for await (const update of turn.updates()) {
      await responder.idle;
      view.update(update);
      await print.drained(signal);
    }
  } catch (error) {
    if (AhpError.is(error)) return error.problem;
    throw error;
  }
  const result = await turn.wait();
  return result.ok ? result.value : result.problem;
}

const unanswered = (): Problem => problem("PolicyRejected", "The host didn't take the answer.");

const unconfirmed = (): Problem =>
  problem("OutcomeUnknown", "The host didn't confirm the cancellation, so the turn may still be running.");
