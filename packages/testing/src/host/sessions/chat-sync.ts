import type { ActionOrigin, ChatAction, ChatState } from "@ahp/abstractions";
import { changesBetween, followUpsForOlder, summarizeChat } from "@ahp/host/internal/rules";
import type { Environment } from "../environment.js";
import type { ActionLog } from "../state/action-log.js";
import { type Channel, reduce } from "../state/channel.js";
import type { Channels } from "../state/channels.js";
import { translationFor } from "../versions.js";
import type { History } from "./history.js";
import { syncInputNeeded } from "./input-needed.js";
import type { Sessions } from "./sessions.js";

interface Needs {
  readonly env: Environment;
  readonly log: ActionLog;
  readonly channels: Channels;
  readonly history: History;
  readonly sessions: Sessions;
}

/** Commits a chat's action, and keeps its session's `chats` and `inputNeeded` in step. */
export function commitChatAction(
  { env, log, channels, history, sessions }: Needs,
  channel: Channel,
  action: ChatAction,
  origin?: ActionOrigin,
): void {
  const chat = channel.uri;
  const session = sessions.ownerOf(chat);
  if (session === undefined || action.type === "chat/delta" || action.type === "chat/reasoning") {
    channels.commit(channel, action, origin);
    return;
  }
  const before = channel.state as ChatState;
  const after = reduce(env, channel, action) as ChatState;
  history.loadTurnsNamedBy(chat, action);
  if (env.vscode) {
    const changes = { status: after.status };
    if (after.status !== before.status) channels.apply(session, { type: "session/chatUpdated", chat, changes });
    channels.commit(channel, action, origin);
  } else {
    channels.commit(channel, action, origin);
    for (const followUp of env.modern ? followUpsForOlder(before, action) : []) {
      log.publish(
        { channel: chat, action: followUp },
        after,
        ({ version }) => translationFor(env, version) !== undefined,
      );
    }
    const changes = changesBetween(summarizeChat(before), summarizeChat(after));
    if (changes) channels.apply(session, { type: "session/chatUpdated", chat, changes });
  }
  syncInputNeeded(channels, session, chat);
  sessions.announceChanges(session);
}
