import { setImmediate } from "node:timers/promises";
import { AhpError, type ChatHandle, openInbox, type SessionHandle, type TurnHandle } from "@ahp/client";
import type { Context } from "../context.js";
import type { Page } from "../conversation/page.js";
import { TurnWriter } from "../conversation/turn-writer.js";
import { ExitCode, Failure } from "../failure.js";
import { quote } from "../output/quote.js";
import { count } from "../output/table.js";
import { causeOf, failureOf } from "../problems.js";
import { arrivals } from "../requests/arrivals.js";
import { Interview } from "../requests/interview.js";
import type { Keyboard } from "../requests/keyboard.js";

const RECENT_TURNS = 10;
const OUTPUT_LINES = 6;

function turnIn(chat: ChatHandle, id: string | undefined) {
  const { activeTurn, turns } = chat.getSnapshot().state ?? {};
  return activeTurn?.id === id ? activeTurn : turns?.findLast((turn) => turn.id === id);
}

/** Shows the recent history, and then every turn as it happens, whoever starts it. It ends only by throwing. */
export async function showTurns({ print, signal }: Context, chat: ChatHandle, page: Page): Promise<never> {
  const later = chat.turns({ signal });
  const { turns = [], activeTurn, turnsNextCursor } = chat.getSnapshot().state ?? {};
  if (turns.length > RECENT_TURNS || turnsNextCursor) print.progress("`ahp log` shows the turns before these.");
  for (const turn of turns.slice(-RECENT_TURNS)) new TurnWriter(page, OUTPUT_LINES).whole(turn);

  async function show(turn: TurnHandle): Promise<void> {
    const writer = new TurnWriter(page, OUTPUT_LINES);
    writer.prompt(turnIn(chat, turn.id)?.message);
    try {
      for await (const update of turn.updates()) writer.update(update);
      const result = await turn.wait();
      writer.end(result.ok && result.value.status === "cancelled" ? "Cancelled." : undefined);
    } catch (error) {
      if (signal.aborted || !AhpError.is(error)) throw error;
      writer.failure(failureOf(error.problem).message);
      writer.end();
    } finally {
      turn.release();
    }
  }

  if (activeTurn) await show(chat.follow({ turnId: activeTurn.id, signal }));
  for await (const turn of later) await show(turn);
  throw new Failure(ExitCode.NotFound, "The session has been removed. `ahp chat` starts another.");
}

/** Puts the session's requests to the user as they come, those of its subagents too. */
export async function answerRequests(
  context: Context,
  session: SessionHandle,
  keyboard: Keyboard,
  approvesAll: boolean,
) {
  const { print, signal } = context;
  const interview = new Interview(context, session.host, keyboard);
  for await (const input of arrivals(context, openInbox(session.host, { session, signal }))) {
    // Lets the text that leads up to the request be shown first.
    await setImmediate();
    let result = await (approvesAll && input.kind === "confirmation" ? input.approve() : interview.put(input));
    while (result && !result.ok && !signal.aborted) {
      print.warning(`The answer wasn't taken. ${causeOf(result.problem)}`);
      result = input.signal.aborted ? undefined : await interview.put(input);
    }
  }
}

/** The turn shows when it starts, as any other client's does. Only a message that never became one is reported here. */
export async function send(context: Context, chat: ChatHandle, text: string, model: string | undefined) {
  const { print, signal } = context;
  const turn = chat.send(text, { model, queue: true });
  const result = await turn.wait({ signal });
  if (!result.ok && !signal.aborted && !(turn.id && turnIn(chat, turn.id))) {
    print.warning(`This message started no turn. ${causeOf(result.problem)} The up arrow brings it back.`);
    quote(context, text);
  }
  turn.release();
}

export async function cancelTurn({ print, signal }: Context, chat: ChatHandle): Promise<void> {
  const turn = chat.follow({ signal });
  const result = await turn.cancel();
  if (!result.ok && !signal.aborted) print.warning(`The turn may still be running. ${causeOf(result.problem)}`);
  turn.release();
}

/** What the chat is doing, in a line. Empty if it is idle. */
export function statusOf(chat: ChatHandle): string {
  const synced = chat.getSnapshot();
  if (chat.host.state.getSnapshot().status !== "connected") return "The link is down. Reconnecting… Ctrl-D leaves.";
  if (synced.status === "stale") return synced.stalled ? `Out of date: ${causeOf(synced.problem)}` : "Catching up…";
  const { activeTurn, queuedMessages = [] } = synced.state ?? {};
  const queued = queuedMessages.length ? `${count(queuedMessages.length, "message")} queued.` : "";
  return activeTurn ? `Working… Ctrl-C cancels. ${queued}` : queued;
}
