import { unwrap } from "@ahp/client";
import type { Context } from "../context.js";
import { markdownPage } from "../conversation/markdown-page.js";
import { plainPage } from "../conversation/page.js";
import { TurnWriter } from "../conversation/turn-writer.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { openNamed } from "../sessions/open.js";

export function log(context: Context, name: string, options: HostOptions): Promise<void> {
  const { io, print, signal } = context;
  return withHost(context, options, async (host) => {
    const { chat } = await openNamed(context, host, name);
    while (chat.getSnapshot().state?.turnsNextCursor) unwrap(await chat.loadOlderTurns({ signal }));
    const { turns = [], activeTurn } = chat.getSnapshot().state ?? {};
    const page = io.stdout.isTTY ? markdownPage(context) : plainPage(context);
    for (const turn of activeTurn ? [...turns, activeTurn] : turns) {
      if (options.json) print.json(turn);
      else new TurnWriter(page).whole(turn);
      await print.drained(signal);
    }
    if (!turns.length && !activeTurn) print.progress("The session has no turns.");
  });
}
