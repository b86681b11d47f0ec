import {
  AhpError,
  createSession,
  type HostConnection,
  openSession,
  providerStatus,
  type SessionHandle,
  unwrap,
  waitFor,
} from "@ahp/client";
import type { Setting } from "../arguments.js";
import type { Context } from "../context.js";
import type { Address } from "../host/address.js";
import { latestSessionIn, sessionNamed } from "./catalogue.js";
import { sessionConfig } from "./config.js";
import { workingFolder } from "./folder.js";

export interface SessionOptions {
  session?: string;
  continue?: boolean;
  provider?: string;
  cwd?: string;
  config?: Setting[];
}

const MODEL_WAIT_MS = 5_000;

export async function openNamed(context: Context, host: HostConnection, name: string): Promise<SessionHandle> {
  return unwrap(await openSession(host, await sessionNamed(context, host, name), { signal: context.signal }));
}

/** The session that the options name, or a new one. */
export async function sessionFor(
  context: Context,
  host: HostConnection,
  address: Address,
  options: SessionOptions,
): Promise<SessionHandle> {
  const { signal } = context;
  if (options.session !== undefined) return openNamed(context, host, options.session);
  const workingDirectory = await workingFolder(context, host, address, options.cwd);
  if (options.continue) {
    return openNamed(context, host, await latestSessionIn(context, host, workingDirectory, options.provider));
  }
  const found = await providerStatus(host, options.provider, { signal });
  if (found.status !== "available" && !found.agent) throw new AhpError(found.problem);
  const provider = found.agent?.provider;
  const config = await sessionConfig(context, host, { provider, workingDirectory }, options.config ?? []);
  const workingDirectories = workingDirectory === undefined ? undefined : [workingDirectory];
  return unwrap(await createSession(host, { provider, workingDirectories, config, signal }));
}

/** An agent learns its models a moment after it gets a token. A host may accept a model that it never lists. */
export async function awaitModel(
  { io, print, signal }: Context,
  host: HostConnection,
  session: SessionHandle,
  model: string,
): Promise<void> {
  const provider = session.getSnapshot().state?.provider;
  const agent = () => host.root.getSnapshot().state?.agents.find((candidate) => candidate.provider === provider);
  const models = () => agent()?.models.map(({ id }) => id) ?? [];
  if (
    !models().includes(model) &&
    agent()?.protectedResources?.some(({ resource }) => host.isAuthenticated(resource))
  ) {
    await waitFor(host.root, () => models().includes(model), { signal, timeoutMs: MODEL_WAIT_MS, clock: io.clock });
  }
  if (!signal.aborted && models().length && !models().includes(model)) {
    print.warning(`The agent lists no model ${model}. It lists ${models().join(", ")}.`);
  }
}
