import { listModels } from "@ahp/client";
import type { Context } from "../context.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { printList } from "../output/table.js";
import { causeOf, failureOf } from "../problems.js";

export interface ModelsOptions extends HostOptions {
  provider?: string;
}

/** An agent that has listed nothing for this long most likely has no list. */
const WAIT_SECONDS = 10;

export function models(context: Context, options: ModelsOptions): Promise<void> {
  const { print, signal } = context;
  const { provider, json, timeout = WAIT_SECONDS } = options;
  return withHost(context, options, async (host) => {
    // Only one agent is waited for, since a host may offer others that its user never signs in to.
    const awaited = await listModels(host, { provider, signal, timeoutMs: timeout * 1000 });
    const listed = (host.root.getSnapshot().state?.agents ?? [])
      .filter((agent) => (provider ?? agent.provider) === agent.provider)
      .flatMap((agent) => (agent.models ?? []).map((model) => ({ ...model, provider: agent.provider })));
    if (!awaited.ok && awaited.problem.code !== "Timeout") {
      if (!listed.length) throw failureOf(awaited.problem);
      print.warning(causeOf(awaited.problem));
    }
    if (host.root.getSnapshot().status !== "live" && !awaited.ok) throw failureOf(awaited.problem);
    printList(context, listed, {
      json,
      heading: ["AGENT", "MODEL", "NAME"],
      rowOf: (model) => [model.provider, model.id, model.name],
      ifEmpty: "The host lists no models. Some agents list theirs only after a first turn.",
    });
  });
}
