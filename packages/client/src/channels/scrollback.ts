import type { TerminalContentPart, TerminalState } from "@ahp/abstractions";

const textOf = (part: TerminalContentPart): string => (part.type === "command" ? part.output : part.value) ?? "";

/** Keeps the newest `limit` characters of output. A command that is cut through keeps its other fields. */
export function trimScrollback(state: TerminalState, limit: number): TerminalState {
  let room = limit;
  const index = state.content.findLastIndex((part) => {
    room -= textOf(part).length;
    return room < 0;
  });
  const cut = state.content[index];
  if (!cut) return state;
  const kept = textOf(cut).slice(-room);
  const content = state.content.slice(index + 1);
  if (cut.type === "command") {
    if (kept || !cut.isComplete || !content.length) content.unshift({ ...cut, output: kept });
  } else if (kept) content.unshift({ ...cut, value: kept });
  return { ...state, content };
}
