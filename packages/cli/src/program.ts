import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { call } from "./commands/call.js";
import { run } from "./commands/run.js";
import { parseOrigin, serve } from "./commands/serve.js";
import { sessions } from "./commands/sessions.js";
import { validate } from "./commands/validate.js";
import { CHANNEL_KINDS, watch } from "./commands/watch.js";
import type { Context } from "./context.js";
import type { HostOptions } from "./host/with-host.js";
import { parseSetting } from "./run/config.js";
import { VERSION } from "./version.js";

const HOST_HELP = `
Environment:
  AHP_URL, AHP_TOKEN  defaults for --url and --token
  AHP_PROXY           default for --proxy
  AHP_AUTH_TOKEN      the agent's bearer token, such as a GitHub token
  NO_COLOR            turns colour off`;

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number of seconds above 0.");
  return Number(text);
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("It must be from 0 to 65535.");
  return Number(text);
}

function versions(text: string, earlier: string[] = []): string[] {
  const listed = text.split(",").map((version) => version.trim());
  if (listed.every((version) => /^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(version))) return [...earlier, ...listed];
  throw new InvalidArgumentError("It must be versions such as 1.0.0,0.9.0.");
}

const repeatable =
  <T>(parse: (text: string) => T) =>
  (text: string, earlier: T[] = []): T[] => [...earlier, parse(text)];

/** Lets a command's options also come before its name, as in `ahp --url URL sessions`. */
function commandFirst(argv: readonly string[], { commands }: Command): readonly string[] {
  const valued = commands.flatMap(({ options }) => options.flatMap(({ required, long }) => (required ? [long] : [])));
  const at = argv.findIndex((word, index) => !word.startsWith("-") && !(index && valued.includes(argv[index - 1])));
  const name = argv[at];
  return name && commands.some((command) => command.name() === name) ? [name, ...argv.toSpliced(at, 1)] : argv;
}

const hostCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .optionsGroup("Connection:")
    .option("--url <url>", "the host's ws://, wss:// or ws+unix:// address")
    .option("--token <token>", "the host's connection token")
    .option("--proxy <url>", "reach the host through this http:// or https:// proxy")
    .option("--protocol-version <versions>", "offer only these, favourite first, with commas between", versions)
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
    url: options.url ?? (io.env.AHP_URL?.trim() || undefined),
    token: options.token ?? (io.env.AHP_TOKEN?.trim() || undefined),
  });
  const program = new Command("ahp")
    .description("Talk to an Agent Host Protocol host.")
    .version(VERSION, "-V, --version", "print the version")
    .helpCommand("help [command]", "Show a command's help.")
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print.verbatim("stdout", text),
      writeErr: (text) => print.verbatim("stderr", text),
      outputError: () => {},
    });

  hostCommand(program, "run")
    .summary("Send a prompt, and stream the reply.")
    .description("Send a prompt, and stream the reply. With no URL, a built-in test host answers.")
    .argument("[prompt...]", "the prompt; read from standard input if left out, or -")
    .option("-y, --yes", "approve every tool without asking")
    .addOption(new Option("--session <uri>", "continue this session").conflicts(["provider", "cwd", "config"]))
    .option("--provider <id>", "the agent (default: the host's first)")
    .option("--model <id>", "the model (default: the agent's choice)")
    .option("--cwd <folder>", "the folder to work in (default: this one, if the host is on this machine)")
    .option("--config <key=value>", "a setting of the agent's, as JSON or text; repeatable", repeatable(parseSetting))
    .option("--json", "print one JSON event a line")
    .action((words, options) => run(context, words, withEnv(options)));

  hostCommand(program, "sessions")
    .description("List the host's sessions, latest first.")
    .option("--json", "print one JSON summary a line")
    .action((options) => sessions(context, withEnv(options)));

  hostCommand(program, "watch")
    .description("Print a channel's state and then each change, until Ctrl-C.")
    .addArgument(new Argument("<kind>", "the kind of channel").choices(Object.keys(CHANNEL_KINDS)))
    .argument("[uri]", "the channel; optional for root and automation")
    .option("--json", "print one JSON event a line")
    .action((kind, uri, options) => watch(context, kind, uri, withEnv(options)));

  hostCommand(program, "call")
    .description("Send one request, and print its result.")
    .argument("<method>", "the method, such as listSessions")
    .argument("[json]", "the params, as a JSON object; - reads them from standard input")
    .option("--json", "print the result, or the problem, on one line")
    .action((method, json, options) => call(context, method, json, withEnv(options)));

  program
    .command("serve")
    .description("Run the deterministic test host on loopback, until Ctrl-C.")
    .option("--port <port>", "the port (default: a free one)", port)
    .option("--token <token>", "require this connection token (default: AHP_TOKEN)")
    .option("--allow-origin <origin>", "let web pages from this origin connect; repeatable", repeatable(parseOrigin))
    .addOption(new Option("--habits <habits>", "whose behaviour to follow").choices(["spec", "vscode"]).default("spec"))
    .option("--record <file>", "write a transcript of every message")
    .action((options) => serve(context, withEnv(options)));

  program
    .command("validate")
    .description("Check a transcript against the protocol's schema.")
    .argument("<file>", "a transcript, as --record writes; - reads standard input")
    .option("--strict", "also report fields, actions and methods that the protocol doesn't define")
    .option("--json", "print one JSON fault a line")
    .action((file, options) => validate(context, file, options));

  await program.parseAsync(commandFirst(argv, program), { from: "user" });
}
