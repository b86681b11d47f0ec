import type { TerminalAction, TerminalContentPart, TerminalState } from "@ahp/abstractions";
import { editEach, replaceAt } from "./shared/lists.js";
import { compact, patch } from "./shared/objects.js";

/** Reduces a terminal channel: its output, commands, size and owner. */
export function terminalReducer(state: TerminalState, action: TerminalAction): TerminalState {
  switch (action.type) {
    case "terminal/data":
      return typeof action.data === "string" ? { ...state, content: appendOutput(state.content, action.data) } : state;
    case "terminal/input":
      return state;
    case "terminal/resized":
      return patch(state, { cols: action.cols, rows: action.rows });
    case "terminal/claimed":
      return patch(state, { claim: action.claim });
    case "terminal/titleChanged":
      return patch(state, { title: action.title });
    case "terminal/cwdChanged":
      return patch(state, { cwd: action.cwd });
    case "terminal/exited":
      return patch(state, { lifecycle: compact({ status: "exited" as const, exitCode: action.exitCode }) });
    case "terminal/cleared":
      return patch(state, { content: [] });
    case "terminal/commandDetectionAvailable":
      return patch(state, { supportsCommandDetection: true });
    case "terminal/commandExecuted": {
      const { commandId, commandLine, timestamp } = action;
      const command = { commandId, commandLine, timestamp, output: "", isComplete: false };
      return patch(state, {
        content: [...state.content, compact({ type: "command", ...command })],
        supportsCommandDetection: true,
      });
    }
    case "terminal/commandFinished": {
      const { commandId, exitCode, durationMs } = action;
      return patch(state, {
        content: editEach(state.content, (part) =>
          part.type === "command" && part.commandId === commandId
            ? patch(part, { isComplete: true, exitCode, durationMs })
            : part,
        ),
      });
    }
    default:
      action satisfies never;
      return state;
  }
}

function appendOutput(content: TerminalContentPart[], data: string): TerminalContentPart[] {
  const index = content.length - 1;
  const last = content[index];
  if (last?.type === "command" && !last.isComplete) {
    return replaceAt(content, index, { ...last, output: (last.output ?? "") + data });
  }
  return last?.type === "unclassified"
    ? replaceAt(content, index, { ...last, value: (last.value ?? "") + data })
    : [...content, { type: "unclassified", value: data }];
}
