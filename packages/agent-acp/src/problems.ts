import type { RequestError } from "@agentclientprotocol/sdk";
import { type Problem, problem } from "@ahp/abstractions";
import { knownByCommand } from "./known-agents.js";
import type { Setup } from "./options.js";
import type { Ending } from "./process/guard.js";

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

const sentence = (text: string): string => (/[.!?…]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);
const seconds = (ms: number): string => `${ms / 1000} s`;
const quoting = (output: string): string => (output ? ` Its last output was: ${JSON.stringify(output)}.` : "");

// The arguments are left out, since they may hold a key and every client sees these problems.
const tryByHand = ({ command }: Setup): string =>
  `Run \`${command}\` in a terminal to check that it works and is signed in, and that its arguments make it speak ACP.`;

function notStarted({ displayName, command }: Setup, errorCode: string): Problem {
  const install = knownByCommand(command)?.install;
  const [cause, remedy] =
    errorCode !== "ENOENT"
      ? [`can't be run (${errorCode})`, "Check that it is an executable file."]
      : /\s/.test(command)
        ? ["was not found", "Give the program alone as the command, and its arguments apart from it."]
        : ["was not found", `Install it${install ? ` with \`${install}\`` : ""}, or give its full path.`];
  const detail = `${displayName} did not start: the command \`${command}\` ${cause}.`;
  return problem("ProviderMisconfigured", detail, { remedy, resumable: true });
}

export function ended(setup: Setup, ending: Ending, output: string, hadStarted: boolean): Problem {
  if (ending.errorCode) return notStarted(setup, ending.errorCode);
  const how = ending.signal ? `was killed by ${ending.signal}` : `exited with code ${ending.code}`;
  const detail = `${setup.displayName} ${how}${hadStarted ? "" : " before it was ready"}.${quoting(output)}`;
  const remedy = hadStarted ? "Resume the turn or send another message, and it is started again." : tryByHand(setup);
  return problem("ProviderUnavailable", detail, { remedy, resumable: true });
}

export const unanswered = (setup: Setup, method: string, output: string): Problem =>
  problem(
    "Timeout",
    `${setup.displayName} did not answer ${method} within ${seconds(setup.startTimeoutMs)}.${quoting(output)}`,
    { remedy: `${tryByHand(setup)} If it is only slow, raise startTimeoutMs.`, resumable: true },
  );

export const silent = ({ displayName, silenceTimeoutMs }: Setup): Problem =>
  problem("Timeout", `${displayName} sent nothing for ${seconds(silenceTimeoutMs)}, and was stopped.`, {
    remedy: "Resume the turn. If it needs longer, raise silenceTimeoutMs.",
    resumable: true,
  });

export const ignoredCancel = ({ displayName, cancelTimeoutMs }: Setup): Problem =>
  problem("Timeout", `${displayName} went on for ${seconds(cancelTimeoutMs)} after a cancel, and was stopped.`, {
    remedy: "The next turn starts it again. If it needs longer, raise cancelTimeoutMs.",
  });

export const noise = ({ displayName }: Setup, line: string): Problem =>
  problem("ProtocolViolation", `${displayName} printed a line that is not ACP: ${JSON.stringify(clip(line, 200))}.`, {
    remedy: "Check that its arguments make it speak ACP, and have any wrapper script print to standard error.",
  });

export const tooLarge = ({ displayName }: Setup, maxBytes: number): Problem =>
  problem("LimitExceeded", `${displayName} sent a message of more than ${maxBytes} bytes, and was stopped.`, {
    remedy: "Ask for something that reads or prints less.",
  });

export const badAnswer = ({ displayName }: Setup, method: string, fault: string): Problem =>
  problem("ProtocolViolation", `${displayName} gave an answer to ${method} that is not valid ACP: ${sentence(fault)}`, {
    remedy: "Update the agent.",
  });

export const wrongVersion = ({ displayName }: Setup, version: number): Problem =>
  problem("ProviderOutdated", `${displayName} speaks ACP version ${version}, and this host speaks version 1.`, {
    remedy: "Use a release of the agent that speaks version 1.",
  });

export const signedOut = ({ displayName, command }: Setup, said: string, signIn: string | undefined): Problem =>
  problem("ProviderAuthenticationRequired", `${displayName} is not signed in: ${sentence(said)}`, {
    remedy: `${signIn ?? `Sign in to \`${command}\``} on the host's machine, and then send the message again.`,
    resumable: true,
  });

export const refused = ({ displayName }: Setup, method: string, said: string): Problem =>
  method === "session/prompt"
    ? modelFailed(displayName, said)
    : problem("ProviderMisconfigured", `${displayName} refused ${method}: ${sentence(said)}`, {
        remedy: "Check the agent's own settings, and those of the session.",
        resumable: true,
      });

export const modelFailed = (displayName: string, said: string): Problem =>
  problem("TurnFailed", `${displayName} failed: ${sentence(clip(said.trim() || "It gave no reason", 2000))}`, {
    resumable: true,
  });

/** An error's message is often just "Internal error", with the reason in its data. */
export function wordsOf({ message, data }: RequestError, hideSecrets: (text: string) => string): string {
  const more = typeof data === "string" ? data : JSON.stringify(data ?? {});
  return clip(hideSecrets(more === "{}" || message.includes(more) ? message : `${message} (${more})`), 2000);
}

export const noSuchModel = ({ displayName }: Setup, model: string, offered: readonly string[]): Problem =>
  problem("ValidationFailed", `${displayName} has no model "${clip(model, 100)}".`, {
    remedy: offered.length > 0 ? `Choose from: ${clip(offered.join(", "), 1000)}.` : "Name no model.",
  });

export const tooManyProcesses = ({ displayName, maxProcesses }: Setup): Problem =>
  problem("LimitExceeded", `${displayName} is already working in ${maxProcesses} chats.`, {
    remedy: "Resume this turn once one of them has finished, or raise maxProcesses.",
    resumable: true,
  });

export const stopped = ({ displayName }: Setup): Problem => problem("Cancelled", `${displayName} was stopped.`);
