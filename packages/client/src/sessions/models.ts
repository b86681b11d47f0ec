import { fail, ok, problem, type Result, type SessionModelInfo } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { ownWait } from "../inputs/own-wait.js";
import { contextOf } from "../support/context.js";
import { ownTimeoutMs } from "../support/limits.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { agentOf, providerStatus } from "./provider.js";
import { waitFor } from "./wait-for.js";

export interface ListModelsOptions extends WaitOptions {
  /** Default: the host's first agent. */
  provider?: string;
}

/**
 * An agent's models. A host may list them a moment after it has a token, so this waits for a list that is still empty.
 * Fails at once if the agent is missing, or has no models and lacks a token; and with `Timeout` if none come.
 *
 * @example
 * const [model] = unwrap(await listModels(host));
 * chat.send("Hello", { model: model?.id });
 */
export async function listModels(
  host: HostConnection,
  options: ListModelsOptions = {},
): Promise<Result<readonly SessionModelInfo[]>> {
  const found = await providerStatus(host, options.provider, options);
  const modelsNow = () => objectsIn(agentOf(host, found.agent?.provider)?.models);
  if (found.status !== "available") return found.agent && modelsNow().length ? ok(modelsNow()) : fail(found.problem);
  const { clock, limits, quote } = contextOf(host);
  const { signal, timeoutMs = ownTimeoutMs(limits) } = options;
  const listed = await waitFor(host.root, () => modelsNow().length, {
    ...(options.timeoutMs === undefined ? ownWait(host) : { timeoutMs }),
    signal,
    clock,
  });
  if (listed.ok) return ok(modelsNow());
  if (listed.problem.code !== "Timeout" || host.root.getSnapshot().status !== "live") return listed;
  const remedy = "Check its token and its setup on the host, or leave the model to the agent.";
  return fail(problem("Timeout", `${quote(found.agent.provider)} listed no models in ${timeoutMs} ms.`, { remedy }));
}
