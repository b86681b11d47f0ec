import type { HttpAgent } from "@ahp/transport-ws";
import { usage } from "../failure.js";
import type { Env } from "../io.js";

/** The agent that tunnels to the host. `AHP_PROXY` is only a default, so it passes over a socket, which no proxy can reach. */
export async function proxyAgent(given: string | undefined, env: Env, url: string): Promise<HttpAgent | undefined> {
  const proxy = given ?? (url.startsWith("ws+unix:") ? undefined : env.AHP_PROXY?.trim());
  if (!proxy) return undefined;
  // It isn't quoted, since there is no telling which part of a bad URL is secret.
  if (!URL.canParse(proxy) || !/^https?:$/.test(new URL(proxy).protocol)) {
    throw usage("--proxy or AHP_PROXY must be an http:// or https:// URL, such as http://proxy.example.com:3128.");
  }
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return new HttpsProxyAgent(proxy);
}
