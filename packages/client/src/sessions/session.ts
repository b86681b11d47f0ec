import { fail, ok, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { newSessionUri } from "../dialect.js";
import { ownWait } from "../inputs/own-wait.js";
import { contextOf } from "../support/context.js";
import { withLateReply } from "../support/late-reply.js";
import { ownTimeoutMs } from "../support/limits.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { malformed, timedOut } from "../support/problems.js";
import { failureOf } from "../support/store.js";
import { transfersOf } from "../support/transfers.js";
import { Waiters } from "../support/waiters.js";
import { serveTools } from "../tools/client-tools.js";
import { definitionsOf } from "../tools/definitions.js";
import { openChat } from "./chat.js";
import { configProblem, newConfigProblem } from "./config.js";
import { createChat } from "./create-chat.js";
import { creationFailed, lacksCapability, wentUnanswered } from "./problems.js";
import { providerStatus } from "./provider.js";
import type { CreateSessionOptions, OpenChatOptions, OpenSessionOptions, SessionHandle } from "./types.js";

/**
 * Makes a session and opens its default chat. Gives `ProviderUnavailable` if the host has no such agent, and
 * `ValidationFailed` for a `config` that the agent does not offer. An agent that lacks a token still gets a session,
 * since some prompts need none. If this fails after the host has made the session, the session is removed again, unless
 * the app chose its `uri`.
 *
 * @example
 * await using session = unwrap(await createSession(host, { workingDirectories: ["file:///srv/project"] }));
 * const { text } = unwrap(await session.chat.send("Why does the build fail?").wait());
 */
export async function createSession(
  host: HostConnection,
  options: CreateSessionOptions = {},
): Promise<Result<SessionHandle>> {
  const definitions = definitionsOf(options.tools);
  if (!definitions.ok) return definitions;
  const found = await providerStatus(host, options.provider, options);
  if (found.status !== "available" && (found.status !== "authenticationRequired" || !found.agent))
    return fail(found.problem);
  const { provider, capabilities } = found.agent ?? {};
  const { workingDirectories, config } = options;
  if (workingDirectories?.[1] && !capabilities?.multipleWorkingDirectories) {
    return fail(lacksCapability("multipleWorkingDirectories"));
  }
  const refusal = await newConfigProblem(host, provider, options);
  if (refusal) return fail(refusal);
  const channel = options.uri ?? newSessionUri(host, provider);
  // Nobody else knows a URI that we chose, so nobody could remove the session later.
  const discard = () => options.uri || void host.request("disposeSession", { channel }, ownWait(host));
  const created = await withLateReply(host, {
    ...options,
    method: "createSession",
    send: (wait) => host.request("createSession", { channel, provider, workingDirectories, config }, wait),
    late: (outcome) => (outcome.ok || wentUnanswered(outcome.problem)) && discard(),
  });
  if (!created.ok && !wentUnanswered(created.problem)) return created;
  let opened = created.ok ? await openSession(host, channel, options) : created;
  const state = opened.ok ? opened.value.getSnapshot().state : undefined;
  if (opened.ok && state?.lifecycle === "failed") {
    opened.value.release();
    opened = fail(creationFailed(contextOf(host), state.creationError));
  }
  if (!opened.ok) discard();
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
  const { signal, timeoutMs: ms = ownTimeoutMs(context.limits) } = options;
  const waiters = new Waiters<string>(context.clock);
  const transfers = options.timeoutMs === undefined ? transfersOf(context) : undefined;
  const found = waiters.wait(signal, { ms, transfers, problem: () => timedOut("the wait for the session's chat", ms) });
  const look = (): void => {
    const synced = session.getSnapshot();
    const { state } = synced;
    const failure = failureOf(synced);
    const uri = state?.defaultChat ?? objectsIn(state?.chats)[0]?.resource;
    if (failure) waiters.settle(fail(failure));
    else if (uri) waiters.settle(typeof uri === "string" ? ok(uri) : fail(malformed("a chat's URI that is not text")));
    else if (state?.lifecycle === "failed") waiters.settle(fail(creationFailed(context, state.creationError)));
  };
  const stop = session.subscribe(look);
  look();
  return found.finally(stop);
}

/**
 * Joins a session that the host already has, and opens its default chat. Gives `NotFound` if there is none.
 *
 * @example
 * await using session = unwrap(await openSession(host, uri));
 * for await (const turn of session.chat.turns()) console.log(await turn.wait());
 */
export async function openSession(
  host: HostConnection,
  uri: string,
  options: OpenSessionOptions = {},
): Promise<Result<SessionHandle>> {
  const channel = host.channel("session", uri);
  const holding = new AbortController();
  const hasOffer = Object.keys(options.tools ?? {}).length || options.plugins?.length;
  const open = (chat: string, wait?: OpenChatOptions) => openChat(host, channel, holding.signal, chat, wait);
  const release = (): void => {
    holding.abort();
    channel.release();
  };

  const first = await defaultChatOf(host, channel, options);
  const chat = first.ok ? await open(first.value, options) : first;
  const offered = chat.ok && hasOffer ? await serveTools(host, channel, holding.signal, options) : chat;
  if (!offered.ok || !chat.ok) release();
  if (!chat.ok) return chat;
  if (!offered.ok) return offered;

  const handle: SessionHandle = {
    uri,
    host,
    context: contextOf(host),
    channel,
    chat: chat.value,
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    openChat: open,
    createChat: (options = {}) => createChat(handle, options),
    rename: (title, options) => channel.dispatch({ type: "session/titleChanged", title }, options),
    async configure(config, options = {}) {
      const loaded = await channel.ready(options);
      if (!loaded.ok) return loaded;
      const refusal = configProblem(host, config, loaded.value.config?.schema);
      if (refusal) return fail(refusal);
      return channel.dispatch({ type: "session/configChanged", config, replace: options.replace }, options);
    },
    async delete(options) {
      const deleted = await host.request("disposeSession", { channel: uri }, options);
      return deleted.ok ? ok(release()) : deleted;
    },
    release,
    [Symbol.dispose]: release,
    [Symbol.asyncDispose]: async () => release(),
  };
  return ok(handle);
}
