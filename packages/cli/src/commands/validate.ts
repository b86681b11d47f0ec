import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import type { Context } from "../context.js";
import { ExitCode, Failure, reasonOf, usage } from "../failure.js";
import { count } from "../output/table.js";
import { entriesOf, MAX_LINE_MIB } from "../transcript/entry.js";
import { type Line, linesOf } from "../transcript/lines.js";

export interface ValidateOptions {
  strict?: boolean;
  json?: boolean;
}

const LONGEST_POINTER = 500;

export async function validate(context: Context, file: string, options: ValidateOptions): Promise<void> {
  const { print, signal } = context;
  const name = file === "-" ? "<stdin>" : file;
  const { Checker } = await import("../transcript/checker.js");
  const checker = new Checker(options.strict ? "reject" : undefined);
  let messages = 0;
  let faults = 0;
  for await (const [line, entry] of entriesOf(linesOf(chunksOf(context, file), MAX_LINE_MIB * 2 ** 20))) {
    if (++messages === 1 && opensIndentedJson(line)) {
      const command = line.bytes?.includes("[") ? "jq -c '.[]'" : "jq -c .";
      throw usage(`${name} is indented JSON, and a transcript has one object a line. Convert it with \`${command}\`.`);
    }
    for (const { pointer, message } of Array.isArray(entry) ? entry : checker.check(entry)) {
      faults++;
      const place = pointer.length > LONGEST_POINTER ? `${pointer.slice(0, LONGEST_POINTER)}…` : pointer;
      if (options.json) print.json({ line: line.number, pointer, message });
      else print.line(`${name}:${line.number}: ${place && `${place} `}${message}`);
      await print.drained(signal);
    }
  }
  if (checker.unmatched) {
    print.warning(`Too many requests went unanswered to match ${count(checker.unmatched, "response")} with theirs.`);
  }
  if (!messages) throw new Failure(ExitCode.Failed, `${name} has no messages. Make a transcript with --record.`);
  const summary = `${count(messages, "message")}, ${faults ? count(faults, "fault") : "no faults"}.`;
  if (faults) throw new Failure(ExitCode.Failed, `${name} is invalid: ${summary}`);
  print.progress(`${name} is valid: ${summary}`);
}

const opensIndentedJson = ({ bytes }: Line): boolean => /^\s*[[{]\s*$/.test(`${bytes}`);

async function* chunksOf({ io, signal }: Context, file: string): AsyncGenerator<Buffer> {
  try {
    yield* addAbortSignal(signal, file === "-" ? io.stdin : createReadStream(resolve(io.cwd, file)));
  } catch (error) {
    throw usage(`Can't read ${file}: ${reasonOf(error)}. Check the path.`);
  }
}
