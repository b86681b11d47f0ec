import { setImmediate } from "node:timers/promises";
import { AhpError, type ChatHandle, openInbox, type SessionHandle, type TurnHandle } from "@ahp/client";
import type { Context } from "../context.js";
import type { MarkdownPage } from "../conversation/markdown-page.js";
import { turnEvents } from "../conversation/turn-events.js";
import { TurnWriter } from "../conversation/turn-writer.js";
import { quote } from "../output/quote.js";
import { count } from "../output/table.js";
import { causeOf, describeFailure, failureOf } from "../problems.js";
import { arrivals } from "../requests/arrivals.js";
import { Interview } from "../requests/interview.js";
import type { Keyboard } from "../requests/keyboard.js";
import { chatsOf, isWorking, labelOf, turnIn } from "../sessions/chats.js";
import type { Floor } from "./floor.js";

const RECENT_TURNS = 10;
const OUTPUT_LINES = 6;

/** Where a conversation is shown. */
export interface Stage {
  readonly page: MarkdownPage;
  readonly floor: Floor;
}

/** Shows the recent history, and then every turn as it happens, whoever starts it, until the chat is removed. */
export async function showTurns(
  { print, signal, stop }: Context,
  chat: ChatHandle,
  { page, floor }: Stage,
): Promise<void> {
  const write = (writing: () => void) => floor.whenFree(() => signal.aborted || writing());
  const later = chat.turns({ signal });
  const { turns = [], activeTurn, turnsNextCursor } = chat.getSnapshot().state ?? {};
  const running = activeTurn && chat.follow({ turnId: activeTurn.id, signal });
  await write(() => {
    if (turns.length > RECENT_TURNS || turnsNextCursor) print.progress("`ahp log` shows the turns before these.");
    for (const turn of turns.slice(-RECENT_TURNS)) new TurnWriter(page, OUTPUT_LINES).whole(turn);
  });

  async function show(turn: TurnHandle): Promise<void> {
    const writer = new TurnWriter(page, OUTPUT_LINES);
    try {
      await write(() => writer.prompt(turnIn(chat, turn.id)?.message));
      for await (const event of turnEvents(chat, turn)) await write(() => writer.update(event));
      const result = await turn.wait();
      await write(() => writer.end(result.ok && result.value.status === "cancelled" ? "Cancelled." : undefined));
    } catch (error) {
      if (signal.aborted || !AhpError.is(error)) throw error;
      await write(() => {
        writer.failure(failureOf(error.problem).message);
        writer.end();
      });
    } finally {
      turn.release();
    }
  }

  let shown = running ? show(running) : Promise.resolve();
  function showNext(turn: TurnHandle, note?: string): Promise<void> {
    shown = shown.then(() => write(() => note && page.block(note, "", "dim"))).then(() => show(turn));
    return shown;
  }
  // A failed turn that is resumed is no new turn, so `later` lacks it.
  const stopListening = chat.channel.onEvent((event) => {
    if (event.type !== "action" || event.envelope.rejectionReason != null) return;
    const { action } = event.envelope;
    if (action.type !== "chat/turnResume" || signal.aborted) return;
    showNext(chat.follow({ turnId: action.turnId, signal }), "The turn was resumed. From its start:").catch(
      (error: unknown) => signal.aborted || stop(describeFailure(error)),
    );
  });
  try {
    await shown;
    for await (const turn of later) await showNext(turn);
  } finally {
    stopListening();
  }
}

/** Says so each time that a turn starts in a chat that is not on the screen. Returns the function that stops it. */
export function tellOfOtherChats({ print }: Context, session: SessionHandle, floor: Floor, shown: () => string) {
  const working = () => chatsOf(session).filter((chat) => isWorking(chat) && chat.origin?.kind !== "tool");
  let known = new Set(working().map(({ resource }) => resource));
  // The store's listeners are told once for a burst of changes, so they could miss a short turn.
  return session.channel.onEvent(() => {
    const now = working();
    for (const chat of now.filter(({ resource }) => !known.has(resource) && resource !== shown())) {
      void floor.whenFree(() => print.progress(`A turn has started elsewhere. /chat ${chat.number} shows it.`));
    }
    known = new Set(now.map(({ resource }) => resource));
  });
}

interface Asking extends Stage {
  readonly keyboard: Keyboard;
  readonly approvesAll: boolean;
  /** The URI of the chat on the screen. */
  shown(): string;
}

/** Puts the session's requests to the user as they come, those of its other chats and its subagents too. */
export async function answerRequests(context: Context, session: SessionHandle, asking: Asking): Promise<void> {
  const { print, signal } = context;
  const { page, floor, keyboard, approvesAll, shown } = asking;
  for await (const input of arrivals(context, openInbox(session.host, { session, signal }))) {
    const interview = new Interview(context, session.host, {
      ask: (prompt, asked) => keyboard.ask(prompt, asked),
      // This is the last step before a request is shown.
      async discardTyped(asked) {
        await keyboard.discardTyped(asked);
        floor.take();
        page.breakLine();
        const chat = chatsOf(session).find(({ resource }) => resource === input.chat);
        if (chat && input.chat !== shown() && !asked.aborted) print.progress(labelOf(chat));
      },
    });
    const put = () => interview.put(input).finally(() => floor.release());
    // Lets the text that leads up to the request be shown first.
    await setImmediate();
    let result = await (approvesAll && input.kind === "confirmation" ? input.approve() : put());
    while (result && !result.ok && !signal.aborted) {
      print.warning(`The answer wasn't taken. ${causeOf(result.problem)}`);
      result = input.signal.aborted ? undefined : await put();
    }
  }
}

/** The turn shows when it starts, as any other client's does. Only a message that never became one is reported here. */
export async function send(context: Context, chat: ChatHandle, text: string, model: string | undefined) {
  const { print, signal } = context;
  if (chat.getSnapshot().state?.interactivity === "read-only") {
    return print.warning("This chat is read-only. /chat lists the others, and the up arrow brings the message back.");
  }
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
