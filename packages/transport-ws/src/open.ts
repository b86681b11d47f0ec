import { AhpError, type ITransport, type TransportFactory, type TransportLimits } from "@ahp/abstractions";
import { failure, invalid, unavailable } from "./failure.js";
import type { PerAttempt, SocketOptions, WebSocketLike, WebSocketOptions } from "./options.js";
import { OPEN, type Platform } from "./platform.js";
import { limitsIn, type Settings, startTimeout, withDefaults } from "./settings.js";
import { socketTransport } from "./socket-transport.js";

export function factory(
  platform: Platform,
  url: PerAttempt<string | URL>,
  options?: WebSocketOptions,
): TransportFactory {
  const attempt: TransportFactory = (signal, clientLimits) => open(platform, url, options, signal, clientLimits);
  return Object.assign(attempt, { limits: limitsIn(options) });
}

export async function open(
  platform: Platform,
  url: PerAttempt<string | URL>,
  options?: WebSocketOptions,
  attemptSignal?: AbortSignal,
  clientLimits?: TransportLimits,
): Promise<ITransport> {
  const settings = withDefaults(options, clientLimits);
  const { signal, clock, openTimeoutMs } = settings;
  const signals = [signal, attemptSignal];
  let stop = (_error: AhpError) => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = reject;
  });
  const cancel = () => stop(failure("Cancelled", "Opening the WebSocket was cancelled."));
  const cancelTimer = startTimeout(clock, openTimeoutMs, () =>
    stop(failure("Timeout", `The WebSocket did not open within ${openTimeoutMs} ms.`)),
  );
  for (const each of signals) {
    if (each?.aborted) cancel();
    each?.addEventListener("abort", cancel);
  }
  let opening: WebSocketLike | undefined;
  try {
    const address = await Promise.race([stopped, addressOf(platform, url, settings)]);
    settings.sentToken = address.searchParams.get("tkn");
    settings.headers = await Promise.race([stopped, read(options?.headers)]);
    const socket = create(platform, address, settings);
    opening = socket;
    const transport = socketTransport(platform, socket, settings, stop);
    await Promise.race([stopped, new Promise<void>((resolve) => socket.addEventListener("open", resolve))]);
    return transport;
  } catch (error) {
    opening?.close();
    throw error;
  } finally {
    cancelTimer();
    for (const each of signals) each?.removeEventListener("abort", cancel);
  }
}

export function adopt(platform: Platform, socket: WebSocketLike, options?: SocketOptions): ITransport {
  if (socket.readyState !== OPEN) throw invalid("The socket is not open.");
  return socketTransport(platform, socket, withDefaults(options));
}

async function read<T extends string | URL | Settings["headers"]>(source: PerAttempt<T>): Promise<T> {
  try {
    return typeof source === "function" ? await source() : source;
  } catch (cause) {
    throw AhpError.is(cause) ? cause : unavailable("The url, token or headers function failed.", "", { cause });
  }
}

async function addressOf(platform: Platform, source: PerAttempt<string | URL>, { token }: Settings): Promise<URL> {
  const url = parse(await read(source));
  // A bad URL is not quoted: there is no telling which part of it is secret.
  if (!url || !/^ws(s|\+unix)?:$/.test(url.protocol) || url.hash) {
    throw invalid(`The URL must be ${platform.schemes}, with no #fragment.`);
  }
  const secret = await read(token);
  if (secret) url.searchParams.set("tkn", secret);
  return url;
}

/** `http://` and `https://` stand for `ws://` and `wss://`, as they do in browsers. */
function parse(address: string | URL): URL | undefined {
  try {
    return new URL(`${address}`.replace(/^\s*http/i, "ws"));
  } catch {
    return undefined;
  }
}

function create(platform: Platform, url: URL, settings: Settings): WebSocketLike {
  try {
    return platform.create(url, settings);
  } catch (error) {
    if (AhpError.is(error)) throw error;
    const { name, message } = error as Error;
    throw invalid(`The WebSocket constructor threw ${name}${platform.quote?.(message, url.href, settings) ?? ""}.`);
  }
}
