import type { AgentInfo, Clock, Serializer, SessionConfigSchema } from "@ahp/abstractions";
import type { NextSteps, ScriptContext } from "../agent/steps.js";

export const HABITS = ["spec", "vscode", "vscode-1.141", "vscode-next"] as const;

export const PROVIDER_STATUSES = [
  "available",
  "unavailable",
  "authenticationRequired",
  "misconfigured",
  "outdated",
] as const;

/** How a provider presents itself to clients. */
export type ProviderStatus = (typeof PROVIDER_STATUSES)[number];

/** An agent to advertise. Whatever is left out gets a working default. */
export interface TestAgent extends Partial<AgentInfo> {
  provider: string;
  status?: ProviderStatus;
}

export interface TestHostOptions {
  /** Default: the system clock. */
  clock?: Clock;
  /**
   * Follow the specification (the default), or depart from it as VS Code's agent host does: `vscode` plays 1.139,
   * `vscode-1.141` the release that speaks only 0.10.0, and `vscode-next` a later one that speaks 1.1.0.
   */
  habits?: "spec" | "vscode" | "vscode-1.141" | "vscode-next";
  /**
   * With VS Code's habits, also copies two ways in which it leaves a client behind without a word. Of two sockets with
   * one client id, the one whose handshake arrived last gets the actions, even if it opened first. After a restart, no
   * `root/sessionRemoved` is sent until some client has called `listSessions`. Default: false.
   */
  silentLosses?: boolean;
  /** Versions to accept. The host has the features of the highest. Default: those that go with its habits. */
  protocolVersions?: readonly string[];
  /**
   * Encodes and decodes every frame. Default: JSON. A frame that it refuses gets an error reply, and a message that it
   * can't encode cuts the connection.
   */
  serializer?: Serializer;
  /** Actions kept for replay, across all channels. Default: 1,000. */
  replayBufferSize?: number;
  /** The most sessions in one page of `listSessions`. Default: 50. */
  pageSize?: number;
  /** How long a disconnected client keeps its tools. Default: 30,000. */
  clientGraceMs?: number;
  /** Default: one agent, with provider `test` and model `test-model`. */
  agents?: readonly TestAgent[];
  /** The status of each agent that names none. Default: `available`. */
  providerStatus?: ProviderStatus;
  /** Judges the tokens given to `authenticate`. Default: any token will do. */
  acceptToken?: (token: string, resource: string) => boolean;
  /** Decides what the agent does in each turn: a `Script`, or an async one, for which the turn stays open. */
  script?: (prompt: string, context: ScriptContext) => NextSteps;
  /** Gives every session changesets from the start. By default a session gets them with the agent's first edit. */
  changesets?: boolean;
  /** The settings that a session takes, which `resolveSessionConfig` describes. Default: none, and any value is kept. */
  sessionConfig?: SessionConfigSchema;
  /** Clock time before each chunk of text. Default: 0, so a turn needs no time to finish. */
  chunkDelayMs?: number;
}
