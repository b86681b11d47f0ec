import type { ChatHandle, SessionHandle } from "@ahp/client";
import { aborted, type Context } from "../context.js";
import { markdownPage } from "../conversation/markdown-page.js";
import { ExitCode, Failure } from "../failure.js";
import { oneLine } from "../output/controls.js";
import { painter } from "../output/style.js";
import { count } from "../output/table.js";
import { describeFailure } from "../problems.js";
import { chatNamed, chatsOf, labelOf, openChat } from "../sessions/chats.js";
import { BRACKETED_PASTE, Composer } from "./composer.js";
import { answerRequests, cancelTurn, send, showTurns, statusOf, tellOfOtherChats } from "./conversation.js";
import { Floor } from "./floor.js";
import type { Screen } from "./screen.js";

interface Plan {
  readonly screen: Screen;
  readonly session: SessionHandle;
  /** The chat to start in. */
  readonly first: ChatHandle;
  readonly model?: string;
  readonly yes?: boolean;
}

/** Runs until the user leaves. It says whether they sent anything, and which chat they were in. */
export async function converse(outer: Context, plan: Plan): Promise<{ hasSent: boolean; last: ChatHandle }> {
  const { screen, session } = plan;
  const leaving = new AbortController();
  const context = { ...outer, signal: AbortSignal.any([outer.signal, leaving.signal]) };
  const { io, print, secrets, signal } = context;
  const inBackground = (work: Promise<unknown>, until = signal): void =>
    void work.catch((error: unknown) => until.aborted || outer.stop(describeFailure(error)));
  const leave = (): void => leaving.abort();
  const page = markdownPage(context, screen.refresh);
  const floor = new Floor();
  const shown = (): string => chat.uri;
  let chat = plan.first;
  let stopShowing = (): void => {};
  let hasSent = false;

  function show(next: ChatHandle): void {
    stopShowing();
    chat = next;
    const showing = new AbortController();
    const until = AbortSignal.any([signal, showing.signal]);
    const unsubscribe = next.subscribe(screen.refresh);
    stopShowing = () => {
      showing.abort();
      unsubscribe();
      page.endText();
    };
    const chats = chatsOf(session);
    const listed = chats.find(({ resource }) => resource === next.uri);
    if (listed && chats.length > 1) {
      print.progress(labelOf(listed));
      print.progress(`/chat lists the session's ${count(chats.length, "chat")}.`);
    }
    print.verbatim("stdout", "\n");
    const removed = (): void => {
      if (until.aborted) return;
      if (next === session.chat)
        throw new Failure(ExitCode.NotFound, "The session has been removed. `ahp chat` starts another.");
      print.progress("That chat has been removed.");
      show(session.chat);
    };
    inBackground(showTurns({ ...context, signal: until }, next, { page, floor }).then(removed), until);
  }

  async function switchChat(name: string | undefined): Promise<void> {
    if (name === undefined) {
      for (const each of chatsOf(session)) print.progress(`${each.resource === chat.uri ? "*" : " "} ${labelOf(each)}`);
      return print.progress("/chat and a number goes to that chat.");
    }
    try {
      const next = await openChat(context, session, chatNamed(session, name).resource);
      if (!signal.aborted) show(next);
    } catch (error) {
      if (!signal.aborted) print.warning(describeFailure(error).message);
    }
  }

  const composer = new Composer(context, {
    message(text) {
      if (text.trim() === "/exit") return leave();
      const switching = /^\/chat(?: +(\S+))?$/.exec(text.trim());
      if (switching) return inBackground(switchChat(switching[1]));
      hasSent = true;
      inBackground(send(context, chat, text, plan.model));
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
  const subscriptions = [
    session.host.state.subscribe(screen.refresh),
    tellOfOtherChats(context, session, floor, shown),
  ];
  try {
    print.verbatim("stdout", BRACKETED_PASTE.on);
    screen.show(() => ({
      rows: [...page.unfinished(), paint("yellow", status())].filter(Boolean),
      input: composer.input,
    }));
    show(chat);
    inBackground(answerRequests(context, session, { page, floor, keyboard: composer, approvesAll: !!plan.yes, shown }));
    await aborted(signal);
  } finally {
    leave();
    for (const unsubscribe of subscriptions) unsubscribe();
    stopShowing();
    composer.close();
    screen.hide();
    print.verbatim("stdout", BRACKETED_PASTE.off);
  }
  outer.signal.throwIfAborted();
  return { hasSent, last: chat };
}
