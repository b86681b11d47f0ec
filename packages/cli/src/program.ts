import { Command, InvalidArgumentError, Option } from "commander";
import { run } from "./commands/run.js";
import type { Context } from "./context.js";
import type { HostOptions } from "./host/with-host.js";
import { parseSetting, type Setting } from "./run/config.js";
import { VERSION } from "./version.js";

const HOST_HELP = `
Environment:
  AHP_URL, AHP_TOKEN  defaults for --url and --token
  AHP_AUTH_TOKEN      the agent's bearer token, such as a GitHub token
  NO_COLOR            turns colour off`;

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number of seconds above 0.");
  return Number(text);
}

const hostCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .optionsGroup("Connection:")
    .option("--url <url>", "the host's ws://, wss:// or ws+unix:// address")
    .option("--token <token>", "the host's connection token")
    .option("--timeout <seconds>", "how long to wait for each of the host's replies (default: 30)", seconds)
    .option("--strict", "check every message against the protocol's schema, and stop at a fault")
    .option("--record <file>", "write a transcript of every message")
    .option("--stats", "print the client's metrics on exit")
    .optionsGroup("Options:")
    .addHelpText("after", HOST_HELP);

export async function runProgram(argv: readonly string[], context: Context): Promise<void> {
  const { io, print } = context;
  const withEnv = <T extends HostOptions>(options: T): T => ({
    ...options,
    url: options.url ?? io.env.AHP_URL?.trim(),
    token: options.token ?? (io.env.AHP_TOKEN?.trim() || undefined),
  });
  const program = new Command("ahp")
    .description("Talk to an Agent Host Protocol host.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print.verbatim("stdout", text),
      writeErr: (text) => print.verbatim("stderr", text),
      outputError: () => {},
    });

  hostCommand(program, "run")
    .summary("send a prompt, and stream the reply")
    .description("Send a prompt, and stream the reply. With no URL, a built-in test host answers.")
    .argument("[prompt...]", "the prompt; read from standard input if left out, or -")
    .option("-y, --yes", "approve every tool without asking")
    .addOption(new Option("--session <uri>", "continue this session").conflicts(["provider", "cwd", "config"]))
    .option("--provider <id>", "the agent (default: the host's first)")
    .option("--model <id>", "the model (default: the agent's choice)")
    .option("--cwd <folder>", "the folder to work in (default: this one, if the host is on this machine)")
    .option(
      "--config <key=value>",
      "a setting of the agent's, as JSON or text; repeatable",
      (text, all?: Setting[]) => [...(all ?? []), parseSetting(text)],
    )
    .option("--json", "print one JSON event a line")
    .action((words, options) => run(context, words, withEnv(options)));

  await program.parseAsync(argv, { from: "user" });
}
