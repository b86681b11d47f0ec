import { type ChatAction, type ChatState, SessionStatus } from "@ahp/abstractions";
import { addOnce, equals, hasId, removeFirst, upsert } from "../shared/lists.js";
import { compact, patch } from "../shared/objects.js";
import { withFlag } from "../shared/status.js";
import { changeAnswer, completeInput, requestInput } from "./input-requests.js";
import { appendPart, appendText, turnById } from "./parts.js";
import { dropQueued, dropSteering, isQueued, reorderQueue } from "./pending-messages.js";
import { refreshStatus } from "./status.js";
import { advanceCalls, startedCall } from "./tool-calls.js";
import { endTurn, loadTurns, resumeTurn, startTurn, truncate } from "./turns.js";

/** Reduces a chat channel: its turns, the streaming reply, tool calls and pending messages. */
export function chatReducer(state: ChatState, action: ChatAction): ChatState {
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
      return startTurn(state, action);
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
    case "chat/pendingMessageSet": {
      const pending = compact({ id: action.id, message: action.message });
      return action.kind === "steering"
        ? patch(state, { steeringMessage: pending })
        : patch(state, { queuedMessages: upsert(state.queuedMessages, pending, hasId(action.id)) });
    }
    case "chat/pendingMessageRemoved":
      if (action.kind === "steering") return dropSteering(state, action.id);
      return isQueued(state, action.id) ? dropQueued(state, action.id) : state;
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
      return patch(state, { changesets: action.changesets });
    case "chat/canvasesChanged":
      return patch(state, { canvases: action.canvases });
    case "chat/backgroundWorkSet":
      return patch(state, {
        backgroundWork: upsert(state.backgroundWork, action.work, hasId(action.work.id)),
      });
    case "chat/backgroundWorkRemoved":
      return patch(state, { backgroundWork: removeFirst(state.backgroundWork, hasId(action.id)) });
    default:
      action satisfies never;
      return state;
  }
}
