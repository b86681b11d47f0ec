export interface CommandOutcome {
  readonly output: string;
  readonly exitCode: number;
  /** Whether the shell itself ends. */
  readonly exits?: boolean;
}

/** Quotes group words. Nothing is expanded. */
function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** A shell that knows `echo`, `pwd`, `true`, `false` and `exit`, and runs no program. */
export function runCommand(line: string, cwd: string): CommandOutcome {
  const [name = "", ...rest] = wordsOf(line);
  switch (name) {
    case "echo":
      return { output: `${rest.join(" ")}\n`, exitCode: 0 };
    case "pwd":
      return { output: `${cwd}\n`, exitCode: 0 };
    case "":
    case "true":
      return { output: "", exitCode: 0 };
    case "false":
      return { output: "", exitCode: 1 };
    case "exit": {
      const [code = "0"] = rest;
      if (/^\d+$/.test(code)) return { output: "", exitCode: Number(code) & 255, exits: true };
      return { output: `exit: ${code} is not a number\n`, exitCode: 2, exits: true };
    }
    default:
      return { output: `${name}: command not found\n`, exitCode: 127 };
  }
}
