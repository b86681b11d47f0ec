import { Argument, Command, Option } from "commander";
import { CHANNEL_KINDS, origin, port, repeatable, seconds, setting, versions } from "./arguments.js";
import { commandFirst, refuseOptionInPrompt } from "./command-line.js";
import type { Context } from "./context.js";
import { usage } from "./failure.js";
import type { HostOptions } from "./host/with-host.js";
import { VERSION } from "./version.js";

const HOST_HELP = `
Environment:
  AHP_URL, AHP_TOKEN, AHP_PROXY  defaults for --url, --token and --proxy
  AHP_AUTH_TOKEN                 the agent's token, such as a GitHub token
  NO_COLOR                       turns colour off`;

const SESSION_HELP = "its URI, or the start of its id";

/** A command that connects to a host. */
const clientCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .optionsGroup("Connection:")
    .option("--url <url>", "the host's ws://, wss:// or ws+unix:// address")
    .addOption(
      new Option("--local [id]", "a host that `ahp hosts` lists, by id or label").conflicts(["url", "token", "proxy"]),
    )
    .option("--token <token>", "the host's connection token")
    .option("--proxy <url>", "reach the host through this HTTP or HTTPS proxy")
    .option("--protocol-version <list>", "offer only these versions, as in 1.0.0,0.9.0", versions)
    .option("--timeout <seconds>", "how long to wait for each of the host's replies (default: 30)", seconds)
    .option("--strict", "check every message against the protocol's schema, and stop at a fault")
    .option("--record <file>", "write a transcript of every message")
    .option("--stats", "print the client's metrics on exit")
    .optionsGroup("Options:")
    .addHelpText("after", HOST_HELP);

/** A command that sends prompts. */
const promptCommand = (program: Command, name: string): Command =>
  clientCommand(program, name)
    .option("-y, --yes", "approve every tool without asking")
    .addOption(new Option("--continue", "continue the latest session in this folder").conflicts(["session", "config"]))
    .option("--provider <id>", "the agent (default: the host's first)")
    .option("--model <id>", "the model (default: the agent's choice)")
    .option("--cwd <folder>", "the folder to work in (default: this one, if the host is on this machine)")
    .option("--config <key=value>", "a setting of the agent's, as JSON or text; repeatable", repeatable(setting));

const runsUntilStopped = (command: Command): boolean =>
  ["watch", "serve", "host"].includes(command.name()) || !!command.opts().follow;

/**
 * Runs a command, and says whether a signal is its usual end. Each command's code is loaded only when it runs, so that
 * none pays for another's libraries.
 */
export async function runProgram(argv: readonly string[], context: Context): Promise<{ endsBySignal: boolean }> {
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
    // With their arguments, the commands and their summaries don't fit in 80 columns.
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print.verbatim("stdout", text),
      writeErr: (text) => print.verbatim("stderr", text),
      outputError: () => {},
    });

  promptCommand(program, "chat")
    .description("Hold a conversation, in a new session or another's.")
    .argument("[session]", `the session to join: ${SESSION_HELP}`)
    .option("--chat <chat>", "start in this one of its chats: its number or URI")
    .action(async (session, options) => (await import("./commands/chat.js")).chat(context, session, withEnv(options)));

  promptCommand(program, "run")
    .summary("Send a prompt, and stream the reply.")
    .description("Send a prompt, and stream the reply. With no --url or --local, a built-in test host answers.")
    .argument("[prompt...]", "the prompt; read from standard input if left out, or -")
    .addOption(
      new Option("--session <session>", `continue a session: ${SESSION_HELP}`).conflicts(["provider", "cwd", "config"]),
    )
    .option("--attach <file>", "send a file too, or - for standard input; repeatable", repeatable(String))
    .option("--json", "print one JSON event a line")
    .action(async (words, options, command: Command) => {
      refuseOptionInPrompt(commandFirst(argv, program).slice(1), command.options);
      await (await import("./commands/run.js")).run(context, words, withEnv(options));
    });

  clientCommand(program, "inbox")
    .summary("List what waits for a person, and answer it.")
    .description("List what waits for a person, and answer it. With no action, it asks about each if on a terminal.")
    .addArgument(new Argument("[action]", "what to do").choices(["list", "show", "approve", "deny", "answer"]))
    .argument("[id]", "the request, for all but list")
    .argument("[answers...]", "for answer: one for each question, in order")
    .option("--session <session>", `only this session's: ${SESSION_HELP}`)
    .option("--option <id>", "for approve: one of the host's options")
    .option("--follow", "stay for later requests, until Ctrl-C")
    .option("--json", "print one JSON request a line")
    .action(async (action, id, answers, options) =>
      (await import("./commands/inbox.js")).inbox(context, { action, id, answers }, withEnv(options)),
    );

  clientCommand(program, "sessions")
    .description("List the host's sessions, latest first.")
    .option("--json", "print one JSON summary a line")
    .action(async (options) => (await import("./commands/sessions.js")).sessions(context, withEnv(options)));

  clientCommand(program, "log")
    .description("Print a session's conversation.")
    .argument("<session>", SESSION_HELP)
    .option("--chat <chat>", "only this one of its chats: its number or URI")
    .option("--json", "print one JSON turn a line")
    .action(async (session, options) => (await import("./commands/log.js")).log(context, session, withEnv(options)));

  clientCommand(program, "diff")
    .description("Print a session's changes as a patch.")
    .argument("<session>", SESSION_HELP)
    .option("--uncommitted", "all that is uncommitted in its folder, whoever changed it")
    .action(async (session, options) => (await import("./commands/diff.js")).diff(context, session, withEnv(options)));

  clientCommand(program, "rm")
    .description("Remove sessions, after asking.")
    .argument("<session...>", SESSION_HELP)
    .option("-y, --yes", "remove them without asking")
    .action(async (sessions, options) => (await import("./commands/rm.js")).rm(context, sessions, withEnv(options)));

  clientCommand(program, "models")
    .description("List the agents' models.")
    .option("--provider <id>", "only this agent's")
    .option("--json", "print one JSON model a line")
    .action(async (options) => (await import("./commands/models.js")).models(context, withEnv(options)));

  program
    .command("host")
    .summary("Serve real agents in this folder.")
    .description("Serve ACP agents in this folder, on loopback, until Ctrl-C. An agent runs with your rights.")
    .usage("[options] [-- command...]")
    .argument("[command...]", "any other ACP agent's command line, after --")
    .option(
      "--agent <name>",
      "gemini, copilot, codex, claude or opencode; repeatable (default: those on the PATH)",
      repeatable(String),
    )
    .option("--provider <id>", "the id of the agent after -- (default: its program's name)")
    .option("--port <port>", "the port (default: this folder's last one, or a free one)", port)
    .option("--token <token>", "the connection token (default: AHP_TOKEN, or one that is made and kept)")
    .option("--allow-origin <origin>", "let web pages from this origin connect; repeatable", repeatable(origin))
    .option("--start-timeout <seconds>", "how long an agent has for each step of its start (default: 60)", seconds)
    .option("--silence-timeout <seconds>", "how long it may be silent in a turn (default: 600)", seconds)
    .option("--tool-timeout <seconds>", "how long it may be silent while a tool runs (default: 3600)", seconds)
    .option("--cancel-timeout <seconds>", "how long it has to stop after a cancel (default: 10)", seconds)
    .option("--idle-timeout <seconds>", "how long its process is kept after a turn (default: 600)", seconds)
    .option("--max-processes <count>", "how many chats each agent may work in at once (default: 16)", Number)
    .action(async (command: string[], options) => {
      if (command.length && argv.at(-command.length - 1) !== "--") {
        throw usage("Name a known agent with --agent, or put -- before an agent's command.");
      }
      await (await import("./commands/host.js")).host(context, command, withEnv(options));
    });

  program
    .command("hosts")
    .description("List the hosts that run on this machine.")
    .option("--json", "print one JSON host a line")
    .action(async (options) => (await import("./commands/hosts.js")).hosts(context, options));

  clientCommand(program, "watch")
    .summary("Print a channel's state and its changes.")
    .description("Print a channel's state and then each change, until Ctrl-C.")
    .addArgument(new Argument("<kind>", "the kind of channel").choices(CHANNEL_KINDS))
    .argument("[uri]", "the channel; optional for root and automation")
    .option("--json", "print one JSON event a line")
    .action(async (kind, uri, options) =>
      (await import("./commands/watch.js")).watch(context, kind, uri, withEnv(options)),
    );

  clientCommand(program, "call")
    .description("Send one request, and print its result.")
    .argument("<method>", "the method, such as listSessions")
    .argument("[json]", "the params, as a JSON object; - reads them from standard input")
    .option("--json", "print the result, or the problem, on one line")
    .action(async (method, json, options) =>
      (await import("./commands/call.js")).call(context, method, json, withEnv(options)),
    );

  program
    .command("serve")
    .summary("Run the deterministic test host.")
    .description("Run the deterministic test host on loopback, until Ctrl-C.")
    .option("--port <port>", "the port (default: a free one)", port)
    .option("--token <token>", "require this connection token (default: AHP_TOKEN)")
    .option("--allow-origin <origin>", "let web pages from this origin connect; repeatable", repeatable(origin))
    .addOption(new Option("--habits <habits>", "whose behaviour to follow").choices(["spec", "vscode"]).default("spec"))
    .option("--record <file>", "write a transcript of every message")
    .action(async (options) => (await import("./commands/serve.js")).serve(context, withEnv(options)));

  program
    .command("validate")
    .summary("Check a transcript.")
    .description("Check a transcript against the protocol's schema.")
    .argument("<file>", "a transcript, as --record writes; - reads standard input")
    .option("--strict", "also report fields, actions and methods that the protocol doesn't define")
    .option("--json", "print one JSON fault a line")
    .action(async (file, options) => (await import("./commands/validate.js")).validate(context, file, options));

  let endsBySignal = false;
  program.hook("preAction", (_, command) => {
    endsBySignal = runsUntilStopped(command);
  });
  await program.parseAsync(commandFirst(argv, program), { from: "user" });
  return { endsBySignal };
}
