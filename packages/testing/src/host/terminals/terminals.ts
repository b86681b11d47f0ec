import { type CreateTerminalParams, ROOT_URI, type TerminalInfo } from "@ahp/abstractions";
import type { Environment } from "../environment.js";
import { WORKSPACE_URI } from "../files/file-system.js";
import type { Channels } from "../state/channels.js";
import { type CommandOutcome, runCommand } from "./shell.js";

const PROMPT = "$ ";
const LISTED_CHANGES = ["terminal/titleChanged", "terminal/claimed", "terminal/exited"];

const pathOf = (uri: string) => uri.replace(/^file:\/\//, "");

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
}

/** Terminals, each running the fake shell, and the root channel's list of them. */
export class Terminals {
  readonly #env: Environment;
  readonly #channels: Channels;
  /** What has been typed since the last Enter, by terminal. */
  readonly #lines = new Map<string, string>();

  constructor({ env, channels }: Needs) {
    this.#env = env;
    this.#channels = channels;
    channels.onApplied.add(({ kind }, { type }) => {
      if (kind === "terminal" && LISTED_CHANGES.includes(type)) this.publishList();
    });
  }

  create({ channel, claim, name = "Terminal", cwd = WORKSPACE_URI, cols = 80, rows = 24 }: CreateTerminalParams): void {
    this.#channels.add("terminal", channel, {
      title: name,
      cwd: this.#env.vscode ? pathOf(cwd) : cwd,
      cols,
      rows,
      claim,
      content: [{ type: "unclassified", value: PROMPT }],
      lifecycle: { status: "running" },
      supportsCommandDetection: true,
    });
    this.publishList();
  }

  dispose(uri: string): void {
    if (!this.#channels.state("terminal", uri)) return;
    if (!this.#env.vscode && this.#isRunning(uri)) this.#channels.apply(uri, { type: "terminal/exited" });
    this.#channels.remove(uri);
    this.#lines.delete(uri);
    this.publishList();
  }

  /** Echoes input as a terminal does, and runs each finished line. */
  type(uri: string, data: string): void {
    for (const [piece] of data.matchAll(/\r\n?|[\n\u007f]|[^\r\n\u007f]+/g)) {
      if (!this.#isRunning(uri)) return;
      const line = this.#lines.get(uri) ?? "";
      if (piece === "\u007f") {
        this.#lines.set(uri, [...line].slice(0, -1).join(""));
        if (line !== "") this.#print(uri, "\b \b");
      } else if (/^[\r\n]/.test(piece)) {
        this.#lines.delete(uri);
        this.#print(uri, "\n");
        if (line.trim() === "") this.#print(uri, PROMPT);
        else this.run(uri, line);
      } else {
        this.#lines.set(uri, line + piece);
        this.#print(uri, piece);
      }
    }
  }

  run(uri: string, commandLine: string): CommandOutcome {
    const outcome = runCommand(commandLine, pathOf(this.#channels.state("terminal", uri)?.cwd ?? WORKSPACE_URI));
    const { output, exitCode } = outcome;
    const commandId = this.#env.nextId("command");
    this.#channels.apply(uri, {
      type: "terminal/commandExecuted",
      commandId,
      commandLine,
      timestamp: this.#env.clock.now(),
    });
    if (output !== "") this.#print(uri, output);
    if (outcome.exits) this.#channels.apply(uri, { type: "terminal/exited", exitCode });
    else {
      this.#channels.apply(uri, { type: "terminal/commandFinished", commandId, exitCode, durationMs: 0 });
      this.#print(uri, PROMPT);
    }
    return outcome;
  }

  publishList(): void {
    const terminals = this.#uris().map((resource): TerminalInfo => {
      const { title, claim, lifecycle } = this.#channels.require("terminal", resource);
      return { resource, title, claim, lifecycle };
    });
    this.#channels.apply(ROOT_URI, { type: "root/terminalsChanged", terminals });
  }

  restart(): void {
    for (const uri of this.#uris()) this.dispose(uri);
  }

  #uris(): string[] {
    return this.#channels.all().flatMap(({ kind, uri }) => (kind === "terminal" ? [uri] : []));
  }

  #isRunning(uri: string): boolean {
    return this.#channels.state("terminal", uri)?.lifecycle.status === "running";
  }

  #print(uri: string, text: string): void {
    this.#channels.apply(uri, { type: "terminal/data", data: text.replaceAll("\n", "\r\n") });
  }
}
