import { AhpError, type ChatHandle, type Problem, unwrap } from "@ahp/client";
import type { Context } from "../context.js";
import { markdownPage } from "../conversation/markdown-page.js";
import { plainPage } from "../conversation/page.js";
import { TurnWriter } from "../conversation/turn-writer.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { failureOf } from "../problems.js";
import { chatNamed, chatsOf, labelOf, openChat } from "../sessions/chats.js";
import { openNamed } from "../sessions/open.js";
import { pagingGuard } from "../sessions/paging.js";

export interface LogOptions extends HostOptions {
  chat?: string;
}

export function log(context: Context, name: string, options: LogOptions): Promise<void> {
  const { io, print, signal } = context;
  return withHost(context, options, async (host) => {
    const session = await openNamed(context, host, name);
    const chats = options.chat === undefined ? chatsOf(session) : [chatNamed(session, options.chat)];
    const page = io.stdout.isTTY ? markdownPage(context) : plainPage(context);
    let gap: Problem | undefined;
    let isEmpty = true;
    for (const listed of chats) {
      let chat: ChatHandle | undefined;
      try {
        chat = await openChat(context, session, listed.resource);
        await loadHistory(chat, signal);
      } catch (error) {
        if (signal.aborted || !AhpError.is(error)) throw error;
        // What did load is still worth printing.
        gap ??= error.problem;
        print.warning(`Chat ${listed.number} can't be loaded in full.`);
      }
      const { turns = [], activeTurn } = chat?.getSnapshot().state ?? {};
      if (chats.length > 1 && !options.json) page.block(`=== ${labelOf(listed)} ===\n`, "", "bold");
      for (const turn of activeTurn ? [...turns, activeTurn] : turns) {
        isEmpty = false;
        if (options.json) print.json({ ...turn, chat: listed.resource });
        else new TurnWriter(page).whole(turn);
        await print.drained(signal);
        signal.throwIfAborted();
      }
      if (chat !== session.chat) chat?.release();
    }
    if (gap) throw failureOf(gap, { cause: "Some turns are missing." });
    if (isEmpty) print.progress("There are no turns.");
  });
}

async function loadHistory(chat: ChatHandle, signal: AbortSignal): Promise<void> {
  const check = pagingGuard("fetchTurns");
  for (let state = chat.getSnapshot().state; state?.turnsNextCursor; state = chat.getSnapshot().state) {
    check(state.turnsNextCursor, state.turns.length);
    unwrap(await chat.loadOlderTurns({ signal }));
  }
}
