import { ok, strictEqual } from "node:assert";
import { ROOT_URI, SessionStatus } from "@ahp/abstractions";
import { openInbox, unwrap, waitFor } from "@ahp/client";
import { times } from "../scripts.js";
import {
  approvalRequest,
  callEnd,
  keepReading,
  serveChat,
  serveSession,
  sessionUri,
  summary,
  type Workload,
} from "./samples.js";
import type { ScriptedHost } from "./scripted-host.js";

/** Waits for all the requests, and approves them one after another. The host completes each call that is approved. */
function approveAll(host: ScriptedHost, size: number, afterCall?: (chat: string) => void) {
  host.onDispatch = (action, chat) => {
    if (action.type !== "chat/toolCallConfirmed") return;
    host.act(chat, callEnd(action.turnId, action.toolCallId));
    afterCall?.(chat);
  };
  return async (): Promise<void> => {
    const inbox = openInbox(host.client);
    keepReading(inbox);
    for (const input of unwrap(await waitFor(inbox, (inputs) => inputs.length === size))) {
      ok(input.kind === "confirmation");
      unwrap(await input.approve());
    }
    await host.drained();
    strictEqual(unwrap(await waitFor(inbox)).length, 0);
  };
}

export const waitingCalls: Workload = (host, size) => {
  host.sessions = [summary(0, SessionStatus.InputNeeded)];
  serveSession(host, 0, [serveChat(host, 0, times(size, approvalRequest))]);
  return approveAll(host, size);
};

export const waitingSessions: Workload = (host, size) => {
  const sessionOf = new Map<string, string>();
  host.sessions = times(size, (index) => summary(index, SessionStatus.InputNeeded));
  for (let index = 0; index < size; index++) {
    const chat = serveChat(host, index, [approvalRequest(0)]);
    serveSession(host, index, [chat]);
    sessionOf.set(chat.resource, sessionUri(index));
  }
  return approveAll(host, size, (chat) => {
    const session = sessionOf.get(chat) ?? "";
    const changes = { status: SessionStatus.InProgress };
    host.act(session, { type: "session/chatUpdated", chat, changes });
    host.notify("root/sessionSummaryChanged", { channel: ROOT_URI, session, changes });
  });
};

export const waitingChats: Workload = (host, size) => {
  const chats = times(size, (index) => serveChat(host, index, [approvalRequest(0)]));
  host.sessions = [summary(0, SessionStatus.InputNeeded)];
  serveSession(host, 0, chats);
  return approveAll(host, size, (chat) =>
    host.act(sessionUri(0), { type: "session/chatUpdated", chat, changes: { status: SessionStatus.InProgress } }),
  );
};
