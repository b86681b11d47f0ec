import { stripVTControlCharacters } from "node:util";
import * as acp from "@agentclientprotocol/sdk";
import { AhpError, type Problem } from "@ahp/abstractions";
import { z } from "zod";
import { type Capabilities, handshake } from "./answers.js";
import { type Quirks, quirksOf } from "./known-agents.js";
import { type Setup, startTimeout } from "./options.js";
import * as problems from "./problems.js";
import { type AgentProcess, startProcess } from "./process/agent-process.js";
import { agentEnvironment, secretHider } from "./process/environment.js";
import { wireOf } from "./process/wire.js";

const AUTH_REQUIRED = -32000;
const KEPT_OUTPUT = 8192;
const QUOTED_OUTPUT = 4096;
/** A program that prints this many lines in a row with no message among them is not speaking ACP. */
const MAX_NOISE_LINES = 10_000;

/** Files and terminals are not offered: each agent has its own, and a host has no unsaved buffers to add. */
const CLIENT_CAPABILITIES: acp.ClientCapabilities = {
  session: { notices: {}, configOptions: { boolean: {} } },
  elicitation: { form: {}, url: {} },
};

/** The SDK writes to the console about an update of a kind that it doesn't know, so only these reach it. */
const wantedUpdate = z.object({
  update: z.object({
    sessionUpdate: z.enum([
      "agent_message_chunk",
      "agent_thought_chunk",
      "tool_call",
      "tool_call_update",
      "plan",
      "notice",
      "usage_update",
      "session_info_update",
      "current_mode_update",
      "config_option_update",
    ]),
  }),
});

interface ConnectionListener {
  /** Nothing more is read from the agent until a returned promise settles. */
  update(notification: acp.SessionNotification): Promise<void> | undefined;
  permission(request: acp.RequestPermissionRequest, signal: AbortSignal): Promise<acp.RequestPermissionResponse>;
  question(request: acp.CreateElicitationRequest, signal: AbortSignal): Promise<acp.CreateElicitationResponse>;
  report(problem: Problem): void;
}

/** Whether a request failed because the agent, which is still running, said no. */
export const isRefusal = (error: unknown): error is AhpError =>
  AhpError.is(error) && error.cause instanceof acp.RequestError && error.code === "ProviderMisconfigured";

/** One process of an agent, and the ACP connection to it. Every failure is thrown as an `AhpError`. */
export class Connection {
  capabilities: Capabilities = {};
  quirks: Quirks = {};
  readonly cwd: string;
  readonly report: (problem: Problem) => void;
  readonly hideSecrets: (text: string) => string;
  readonly #setup: Setup;
  readonly #process: AgentProcess;
  readonly #acp: acp.ClientConnection;
  #output = "";
  #isReady = false;

  constructor(setup: Setup, cwd: string, listener: ConnectionListener) {
    const env = agentEnvironment(setup.env, setup.hostToken);
    const record = (text: string) => {
      this.#output = (this.#output + text).slice(-KEPT_OUTPUT);
    };
    this.#setup = setup;
    this.cwd = cwd;
    this.report = listener.report;
    this.hideSecrets = secretHider(env);
    this.#process = startProcess({ command: setup.command, args: setup.args, cwd, env }, record);

    let handling: Promise<void> | undefined;
    let noiseLines = 0;
    let hasReportedNoise = false;
    const wire = wireOf(this.#process, {
      ready: () => handling,
      accept(message) {
        noiseLines = 0;
        const isUpdate = "method" in message && message.method === "session/update";
        return !isUpdate || wantedUpdate.safeParse(message.params).success;
      },
      noise: (line) => {
        const describe = () => problems.noise(setup, this.hideSecrets(line));
        record(`${line}\n`);
        if (!hasReportedNoise) listener.report(describe());
        hasReportedNoise = true;
        if (++noiseLines > MAX_NOISE_LINES) throw new AhpError(describe());
      },
    });
    this.#acp = acp
      .client()
      .onNotification("session/update", ({ params }) => {
        handling = listener.update(params);
      })
      .onRequest("session/request_permission", ({ params, signal }) => listener.permission(params, signal))
      .onRequest("elicitation/create", ({ params, signal }) => listener.question(params, signal))
      .connect(wire);
    void this.#acp.closed.then(this.#process.stop);
  }

  get isOpen(): boolean {
    return !this.#acp.signal.aborted && !this.#process.ending;
  }

  async initialize(): Promise<void> {
    const offered = { protocolVersion: 1, clientCapabilities: CLIENT_CAPABILITIES };
    const { protocolVersion, agentCapabilities = {}, agentInfo } = await this.ask("initialize", offered, handshake);
    if (protocolVersion !== 1) throw new AhpError(problems.wrongVersion(this.#setup, protocolVersion));
    this.capabilities = agentCapabilities;
    this.quirks = quirksOf(agentInfo?.name);
    this.#isReady = true;
  }

  /** A request that should be answered soon. If it is not, the process is stopped. */
  async ask<T>(method: string, params: object, answer: z.ZodType<T>): Promise<T> {
    const giveUp = () => void this.stop(this.#withOutput((output) => problems.unanswered(this.#setup, method, output)));
    const cancelTimer = startTimeout(this.#setup.clock, this.#setup.startTimeoutMs, giveUp);
    return this.request(method, params, answer).finally(cancelTimer);
  }

  async request<T>(method: string, params: object, answer: z.ZodType<T>): Promise<T> {
    const result = await this.#acp.agent.request(method, params).catch(async (cause: unknown) => {
      throw AhpError.is(cause) ? cause : new AhpError(await this.#explain(method, cause), { cause });
    });
    const parsed = answer.safeParse(result);
    if (parsed.success) return parsed.data;
    const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
    throw new AhpError(problems.badAnswer(this.#setup, method, faults.join("; ")));
  }

  cancel(sessionId: string): void {
    // If this can't be sent, the prompt fails for the same reason.
    this.#acp.agent.notify("session/cancel", { sessionId }).catch(() => {});
  }

  /** Fails open requests with `reason` at once, and resolves when the process is gone. */
  async stop(reason = problems.stopped(this.#setup)): Promise<void> {
    this.#acp.close(new AhpError(reason));
    await this.#process.ended;
  }

  async #explain(method: string, cause: unknown): Promise<Problem> {
    const setup = this.#setup;
    if (cause instanceof acp.MessageTooLargeError) return problems.tooLarge(setup, cause.maxMessageBytes);
    if (!(cause instanceof acp.RequestError) || this.#process.ending?.signal) {
      const ending = await this.#process.ended;
      return this.#withOutput((output) => problems.ended(setup, ending, output, this.#isReady));
    }
    const said = problems.wordsOf(cause, this.hideSecrets);
    if (cause.code === AUTH_REQUIRED) return problems.signedOut(setup, said, this.quirks.signIn);
    const { refusal } = this.quirks;
    return problems.refused(setup, method, said, refusal?.words.test(said) ? refusal.remedy : undefined);
  }

  #withOutput(describe: (output: string) => Problem): Problem {
    const output = this.hideSecrets(stripVTControlCharacters(this.#output)).trim().slice(-QUOTED_OUTPUT);
    const problem = describe(output);
    const rest = problems.restOfOutput(this.#setup, problem, output);
    if (rest) this.report(rest);
    return problem;
  }
}
