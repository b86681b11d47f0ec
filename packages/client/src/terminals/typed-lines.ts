import type { TerminalState } from "@ahp/abstractions";
import type { EventOf } from "../channels/types.js";
import type { HostContext } from "../support/context.js";
import { ownTimeoutMs } from "../support/limits.js";
import { transfersOf } from "../support/transfers.js";
import { type CommandStart, commandsOf, isIdle, keyOf, textOf } from "./state.js";

const MAX_LINES = 32;
const MAX_LINE_LENGTH = 4_096;
/** How long an idle shell is given to start a line that it may never have read. */
const GRACE_MS = 5_000;
const INTERRUPT = "\x03";

/** A line that was entered, and for which the shell has started no command yet. */
export interface TypedLine {
  readonly text: string;
  readonly isFromRun: boolean;
  /** Whether the host has placed it among everyone's input. */
  isEchoed: boolean;
  /** Whether the shell is sure to read it. A running program may read it instead, and Ctrl+C may throw it away. */
  isAtPrompt: boolean;
  enteredMs: number;
  /** The key of its command, once that has started. */
  startedAs?: string;
}

/**
 * Works out which line each of a terminal's commands came from, since the protocol doesn't say. A shell starts lines in
 * the order in which they were entered, but may report one cut short, or with its aliases expanded.
 */
export class TypedLines {
  readonly #context: HostContext;
  #lines: TypedLine[] = [];
  #unfinishedLine = "";
  #lastEvent?: object;
  #lastCommand?: string;
  /** When the shell last became free to start a line. */
  #idleSinceMs = -Infinity;
  /** When a line was last left out for lack of room. */
  #overflowedMs?: number;
  #transferSigns = 0;

  constructor(context: HostContext) {
    this.#context = context;
  }

  /** Records a line that `run` is about to send. It stays after its caller has given up, since it may yet start. */
  expect(text: string): TypedLine {
    const line = { text, isFromRun: true, isEchoed: false, isAtPrompt: true, enteredMs: this.#context.clock.now() };
    this.#lines.push(line);
    return line;
  }

  forget(line: TypedLine): void {
    this.#lines = this.#lines.filter((other) => other !== line);
  }

  /**
   * How much longer `text` must wait at an idle shell: for a line that is about to start, whose command might read it as
   * input, and for any line whose command couldn't be told from its own. Lines that have had their time are forgotten.
   */
  delayBefore(text: string): number {
    const { clock, limits } = this.#context;
    this.#allowForTransfers();
    const remainingMs = (enteredMs: number, allowedMs: number) =>
      Math.min(allowedMs, Math.max(enteredMs, this.#idleSinceMs) + allowedMs - clock.now());
    const timeLeft = ({ enteredMs, isAtPrompt, isFromRun }: TypedLine) =>
      remainingMs(enteredMs, isAtPrompt && isFromRun ? ownTimeoutMs(limits) : GRACE_MS);
    this.#lines = this.#lines.filter((line) => timeLeft(line) > 0);
    const overflowMs = this.#overflowedMs === undefined ? 0 : remainingMs(this.#overflowedMs, GRACE_MS);
    if (overflowMs <= 0) this.#overflowedMs = undefined;
    const blockers = this.#lines.filter((line) => line.isFromRun || line.isAtPrompt || areAlike(line.text, text));
    return Math.max(0, overflowMs, ...blockers.map(timeLeft));
  }

  /** Every handle of the terminal passes its events on, so all but the first copy of each are ignored. */
  observe(event: EventOf<"terminal">, stateNow: () => TerminalState | undefined): void {
    const source = event.type === "action" ? event.envelope : event.type === "snapshot" ? event.state : undefined;
    if (!source || source === this.#lastEvent) return;
    this.#lastEvent = source;
    this.#allowForTransfers();
    if (event.type === "snapshot") this.#catchUp(event.state);
    if (event.type !== "action" || event.envelope.rejectionReason != null) return;
    const { action } = event.envelope;
    if (action.type === "terminal/input") this.#readInput(textOf(action.data), stateNow);
    else if (action.type === "terminal/commandExecuted") this.#attribute(action);
    else if (action.type === "terminal/commandFinished") this.#idleSinceMs = this.#context.clock.now();
  }

  /** Takes in what happened before a handle was opened. If another was open meanwhile, there is nothing new. */
  join(state: TerminalState | undefined): void {
    const last = commandsOf(state).at(-1);
    if (state && last && keyOf(last) !== this.#lastCommand) this.#catchUp(state);
  }

  /** The news that a line has started may be waiting behind a slow frame, so each line's time starts again. */
  #allowForTransfers(): void {
    const { signs } = transfersOf(this.#context);
    if (signs !== this.#transferSigns) this.#idleSinceMs = this.#context.clock.now();
    this.#transferSigns = signs;
  }

  /** Takes in the commands that started unseen. The input of that time is lost, so any line may or may not have arrived. */
  #catchUp(state: TerminalState): void {
    const commands = commandsOf(state);
    const unseen = commands.slice(commands.map(keyOf).lastIndexOf(this.#lastCommand ?? "") + 1);
    const inputSeen = unseen.length > this.#lines.length ? "little" : "some";
    for (const command of unseen) this.#attribute(command, inputSeen);
    for (const line of this.#lines) line.isAtPrompt = false;
    this.#idleSinceMs = this.#context.clock.now();
  }

  #readInput(data: string, stateNow: () => TerminalState | undefined): void {
    const awaited = this.#lines.find(({ isEchoed, text }) => !isEchoed && data === `${text}\r`);
    if (awaited) {
      awaited.isEchoed = true;
      this.#unfinishedLine = "";
      return;
    }
    if (data.includes(INTERRUPT)) for (const line of this.#lines) line.isAtPrompt &&= !line.isEchoed;
    const texts = (this.#unfinishedLine + data)
      .split(/[\r\n]/)
      .map((text) => text.slice(text.lastIndexOf(INTERRUPT) + 1));
    this.#unfinishedLine = texts.pop()?.slice(0, MAX_LINE_LENGTH) ?? "";
    // A blank line or a comment starts no command.
    for (const text of texts) if (/^\s*[^\s#]/.test(text)) this.#add(text.slice(0, MAX_LINE_LENGTH), stateNow);
  }

  #add(text: string, stateNow: () => TerminalState | undefined): void {
    const enteredMs = this.#context.clock.now();
    if (this.#lines.length >= MAX_LINES) {
      this.#overflowedMs = enteredMs;
      return;
    }
    const ahead = this.#lines.filter(({ isEchoed }) => isEchoed);
    const isAtPrompt = isIdle(stateNow());
    // The host took this line before any of ours that it has not echoed yet.
    const behind = this.#lines.filter(({ isEchoed }) => !isEchoed);
    this.#lines = [...ahead, { text, isFromRun: false, isEchoed: true, isAtPrompt, enteredMs }, ...behind];
  }

  /** The less of the terminal's input was seen, the more likely a stranger's command is, and the closer a match must be. */
  #attribute(command: CommandStart, inputSeen: "all" | "some" | "little" = "all"): void {
    this.#lastCommand = keyOf(command);
    const reported = textOf(command.commandLine).trim();
    const isExact = ({ text }: TypedLine) => text.trim() === reported;
    const isPart = ({ text }: TypedLine) => reported !== "" && text.includes(reported);
    const lines = this.#lines;
    const line =
      inputSeen === "little"
        ? lines.find(isExact)
        : (lines.find((each) => isPart(each) || (each.isAtPrompt && each.isEchoed)) ??
          lines.find((each) => (each.isAtPrompt || each.isFromRun) && (each.isEchoed || inputSeen === "all")));
    if (!line) return;
    line.startedAs = this.#lastCommand;
    // The lines before it can no longer start.
    this.#lines = lines.slice(lines.indexOf(line) + 1);
  }
}

/** Whether the shell might report these two lines in the same words. Bash often reports only a line's first command. */
const areAlike = (earlier: string, later: string): boolean =>
  earlier.includes(later.split(/[;&|]/, 1)[0]?.trim() ?? "");
