import { type ConnectOptions, connect, type HostConnection, type Problem, type ProblemCode } from "@ahp/client";
import type { Context } from "../context.js";
import { causeOf, failureOf } from "../problems.js";
import { Recorder } from "../transcript/recorder.js";
import { VERSION } from "../version.js";
import type { Address } from "./address.js";
import { type RouteOptions, routeTo } from "./route.js";
import { tapped } from "./tap.js";

export interface HostOptions extends RouteOptions {
  protocolVersion?: string[];
  /** In seconds. */
  timeout?: number;
  record?: string;
  strict?: boolean;
  stats?: boolean;
  json?: boolean;
  /** Keeps trying to reconnect, for a command that someone is watching. */
  outlastsOutages?: boolean;
}

const RECONNECT = { initialMs: 250, maxMs: 5_000 };
/** About 13 s of waiting in all: enough for a host to restart, and an end if it doesn't. */
const MAX_ATTEMPTS = 6;

/** Connects, does the work and closes. Losing the host for good stops the command. */
export async function withHost(
  context: Context,
  options: HostOptions,
  work: (host: HostConnection, address: Address) => Promise<void>,
): Promise<void> {
  const { io, print, secrets, signal } = context;
  const { address, transport, hasProxy } = await routeTo(context, options);
  // These are slow to load, and most commands need neither.
  const stats = options.stats ? (await import("./stats.js")).collectStats() : undefined;
  const serializer = options.strict ? new (await import("@ahp/serializer-ajv")).AjvSerializer() : undefined;
  const recorder = options.record === undefined ? undefined : new Recorder(context, options.record);
  const requestTimeoutMs = options.timeout && options.timeout * 1000;
  const host = connect({
    transport: tapped(transport, secrets, recorder),
    auth: () => io.env.AHP_AUTH_TOKEN?.trim(),
    clientInfo: { name: "ahp", version: VERSION },
    clock: io.clock,
    meterProvider: stats?.meterProvider,
    onProblem: problemHandler(context, options),
    protocolVersions: options.protocolVersion,
    reconnect: options.outlastsOutages ? RECONNECT : { ...RECONNECT, maxAttempts: MAX_ATTEMPTS },
    requestTimeoutMs,
    serializer,
  });
  try {
    const ready = await host.ready({ signal });
    if (!ready.ok) throw connectionFailure(ready.problem, `Can't connect to ${address.label}.`, hasProxy);
    reportOutages(context, host, address);
    await work(host, address);
  } finally {
    await host.close();
    recorder?.close();
    for (const line of (await stats?.report()) ?? []) print.progress(line);
  }
}

function problemHandler({ print, stop }: Context, { strict }: HostOptions): ConnectOptions["onProblem"] {
  return (problem) => {
    if (strict && problem.code === "ProtocolViolation") stop(failureOf(problem));
    else print.warning(causeOf(problem));
  };
}

function connectionFailure(problem: Problem, cause: string, hasProxy = false) {
  const forProxy = hasProxy ? ", and the proxy's user and password in its URL" : "";
  const remedies: Partial<Record<ProblemCode, string>> = {
    PolicyRejected: `Give the host's token with --token or AHP_TOKEN${forProxy}.`,
    ProviderOutdated: "Update the older one, or offer another version with --protocol-version.",
  };
  const remedy = remedies[problem.code];
  return failureOf(problem, { cause, remedy });
}

function reportOutages({ print, stop }: Context, host: HostConnection, { label }: Address): void {
  let previous = host.state.getSnapshot().status;
  host.state.subscribe(() => {
    const state = host.state.getSnapshot();
    if (state.status === previous) return;
    previous = state.status;
    if (state.status === "reconnecting") print.progress(`Lost the connection to ${label}. Reconnecting…`);
    else if (state.status === "connected") print.progress("Reconnected.");
    else if (state.status === "failed") stop(connectionFailure(state.problem, `Gave up reconnecting to ${label}.`));
  });
}
