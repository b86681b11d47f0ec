import type { TransportFactory } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { type DiscoveredHost, discoverHosts } from "@ahp/transport-ws/discovery";
import type { Context } from "../context.js";
import { ExitCode, Failure, usage } from "../failure.js";
import { table } from "../output/table.js";
import { keyboardFor } from "../requests/keyboard.js";
import { type Address, parseAddress } from "./address.js";
import { proxyAgent } from "./proxy.js";

export interface RouteOptions {
  url?: string;
  token?: string;
  proxy?: string;
  /** A host on this machine: its label or the start of its id, or `true` for whichever there is. */
  local?: string | true;
}

export interface Route {
  readonly address: Address;
  readonly transport: TransportFactory;
  readonly hasProxy: boolean;
}

export const HOW_TO_START = "Open VS Code, or run `ahp host`.";

/** The way to the host at the URL or, without one, to a host on this machine. */
export async function routeTo(context: Context, { url, token, proxy, local }: RouteOptions): Promise<Route> {
  const { env, clock } = context.io;
  if (url !== undefined && local === undefined) {
    const address = parseAddress(url);
    const agent = await proxyAgent(proxy, env, url);
    return { address, transport: webSocket(url, { token, agent, clock }), hasProxy: !!agent };
  }
  if (proxy) throw usage("--proxy needs a host. Give --url too.");
  const { label, transport } = await localHost(context, local);
  return { address: { label, isLocal: true }, transport, hasProxy: false };
}

export const isNamed = ({ id, label }: DiscoveredHost, name: string): boolean => id.startsWith(name) || label === name;

async function localHost(context: Context, wanted: RouteOptions["local"]): Promise<DiscoveredHost> {
  const all = await discoverHosts({ clock: context.io.clock });
  const matches = typeof wanted === "string" ? all.filter((host) => isNamed(host, wanted)) : all;
  const [first] = matches;
  if (first) return matches.length === 1 ? first : choose(context, matches);
  if (typeof wanted === "string") {
    const remedy = "`ahp hosts` lists them. If that was meant as an argument, put it before --local.";
    throw new Failure(ExitCode.NotFound, `No host on this machine has the id or label ${wanted}. ${remedy}`);
  }
  if (wanted) throw new Failure(ExitCode.Unreachable, `No host runs on this machine. ${HOW_TO_START}`);
  throw usage(
    `No host was named, and none runs on this machine. ${HOW_TO_START} For another, give --url or set AHP_URL.`,
  );
}

async function choose(context: Context, hosts: readonly DiscoveredHost[]): Promise<DiscoveredHost> {
  const { print, signal } = context;
  const keyboard = keyboardFor(context);
  for (const line of table(hosts.map(({ id, label }, index) => [`${index + 1}.`, id, label]))) print.progress(line);
  try {
    for (;;) {
      const line = await keyboard?.ask(`Which host? [1-${hosts.length}]`, signal);
      if (line === undefined) throw usage(`${hosts.length} hosts run on this machine. Choose one with --local ID.`);
      const chosen = hosts[Number(line) - 1];
      if (chosen) return chosen;
    }
  } finally {
    keyboard?.close();
  }
}
