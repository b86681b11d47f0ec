import { fail, ok, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { newChatUri, newSessionUri } from "../dialect.js";
import { contextOf } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { timedOut } from "../support/problems.js";
import { Waiters } from "../support/waiters.js";
import { serveTools } from "../tools/client-tools.js";
import { openChat } from "./chat.js";
import { creationFailed, lacksCapability, wentUnanswered } from "./problems.js";
import { agentOf, providerStatus } from "./provider.js";
import type { CreateSessionOptions, OpenSessionOptions, SessionHandle } from "./types.js";

/** Makes a session and opens its default chat. An agent that lacks a token still gets one: some prompts need none. */
export async function createSession(
  host: HostConnection,
  options: CreateSessionOptions = {},
): Promise<Result<SessionHandle>> {
  const found = await providerStatus(host, options.provider, options);
  if (found.status !== "available" && (found.status !== "authenticationRequired" || !found.agent))
    return fail(found.problem);
  const { provider, capabilities } = found.agent ?? {};
  const { workingDirectories, config } = options;
  if (workingDirectories?.[1] && !capabilities?.multipleWorkingDirectories) {
    return fail(lacksCapability("multipleWorkingDirectories"));
  }
  const channel = options.uri ?? newSessionUri(host, provider);
  const created = await host.request("createSession", { channel, provider, workingDirectories, config }, options);
  if (!created.ok && !wentUnanswered(created.problem)) return created;
  let opened = created.ok ? await openSession(host, channel, options) : created;
  const state = opened.ok ? opened.value.getSnapshot().state : undefined;
  if (opened.ok && state?.lifecycle === "failed") {
    opened.value.release();
    opened = fail(creationFailed(contextOf(host), state.creationError));
  }
  // Nobody else knows this URI, so nobody could remove the session later.
  if (!opened.ok && !options.uri) void host.request("disposeSession", { channel });
  return opened;
}

/** A host may add the chat some time after the session. It may also stay `creating` until the first turn. */
async function defaultChatOf(
  host: HostConnection,
  session: Channel<"session">,
  options: WaitOptions,
): Promise<Result<string>> {
  const loaded = await session.ready(options);
  if (!loaded.ok) return loaded;
  const context = contextOf(host);
  const { signal, timeoutMs: ms = context.limits.requestTimeoutMs } = options;
  const waiters = new Waiters<string>(context.clock);
  const found = waiters.wait(signal, { ms, problem: () => timedOut("the wait for the session's chat", ms) });
  const look = (): void => {
    const synced = session.getSnapshot();
    const { state } = synced;
    const uri = state?.defaultChat ?? state?.chats[0]?.resource;
    if (synced.status === "ended") waiters.settle(fail(synced.problem));
    else if (uri) waiters.settle(ok(uri));
    else if (state?.lifecycle === "failed") waiters.settle(fail(creationFailed(contextOf(host), state.creationError)));
  };
  const stop = session.subscribe(look);
  look();
  return found.finally(stop);
}

/** Joins a session that the host already has. */
export async function openSession(
  host: HostConnection,
  uri: string,
  options: OpenSessionOptions = {},
): Promise<Result<SessionHandle>> {
  const channel = host.channel("session", uri);
  const holding = new AbortController();
  const tools = new Map(Object.entries(options.tools ?? {}));
  const open = (chat: string, wait?: WaitOptions) => openChat(host, channel, holding.signal, chat, wait);
  const release = (): void => {
    holding.abort();
    channel.release();
  };

  const first = await defaultChatOf(host, channel, options);
  const chat = first.ok ? await open(first.value, options) : first;
  const offered = chat.ok && tools.size ? await serveTools(host, channel, holding.signal, tools, options) : chat;
  if (!offered.ok || !chat.ok) release();
  if (!chat.ok) return chat;
  if (!offered.ok) return offered;

  return ok({
    uri,
    host,
    context: contextOf(host),
    channel,
    chat: chat.value,
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    openChat: open,
    async createChat(options = {}) {
      const loaded = await channel.ready(options);
      if (!loaded.ok) return loaded;
      const { source, workingDirectories } = options;
      const capability = agentOf(host, loaded.value.provider)?.capabilities?.multipleChats;
      if (!capability) return fail(lacksCapability("multipleChats"));
      if (source && !capability[source.kind]) return fail(lacksCapability(`multipleChats.${source.kind}`));
      const created = options.uri ?? newChatUri(chat.value.uri);
      const made = await host.request(
        "createChat",
        { channel: uri, chat: created, source, workingDirectories },
        options,
      );
      return made.ok ? open(created, options) : made;
    },
    rename: (title, options) => channel.dispatch({ type: "session/titleChanged", title }, options),
    async delete(options) {
      const deleted = await host.request("disposeSession", { channel: uri }, options);
      return deleted.ok ? ok(release()) : deleted;
    },
    release,
    [Symbol.dispose]: release,
    [Symbol.asyncDispose]: async () => release(),
  });
}
