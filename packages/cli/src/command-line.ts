import type { Command, Option } from "commander";
import { usage } from "./failure.js";

// What the parser can't tell by itself about the order of words.

/** Lets a command's options also come before its name, as in `ahp --url URL sessions`. */
export function commandFirst(argv: readonly string[], { commands }: Command): readonly string[] {
  const options = commands.flatMap((command) => command.options);
  const isCommand = (word?: string): boolean => commands.some((command) => command.name() === word);
  const isValue = (word: string, previous?: string): boolean =>
    options.some(({ long, required, optional }) => long === previous && (required || (optional && !isCommand(word))));
  const at = argv.findIndex((word, index) => !word.startsWith("-") && !isValue(word, argv[index - 1]));
  const name = argv[at];
  return name && isCommand(name) ? [name, ...argv.toSpliced(at, 1)] : argv;
}

/** In `ahp run explain apt install -y foo`, the `-y` was never meant to approve anything. */
export function refuseOptionInPrompt(words: readonly string[], options: readonly Option[]): void {
  let hasPromptBegun = false;
  let intruder: string | undefined;
  let hasOptionsEnded = false;
  for (const [index, word] of words.entries()) {
    const previous = hasOptionsEnded ? undefined : options.find(({ long }) => long === words[index - 1]);
    if (previous?.required) continue;
    if (!hasOptionsEnded && word === "--") hasOptionsEnded = true;
    else if (!hasOptionsEnded && /^-\D/.test(word)) intruder ??= hasPromptBegun ? word.split("=")[0] : undefined;
    else if (previous?.optional) continue;
    else if (intruder) {
      throw usage(
        `${intruder} is between the prompt's words, so it is ambiguous. Quote the prompt, or put options first.`,
      );
    } else hasPromptBegun = true;
  }
}
