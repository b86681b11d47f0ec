import { fail, ok, type Result } from "@ahp/abstractions";
import type { AgentTurn } from "../agent.js";
import { knownValues } from "../rules/config.js";
import { changesBetween } from "../rules/consequences.js";
import type { Catalogue } from "../sessions/catalogue.js";
import type { Change } from "../sessions/change.js";
import type { LiveSession } from "../sessions/live-session.js";
import { setTitle } from "../sessions/turn-flow.js";
import { nextTask } from "../support/next-task.js";
import { jsonCopy } from "../support/outgoing.js";
import { notFound, problemOf } from "../support/problems.js";

function setConfig(change: Change, chat: string, values: Record<string, unknown>): void {
  const { config } = change.record.state;
  if (!config) return;
  const known = knownValues(config.schema, values);
  const shared = knownValues(config.schema, values, ({ chatMutable }) => !chatMutable);
  const ofSession = changesBetween(config.values, shared);
  const ofChat = changesBetween(change.chat(chat).state.config?.values ?? {}, known);
  if (ofSession) change.onSession({ type: "session/configChanged", config: ofSession });
  if (ofChat) change.onChat(chat, { type: "chat/configChanged", config: ofChat });
}

/**
 * A turn's `session` and `chat`. An agent may keep them for longer than the session stays in memory, so they hold no
 * part of it but the agent's own data, and look it up for each write.
 */
export function handlesFor(
  catalogue: Catalogue,
  live: LiveSession,
  chat: string,
  workingDirectories: readonly string[],
): Pick<AgentTurn, "session" | "chat"> {
  const { uri, owner, id } = live.record;
  let sessionData = live.record.agentData;
  let chatData = live.chats.get(chat)?.chat.agentData;

  async function edit<T>(channel: string, data: T, apply: (change: Change, copy: T) => void): Promise<Result<void>> {
    try {
      const copy = jsonCopy(data) as T;
      await catalogue.use(async (open) => {
        const session = await open(channel);
        // Another session may have taken the URI since.
        if (session?.record.id !== id) throw notFound(`${channel} has been disposed of.`);
        await session.change((change) => apply(change, copy));
        sessionData = session.record.agentData;
        if (channel === chat) chatData = session.chats.get(chat)?.chat.agentData;
      });
      return ok();
    } catch (cause) {
      // Or an agent that tries again at once would starve the sockets.
      await nextTask();
      return fail(problemOf(cause, "The agent's change"));
    }
  }

  return {
    session: {
      uri,
      owner,
      workingDirectories,
      get data() {
        const current = catalogue.inMemory(uri)?.record;
        return jsonCopy(current?.id === id ? current.agentData : sessionData);
      },
      save: (data) => edit(uri, data, (change, agentData) => change.patchSession({ agentData })),
      setTitle: (title) => edit(uri, title, (change, copy) => setTitle(change, copy.trim(), "agent")),
      setConfig: (values) => edit(chat, values, (change, copy) => setConfig(change, chat, copy)),
    },
    chat: {
      uri: chat,
      get data() {
        const session = catalogue.inMemory(uri);
        const current = session?.record.id === id ? session.chats.get(chat)?.chat : undefined;
        return jsonCopy(current ? current.agentData : chatData);
      },
      save: (data) => edit(chat, data, (change, agentData) => change.patchChat(chat, { agentData })),
    },
  };
}
