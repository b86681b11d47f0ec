import type { RequestError } from "@agentclientprotocol/sdk";
import { type Problem, type ProblemCode, problem } from "@ahp/abstractions";
import { knownByCommand } from "./known-agents.js";
import type { Setup } from "./options.js";
import type { Ending } from "./process/guard.js";

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** This SDK's client shows the first line of a turn's error, up to 500 characters. The remedy must be within them. */
const SHOWN_LENGTH = 490;
const LAST_OUTPUT = " Its last output was: ";

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const sentence = (text: string): string => (/[.!?…]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);
const seconds = (ms: number): string => `${ms / 1000} s`;
const choosing = (choices: readonly string[]): string => `Choose from: ${clip(choices.join(", "), 300)}.`;

/** A remedy names both forms of an option, since its reader may have started the host either way. */
const raise = (option: keyof Setup, flag: string): string => `raise ${option} (${flag} of \`ahp host\`).`;

/** A resumable problem whose cause is cut to leave room for the remedy. Any room left is for the end of `output`. */
function explained(code: ProblemCode, cause: string, remedy: string, output = ""): Problem {
  const room = Math.max(100, SHOWN_LENGTH - remedy.length);
  const shown = sentence(clip(oneLine(cause), room));
  const outputRoom = room - shown.length - LAST_OUTPUT.length;
  const line = oneLine(output);
  const tail = line.length > outputRoom ? `…${line.slice(-outputRoom)}` : line;
  const quote = line && outputRoom > 0 ? `${LAST_OUTPUT}"${tail}".` : "";
  return problem(code, shown + quote, { remedy, resumable: true });
}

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
  return explained("ProviderMisconfigured", detail, remedy);
}

export function ended(setup: Setup, ending: Ending, output: string, hadStarted: boolean): Problem {
  if (ending.errorCode) return notStarted(setup, ending.errorCode);
  const how = ending.signal ? `was killed by ${ending.signal}` : `exited with code ${ending.code}`;
  const cause = `${setup.displayName} ${how}${hadStarted ? "" : " before it was ready"}.`;
  const remedy = hadStarted ? "Resume the turn or send another message, and it is started again." : tryByHand(setup);
  return explained("ProviderUnavailable", cause, remedy, output);
}

export const unanswered = (setup: Setup, method: string, output: string): Problem =>
  explained(
    "Timeout",
    `${setup.displayName} did not answer ${method} within ${seconds(setup.startTimeoutMs)}.`,
    `${tryByHand(setup)} If it is only slow, ${raise("startTimeoutMs", "--start-timeout")}`,
    output,
  );

/** For the host's operator, if a turn's error had no room for all of the output. */
export const restOfOutput = ({ displayName }: Setup, { code, detail }: Problem, output: string): Problem | undefined =>
  detail.includes(oneLine(output)) ? undefined : problem(code, `The last output of ${displayName} was:\n${output}`);

export function silent(setup: Setup, isToolRunning: boolean): Problem {
  const [option, flag] = isToolRunning
    ? (["toolTimeoutMs", "--tool-timeout"] as const)
    : (["silenceTimeoutMs", "--silence-timeout"] as const);
  const cause = `${setup.displayName} sent nothing for ${seconds(setup[option])}, and was stopped.`;
  return explained("Timeout", cause, `Resume the turn. If it needs longer, ${raise(option, flag)}`);
}

export const ignoredCancel = ({ displayName, cancelTimeoutMs }: Setup): Problem =>
  problem("Timeout", `${displayName} went on for ${seconds(cancelTimeoutMs)} after a cancel, and was stopped.`, {
    remedy: `The next turn starts it again. If it needs longer, ${raise("cancelTimeoutMs", "--cancel-timeout")}`,
  });

export const noise = ({ displayName }: Setup, line: string): Problem =>
  problem("ProtocolViolation", `${displayName} printed a line that is not ACP: ${clip(JSON.stringify(line), 200)}.`, {
    remedy: "Check that its arguments make it speak ACP, and have any wrapper script print to standard error.",
  });

export const tooLarge = ({ displayName }: Setup, maxBytes: number): Problem =>
  problem("LimitExceeded", `${displayName} sent a message of more than ${maxBytes} bytes, and was stopped.`, {
    remedy: "Ask for something that reads or prints less.",
  });

export const badAnswer = ({ displayName }: Setup, method: string, fault: string): Problem =>
  explained(
    "ProtocolViolation",
    `${displayName} gave an answer to ${method} that is not valid ACP: ${fault}`,
    "Update the agent.",
  );

export const wrongVersion = ({ displayName }: Setup, version: number): Problem =>
  problem("ProviderOutdated", `${displayName} speaks ACP version ${version}, and this host speaks version 1.`, {
    remedy: "Use a release of the agent that speaks version 1.",
  });

export const signedOut = ({ displayName, command }: Setup, said: string, signIn: string | undefined): Problem =>
  explained(
    "ProviderAuthenticationRequired",
    `${displayName} is not signed in: ${said}`,
    `${signIn ?? `Sign in to \`${command}\``} on the host's machine, and then send the message again.`,
  );

export const refused = ({ displayName }: Setup, method: string, said: string, remedy: string | undefined): Problem =>
  method === "session/prompt"
    ? modelFailed(displayName, said)
    : explained(
        "ProviderMisconfigured",
        `${displayName} refused ${method}: ${said}`,
        remedy ?? "Check the agent's own settings, and those of the session.",
      );

export const modelFailed = (displayName: string, said: string): Problem =>
  problem("TurnFailed", `${displayName} failed: ${sentence(clip(oneLine(said) || "It gave no reason", 2000))}`, {
    resumable: true,
  });

/** An error's message is often just "Internal error", with the reason in its data. */
export function wordsOf({ message, data }: RequestError, hideSecrets: (text: string) => string): string {
  const more = typeof data === "string" ? data : JSON.stringify(data ?? {});
  return clip(hideSecrets(more === "{}" || message.includes(more) ? message : `${message} (${more})`), 2000);
}

export const noSuchModel = ({ displayName }: Setup, model: string, offered: readonly string[]): Problem =>
  problem("ValidationFailed", `${displayName} has no model "${clip(model, 100)}".`, {
    remedy: offered.length > 0 ? choosing(offered) : "Name no model.",
  });

export const noSuchMode = ({ displayName }: Setup, mode: string, offered: readonly string[]): Problem =>
  explained("ValidationFailed", `${displayName} does not offer "${clip(mode, 100)}" for mode.`, choosing(offered));

export const modeNotTaken = ({ displayName }: Setup, mode: string): Problem =>
  explained(
    "ProviderMisconfigured",
    `${displayName} stayed in the mode "${mode}", so the message was not sent.`,
    "Choose that mode, or check the agent's own settings.",
  );

export const tooManyProcesses = ({ displayName, maxProcesses }: Setup): Problem =>
  problem("LimitExceeded", `${displayName} is already working in ${maxProcesses} chats.`, {
    remedy: `Resume this turn once one of them has finished, or ${raise("maxProcesses", "--max-processes")}`,
    resumable: true,
  });

export const stopped = ({ displayName }: Setup): Problem => problem("Cancelled", `${displayName} was stopped.`);
