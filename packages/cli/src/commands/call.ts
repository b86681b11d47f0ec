import type { Context } from "../context.js";
import { usage } from "../failure.js";
import { type HostOptions, withHost } from "../host/with-host.js";
import { readStandardInput } from "../input.js";
import { failureOf } from "../problems.js";

/** The connection sends these itself. */
const RESERVED = ["initialize", "reconnect", "unsubscribe", "dispatchAction"];

export async function call(
  context: Context,
  method: string,
  json: string | undefined,
  options: HostOptions,
): Promise<void> {
  const { print, secrets, signal } = context;
  if (RESERVED.includes(method)) throw usage(`${method} can't be called by hand. Use --record to see ahp send it.`);
  const params = parseParams(json === "-" ? await readStandardInput(context) : (json ?? "{}"));
  if ("token" in params && typeof params.token === "string") secrets.add(params.token);
  await withHost(context, options, async (host) => {
    const result = await host.requestUntyped(method, params, { signal });
    if (result.ok) return print.json(result.value, options.json ? undefined : 2);
    const { problem } = result;
    if (options.json) print.json({ problem });
    const remedy = problem.code === "NotFound" ? "Check the params." : undefined;
    throw failureOf(problem, { cause: problem.rpc && `Error ${problem.rpc.code}.`, remedy });
  });
}

function parseParams(json: string): object {
  try {
    const params: unknown = JSON.parse(json);
    if (typeof params === "object" && params !== null && !Array.isArray(params)) return params;
  } catch {
    // The parser's message quotes the text, which may hold a token.
  }
  throw usage(
    `The params aren't a JSON object. Quote them for your shell, as in '{"limit":5}', or pipe them in with -.`,
  );
}
