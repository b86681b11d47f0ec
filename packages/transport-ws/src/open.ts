import { AhpError, type ITransport } from "@ahp/abstractions";
import { failure, invalid, unavailable } from "./failure.js";
import { link } from "./link.js";
import type { PerAttempt, SocketOptions, WebSocketLike, WebSocketOptions } from "./options.js";
import { OPEN, type Platform } from "./platform.js";
import { type Settings, withDefaults } from "./settings.js";

export async function open(
  platform: Platform,
  url: PerAttempt<string | URL>,
  options?: WebSocketOptions,
  attemptSignal?: AbortSignal,
): Promise<ITransport> {
  const settings = withDefaults(options);
  const { signal, clock, openTimeoutMs } = settings;
  const signals = [signal, attemptSignal];
  let stop = (_error: AhpError) => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = reject;
  });
  const cancel = () => stop(failure("Cancelled", "Opening the WebSocket was cancelled."));
  const cancelTimer = clock.setTimer(openTimeoutMs, () =>
    stop(failure("Timeout", `The WebSocket did not open within ${openTimeoutMs} ms.`)),
  );
  for (const each of signals) {
    if (each?.aborted) cancel();
    each?.addEventListener("abort", cancel);
  }
  let opening: WebSocketLike | undefined;
  try {
    const address = await Promise.race([stopped, addressOf(platform, url, settings)]);
    const socket = create(platform, address, settings);
    opening = socket;
    const transport = link(platform, socket, settings, stop);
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
  return link(platform, socket, withDefaults(options));
}

async function read<T extends string | URL | undefined>(source: PerAttempt<T>): Promise<T> {
  try {
    return typeof source === "function" ? await source() : source;
  } catch (cause) {
    throw AhpError.is(cause) ? cause : unavailable("The url or token function failed.", { cause });
  }
}

async function addressOf(platform: Platform, source: PerAttempt<string | URL>, { token }: Settings): Promise<URL> {
  const text = await read(source);
  const url = URL.canParse(text) && new URL(text);
  // A bad URL is not quoted: there is no telling which part of it is secret.
  if (!url || !/^ws(s|\+unix)?:$/.test(url.protocol) || url.hash) {
    throw invalid(`The URL must be ${platform.schemes}, with no #fragment.`);
  }
  const secret = await read(token);
  if (secret) url.searchParams.set("tkn", secret);
  return url;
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
