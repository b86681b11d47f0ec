import { converse } from "../chat/converse.js";
import { removeIfUnused } from "../chat/leaving.js";
import { showPresence } from "../chat/presence.js";
import { Screen } from "../chat/screen.js";
import type { Context } from "../context.js";
import { usage } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { Printer } from "../output/printer.js";
import { shortIdOfSession } from "../sessions/catalogue.js";
import { chatNamed, openChat } from "../sessions/chats.js";
import { awaitModel, type SessionOptions, sessionFor } from "../sessions/open.js";

export interface ChatOptions extends HostOptions, SessionOptions {
  chat?: string;
  model?: string;
  yes?: boolean;
}

export async function chat(outer: Context, name: string | undefined, options: ChatOptions): Promise<void> {
  const { io, secrets, stop } = outer;
  const isNew = name === undefined && !options.continue;
  if (name !== undefined && (options.continue || options.provider || options.cwd || options.config)) {
    throw usage("--continue, --provider, --cwd and --config can't go with a session's name.");
  }
  if (isNew && options.chat !== undefined) throw usage("--chat needs a session's name, or --continue.");
  if (!io.stdin.isTTY || !io.stdout.isTTY)
    throw usage("chat needs a terminal. In a script, use `ahp run` and `ahp log`.");
  // All output goes through the screen, so that a warning can't land in the middle of the input line.
  const screen = new Screen(io.stdout);
  const onScreen = { ...io, stdout: screen.output, stderr: screen.output };
  const context = { ...outer, io: onScreen, print: new Printer(onScreen, secrets, stop) };
  const { print } = context;

  await withHost(context, { ...options, outlastsOutages: true }, async (host, address) => {
    const session = await sessionFor(context, host, address, { ...options, session: name });
    const firstTitle = session.getSnapshot().state?.title;
    const stopShowingPresence = isNew ? undefined : showPresence(session);
    const first = await openChat(context, session, chatNamed(session, options.chat ?? "1").resource);
    if (options.model !== undefined) await awaitModel(context, host, session, options.model);
    print.progress(`Session: ${session.uri}`);
    print.progress("Enter sends, Alt-Enter starts a new line, and Ctrl-D leaves.");
    const { hasSent, last } = await converse(context, { ...options, screen, session, first }).finally(
      stopShowingPresence,
    );

    if (isNew && !hasSent && (await removeIfUnused(session, firstTitle))) return;
    const back = `\`ahp chat ${shortIdOfSession(session.uri)}\` comes back to this session.`;
    print.progress(last.getSnapshot().state?.activeTurn ? `The turn runs on. ${back}` : back);
  });
}
