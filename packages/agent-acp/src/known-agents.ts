import { basename } from "node:path";
import { z } from "zod";

/** An agent that this package is tested with. It can be given to `acpAgent` as it is. */
export interface KnownAgent {
  readonly provider: string;
  readonly displayName: string;
  readonly command: string;
  readonly args: readonly string[];
  /** The shell command that installs it. This package never runs it. */
  readonly install: string;
}

/** Where an agent needs something that ACP does not describe. */
export interface Quirks {
  /** How to sign in, as the start of a sentence. */
  readonly signIn?: string;
  /** The remedy for a request that it refuses in these words. */
  readonly refusal?: { readonly words: RegExp; readonly remedy: string };
  /** Its `usage` counts all that the process has spent, not the turn. */
  readonly usageIsRunningTotal?: boolean;
  /** Matches the `_meta` of a session update that gives away a failure which the prompt's answer hides. */
  readonly failureSign?: z.ZodType;
  /** It reports a failure as a reply that matches this. That is believed only if the model has produced nothing. */
  readonly failureWording?: RegExp;
  /** A reply that matches this is a failure whatever the model has produced. */
  readonly sureFailureWording?: RegExp;
  /** It sends notices as pieces of the reply, even within a sentence. A piece that matches this is one. */
  readonly noticeWording?: RegExp;
  /** The same for words that a model might use too, which count only between sentences. */
  readonly likelyNoticeWording?: RegExp;
  /** It changes its own mode without a proper update, so the chosen mode is sent before every prompt. */
  readonly hidesModeChanges?: boolean;
  /** A call that needs no permission stays `pending` while it runs. */
  readonly runsWhilePending?: boolean;
  /** It loses a prompt's pictures if the prompt also holds a resource or a link to one. */
  readonly resourcesDropImages?: boolean;
  /** Takes the next piece of a command's output from the `_meta` of a tool call. */
  readonly outputDelta?: z.ZodType<string>;
}

const TABLE: readonly { agent: KnownAgent; callsItself: RegExp; quirks: Quirks }[] = [
  {
    agent: {
      provider: "gemini",
      displayName: "Gemini CLI",
      command: "gemini",
      args: ["--acp"],
      install: "npm install -g @google/gemini-cli",
    },
    callsItself: /^gemini-cli$/,
    quirks: {
      signIn: "Run `gemini` and sign in, or set GEMINI_API_KEY",
      refusal: {
        words: /untrusted folder/,
        remedy: "Run `gemini` in the session's folder and trust it, or choose a mode that asks.",
      },
      resourcesDropImages: true,
      noticeWording: /^\[MODE_UPDATE\] \w+$/,
      hidesModeChanges: true,
    },
  },
  {
    agent: {
      provider: "copilot",
      displayName: "Copilot CLI",
      command: "copilot",
      args: ["--acp"],
      install: "npm install -g @github/copilot",
    },
    callsItself: /^copilot$/i,
    quirks: {
      signIn: "Run `copilot login`",
      usageIsRunningTotal: true,
      failureWording: /^Error: /,
      sureFailureWording: /^Error: Failed to get response from the AI model/,
      noticeWording: /^Info: .* Retrying\.\.\.$/,
      likelyNoticeWording: /^(Info|Warning): \S.*$/,
      runsWhilePending: true,
    },
  },
  {
    agent: {
      provider: "codex",
      displayName: "Codex",
      command: "codex-acp",
      args: [],
      install: "npm install -g @agentclientprotocol/codex-acp",
    },
    callsItself: /codex-acp$/,
    quirks: {
      signIn: "Run `codex login`",
      failureSign: z.object({ codex: z.object({ threadStatus: z.object({ type: z.literal("systemError") }) }) }),
      outputDelta: z
        .object({ terminal_output_delta: z.object({ data: z.string() }) })
        .transform((meta) => meta.terminal_output_delta.data),
    },
  },
  {
    agent: {
      provider: "claude",
      displayName: "Claude",
      command: "claude-agent-acp",
      args: [],
      install: "npm install -g @agentclientprotocol/claude-agent-acp",
    },
    callsItself: /claude-agent-acp$/,
    quirks: { signIn: "Run `claude` and sign in, or set ANTHROPIC_API_KEY", runsWhilePending: true },
  },
  {
    agent: {
      provider: "opencode",
      displayName: "opencode",
      command: "opencode",
      args: ["acp"],
      install: "npm install -g opencode-ai",
    },
    callsItself: /^opencode$/i,
    quirks: { signIn: "Run `opencode auth login`" },
  },
];

/**
 * Gemini CLI, Copilot CLI, Codex, Claude and opencode, whether or not they are installed.
 *
 * @example
 * const agents = knownAgents.filter(({ provider }) => provider === "claude").map((known) => acpAgent(known));
 */
export const knownAgents: readonly KnownAgent[] = TABLE.map(({ agent }) => agent);

export const knownByCommand = (command: string): KnownAgent | undefined =>
  knownAgents.find((agent) => agent.command === basename(command));

/** Goes by the name in the agent's handshake, which stays the same behind `npx` or a wrapper script. */
export const quirksOf = (name: string | undefined): Quirks =>
  TABLE.find(({ callsItself }) => callsItself.test(name ?? ""))?.quirks ?? {};
