import { type ChatAction, type ChatState, SessionStatus } from "@ahp/abstractions";
import { changeConfig } from "../shared/config.js";
import { addOnce, equals, hasId, removeFirst, upsert } from "../shared/lists.js";
import { patch } from "../shared/objects.js";
import { withFlag } from "../shared/status.js";
import { changeAnswer, completeInput, requestInput } from "./input-requests.js";
import { appendPart, appendText, turnById } from "./parts.js";
import { removePending, reorderQueue, setPending, showsOneList } from "./pending-messages.js";
import { refreshStatus } from "./status.js";
import { advanceCalls, startedCall } from "./tool-calls.js";
import { endTurn, loadTurns, resumeTurn, startTurn, truncate } from "./turns.js";

/**
 * Reduces a chat channel: its turns, the streaming reply, tool calls and pending messages. It holds steering messages
 * as 1.0.0 does, unless the state shows that the host is newer. `reducersFor` gives the reducer of a given version.
 */
export const chatReducer = (state: ChatState, action: ChatAction): ChatState => reduceChat(state, action, false);

/** With `oneList`, steering messages are held in the queue's list, as they are from 1.1.0. */
export function reduceChat(state: ChatState, action: ChatAction, oneList: boolean): ChatState {
  switch (action.type) {
    case "chat/delta":
      return appendText(state, action, "markdown");
    case "chat/reasoning":
      return appendText(state, action, "reasoning");
    case "chat/responsePart":
      return action.part.kind === "error" ? state : appendPart(state, action.turnId, action.part);
    case "chat/usage": {
      const turn = turnById(state, action.turnId);
      return turn ? patch(state, { activeTurn: patch(turn, { usage: action.usage }) }) : state;
    }
    case "chat/turnStarted":
      return startTurn(state, action, oneList);
    case "chat/turnComplete":
      return endTurn(state, action, "complete");
    case "chat/turnCancelled":
      return endTurn(state, action, "cancelled");
    case "chat/error":
      return endTurn(state, action, "error", action.part);
    case "chat/turnResume":
      return resumeTurn(state, action.turnId);
    case "chat/truncated":
      return truncate(state, action.turnId);
    case "chat/turnsLoaded":
      return loadTurns(state, action);
    case "chat/toolCallStart":
      return appendPart(state, action.turnId, startedCall(action));
    case "chat/toolCallDelta":
    case "chat/toolCallContentChanged":
      return advanceCalls(state, action);
    case "chat/toolCallReady":
    case "chat/toolCallConfirmed":
    case "chat/toolCallAuthRequired":
    case "chat/toolCallAuthResolved":
    case "chat/toolCallComplete":
    case "chat/toolCallResultConfirmed":
      // Even when no call matches, as hosts do.
      return refreshStatus(advanceCalls(state, action));
    case "chat/inputRequested":
      return requestInput(state, action.request);
    case "chat/inputAnswerChanged":
      return changeAnswer(state, action);
    case "chat/inputCompleted":
      return completeInput(state, action);
    case "chat/pendingMessageSet":
      return setPending(state, action, oneList || showsOneList(state));
    case "chat/pendingMessageRemoved":
      return removePending(state, action);
    case "chat/queuedMessagesReordered":
      return patch(state, {
        queuedMessages: state.queuedMessages && reorderQueue(state.queuedMessages, action.order),
      });
    case "chat/draftChanged":
      return patch(state, { draft: action.draft });
    case "chat/activityChanged":
      return patch(state, { activity: action.activity });
    case "chat/workingDirectorySet":
      return patch(state, { workingDirectories: addOnce(state.workingDirectories, action.directory) });
    case "chat/workingDirectoryRemoved":
      return patch(state, {
        workingDirectories: removeFirst(state.workingDirectories, equals(action.directory)),
      });
    case "chat/isReadChanged":
      return patch(state, { status: withFlag(state.status, SessionStatus.IsRead, action.isRead) });
    case "chat/isArchivedChanged":
      return patch(state, { status: withFlag(state.status, SessionStatus.IsArchived, action.isArchived) });
    case "chat/movableChanged":
      return patch(state, { movable: action.movable });
    case "chat/changesetsChanged":
      return patch(state, { changesets: action.changesets ?? undefined });
    case "chat/canvasesChanged":
      return patch(state, { canvases: action.canvases ?? undefined });
    case "chat/backgroundWorkSet":
      return patch(state, {
        backgroundWork: upsert(state.backgroundWork, action.work, hasId(action.work.id)),
      });
    case "chat/backgroundWorkRemoved":
      return patch(state, { backgroundWork: removeFirst(state.backgroundWork, hasId(action.id)) });
    case "chat/configChanged":
      return patch(state, { config: changeConfig(state.config ?? { values: {} }, action) });
    case "chat/moved": {
      const { provider, schema } = action;
      const config = state.config ? patch(state.config, { schema }) : schema && { values: {}, schema };
      return patch(state, { provider, config });
    }
    default:
      action satisfies never;
      return state;
  }
}
