import { isUtf8 } from "node:buffer";
import type { Line } from "./lines.js";

export type Sender = "client" | "host";

/** One line of a transcript. `docs/transcripts.md` is its contract. */
export interface Entry {
  readonly connection?: number | string;
  readonly from: Sender;
  readonly message: unknown;
}

export interface Fault {
  /** From the root of the line; empty for the whole of it. */
  readonly pointer: string;
  readonly message: string;
}

/** The largest frame, and room for what is around it. */
export const MAX_LINE_MIB = 128;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const ofLine = (message: string): Fault[] => [{ pointer: "", message }];

const NOT_JSON = "The line is not JSON. Each line must be one whole object.";
const CUT_OFF = "The last line is cut off: the file ends in the middle of it.";

/** Each line that isn't blank, with its entry or its faults. Whether a line is the last shows only at the next. */
export async function* entriesOf(lines: AsyncIterable<Line>): AsyncGenerator<[Line, Entry | Fault[]]> {
  let unclosed: Line | undefined;
  for await (const line of lines) {
    const entry = readEntry(line);
    if (!entry) continue;
    if (unclosed) yield [unclosed, ofLine(NOT_JSON)];
    unclosed = entry === "unclosed" ? line : undefined;
    if (entry !== "unclosed") yield [line, entry];
  }
  if (unclosed) yield [unclosed, ofLine(CUT_OFF)];
}

/** No fault quotes the line, which may hold a token. */
function readEntry({ bytes }: Line): Entry | Fault[] | "unclosed" | undefined {
  if (!bytes) return ofLine(`The line is over ${MAX_LINE_MIB} MiB, which is more than any frame.`);
  // Trimming also takes a byte order mark, which joined files have on later lines too.
  const text = bytes.toString().trim();
  if (!text) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return isUnclosed(text) ? "unclosed" : ofLine(NOT_JSON);
  }
  if (!isUtf8(bytes)) return ofLine("The line is not valid UTF-8. Save the file as UTF-8.");
  if (!isObject(value)) return ofLine('The line must be one object, with "from" and "message".');

  const { connection, from, message } = value;
  const isSender = from === "client" || from === "host";
  const isConnection = connection === undefined || typeof connection === "number" || typeof connection === "string";
  if (isSender && isConnection && message !== undefined) return { connection, from, message };
  return [
    !isConnection && { pointer: "/connection", message: "must be a number or a string" },
    !isSender && { pointer: "/from", message: 'must be "client" or "host"' },
    message === undefined && { pointer: "/message", message: "is required" },
  ].filter((fault) => fault !== false);
}

/** Whether the text opens an object that it never closes. */
function isUnclosed(text: string): boolean {
  if (!text.startsWith("{")) return false;
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return false;
  }
  return true;
}
