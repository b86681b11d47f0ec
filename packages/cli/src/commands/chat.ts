import type { SessionHandle } from "@ahp/client";
import { BRACKETED_PASTE, Composer } from "../chat/composer.js";
import { answerRequests, cancelTurn, send, showTurns, statusOf } from "../chat/conversation.js";
import { Screen } from "../chat/screen.js";
import { aborted, type Context } from "../context.js";
import { markdownPage } from "../conversation/markdown-page.js";
import { usage } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { oneLine } from "../output/controls.js";
import { Printer } from "../output/printer.js";
import { painter } from "../output/style.js";
import { describeFailure } from "../problems.js";
import { idOf } from "../sessions/catalogue.js";
import { awaitModel, type SessionOptions, sessionFor } from "../sessions/open.js";

export interface ChatOptions extends HostOptions, SessionOptions {
  model?: string;
  yes?: boolean;
}

/** How long leaving may wait for the host to remove a session that was never used. */
const TIDY_MS = 2_000;

export async function chat(outer: Context, name: string | undefined, options: ChatOptions): Promise<void> {
  const { io, secrets, stop } = outer;
  if (name !== undefined && (options.continue || options.provider || options.cwd || options.config)) {
    throw usage("--continue, --provider, --cwd and --config can't go with a session's name.");
  }
  if (!io.stdin.isTTY || !io.stdout.isTTY)
    throw usage("chat needs a terminal. In a script, use `ahp run` and `ahp log`.");
  // All output goes through the screen, so that a warning can't land in the middle of the input line.
  const screen = new Screen(io.stdout);
  const onScreen = { ...io, stdout: screen.output, stderr: screen.output };
  const context = { ...outer, io: onScreen, print: new Printer(onScreen, secrets, stop) };
  const { print } = context;

  await withHost(context, { ...options, outlastsOutages: true }, async (host, address) => {
    const session = await sessionFor(context, host, address, { ...options, session: name });
    if (options.model !== undefined) await awaitModel(context, host, session, options.model);
    print.progress(`Session: ${session.uri}`);
    print.progress("Enter sends, Alt-Enter starts a new line, and Ctrl-D leaves.");
    print.verbatim("stdout", "\n");
    const hasSent = await converse(context, screen, session, options);

    const { turns, activeTurn } = session.chat.getSnapshot().state ?? {};
    const isNew = name === undefined && !options.continue;
    if (isNew && !hasSent && !turns?.length && !activeTurn) await session.delete({ timeoutMs: TIDY_MS });
    else {
      const back = `\`ahp chat ${idOf(session.uri).slice(0, 8)}\` comes back to this session.`;
      print.progress(activeTurn ? `The turn runs on. ${back}` : back);
    }
  });
}

/** Runs until the user leaves, and says whether they sent anything. */
async function converse(
  outer: Context,
  screen: Screen,
  session: SessionHandle,
  options: ChatOptions,
): Promise<boolean> {
  const { chat, host } = session;
  const leaving = new AbortController();
  const context = { ...outer, signal: AbortSignal.any([outer.signal, leaving.signal]) };
  const { io, print, secrets, signal } = context;
  const inBackground = (work: Promise<unknown>): void =>
    void work.catch((error: unknown) => signal.aborted || outer.stop(describeFailure(error)));
  const leave = (): void => leaving.abort();
  let hasSent = false;

  const page = markdownPage(context, screen.refresh);
  const composer = new Composer(context, {
    message(text) {
      if (text.trim() === "/exit") return leave();
      hasSent = true;
      inBackground(send(context, chat, text, options.model));
    },
    interrupt: () => (chat.getSnapshot().state?.activeTurn ? inBackground(cancelTurn(context, chat)) : leave()),
    leave,
    change: screen.refresh,
  });
  const status = (): string => {
    const isLive = chat.getSnapshot().status === "live";
    if (isLive && composer.mode === "request waiting") return "A request waits. Send or clear your message to see it.";
    return isLive && composer.mode === "answer" ? "" : secrets.hide(oneLine(statusOf(chat)));
  };
  const paint = painter(io.stdout, io.env);
  const subscriptions = [chat.subscribe(screen.refresh), host.state.subscribe(screen.refresh)];
  try {
    print.verbatim("stdout", BRACKETED_PASTE.on);
    screen.show(() => ({
      rows: [...page.unfinished(), paint("yellow", status())].filter(Boolean),
      input: composer.input,
    }));
    inBackground(showTurns(context, chat, page));
    inBackground(answerRequests(context, session, composer, options.yes === true));
    await aborted(signal);
  } finally {
    leave();
    for (const unsubscribe of subscriptions) unsubscribe();
    page.endText();
    composer.close();
    screen.hide();
    print.verbatim("stdout", BRACKETED_PASTE.off);
  }
  outer.signal.throwIfAborted();
  return hasSent;
}
