import { fail, ok, problem, type Result, type ToolCallState } from "@ahp/abstractions";
import type { SessionHandle } from "../sessions/types.js";
import { waitFor } from "../sessions/wait-for.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { subagentOf } from "./lineage.js";
import { historyOf } from "./turn-state.js";
import type { TurnHandle } from "./types.js";

/**
 * Gives a handle on the turn of the subagent that a tool call starts, waiting for it if the call has only just begun.
 * Fails with `NotFound` for a call that ended without one, and with `Timeout` if none appears. The subagent's chat is
 * held until its turn ends or the handle is released. Its requests go to the parent turn's handlers.
 *
 * @example
 * for (const call of unwrap(await turn.wait()).toolCalls.filter(subagentOf)) {
 *   using helper = unwrap(await followSubagent(session, call));
 *   console.log(unwrap(await helper.wait()).text);
 * }
 */
export async function followSubagent(
  session: SessionHandle,
  toolCall: ToolCallState,
  options?: WaitOptions,
): Promise<Result<TurnHandle>> {
  const named = subagentOf(toolCall);
  const listed = () =>
    objectsIn(session.getSnapshot().state?.chats).findLast(({ resource, origin }) =>
      named ? resource === named : origin?.kind === "tool" && origin.toolCallId === toolCall.toolCallId,
    )?.resource;
  if (toolCall.status !== "completed" && toolCall.status !== "cancelled") {
    const added = await waitFor(session, listed, options);
    if (!added.ok) return added;
  }
  const uri = listed() ?? named;
  if (!uri) return fail(problem("NotFound", "The tool call has started no subagent."));
  const opened = await session.openChat(uri, options);
  if (!opened.ok) return opened;
  const chat = opened.value;
  const begun = await waitFor(chat, (state) => state.activeTurn ?? historyOf(state).length, options);
  if (!begun.ok) {
    chat.release();
    return begun;
  }

  const turn = chat.follow();
  const releaseIfOver = (): void => {
    const { status, state } = chat.channel.confirmed.getSnapshot();
    if (status !== "live" || state.activeTurn) return;
    stop();
    void turn.wait().then(chat.release);
  };
  const stop = chat.subscribe(releaseIfOver);
  releaseIfOver();
  return ok({
    ...turn,
    get id() {
      return turn.id;
    },
    release: chat.release,
    [Symbol.dispose]: chat.release,
  });
}
