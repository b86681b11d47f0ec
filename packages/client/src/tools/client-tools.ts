import { fail, type Result, type SessionState } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { ownWait } from "../inputs/own-wait.js";
import { tooLate, wasLost } from "../inputs/problems.js";
import { acceptedAction } from "../support/accepted-action.js";
import { clientIdOf, contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import type { WaitOptions } from "../support/options.js";
import { objectsIn } from "../support/plain-data.js";
import { callbackThrew } from "../support/problems.js";
import { definitionsOf } from "./definitions.js";
import { isOwnCall, isOwnId, offeredTools } from "./own-calls.js";
import { ToolRunner } from "./tool-runner.js";
import type { ClientTool, Plugin } from "./types.js";

export interface Offer extends WaitOptions {
  tools?: Readonly<Record<string, ClientTool>>;
  plugins?: readonly Plugin[];
}

/** The calls of this client's tools that the session shows as waiting, to be approved or to be run. */
const ownCallsIn = (host: HostConnection, { inputNeeded }: SessionState): { chat: string; clientId?: string }[] =>
  objectsIn(inputNeeded).filter((need) =>
    need.kind === "toolClientExecution"
      ? isOwnId(host, need.clientId)
      : need.kind === "toolConfirmation" && need.toolCall && isOwnCall(host, need.toolCall),
  );

/** Answers the host's reads of each plugin's files, until `held` aborts. */
async function servePlugins(host: HostConnection, plugins: readonly Plugin[], held: AbortSignal) {
  for (const plugin of plugins) {
    try {
      const served = await plugin.serve?.(host);
      if (!served) continue;
      if (!served.ok) return served;
      const stop = (): void => served.value[Symbol.dispose]();
      if (held.aborted) stop();
      else onAbort(held, stop);
    } catch (cause) {
      return fail(callbackThrew("A plugin's serve", cause));
    }
  }
  return undefined;
}

/** Together these outlast the time for which a host keeps the tools of a client that is away. */
const LEAVE_ATTEMPTS = 3;

/**
 * Withdraws the tools of a released handle, also across an outage. Another handle may keep the session subscribed, and
 * the host would then go on sending calls that nobody runs.
 */
async function leave(host: HostConnection, uri: string, clientId: string): Promise<void> {
  const session = host.channel("session", uri);
  for (let attempt = 0; attempt < LEAVE_ATTEMPTS; attempt++) {
    const result = await session.dispatch(
      () => (offeredTools(host).has(uri) ? undefined : { type: "session/activeClientRemoved", clientId }),
      ownWait(host),
    );
    if (result.ok || !wasLost(result.problem)) break;
  }
  session.release();
}

/** Offers tools and plugins in a session, and runs the tools' calls in any of its chats, until `held` aborts. */
export async function serveTools(
  host: HostConnection,
  session: Channel<"session">,
  held: AbortSignal,
  { tools: byName = {}, plugins = [], signal, timeoutMs }: Offer,
): Promise<Result<void>> {
  const definitions = definitionsOf(byName);
  if (!definitions.ok) return definitions;
  const tools = new Map(Object.entries(byName));
  if (offeredTools(host).has(session.uri)) {
    return fail(tooLate("Another handle offers this client's tools or plugins in the session."));
  }
  offeredTools(host).set(session.uri, tools);
  onAbort(held, () => offeredTools(host).delete(session.uri));
  const refusal = plugins.length ? await servePlugins(host, plugins, held) : undefined;
  if (refusal) return refusal;

  const offered = {
    tools: definitions.value,
    ...(plugins.length && { customizations: plugins.map((plugin) => plugin.customization) }),
  };
  // The client's id is read as the frame goes out, since it may change while the dispatch waits.
  const offer = (wait: WaitOptions) =>
    session.dispatch(
      () => ({ type: "session/activeClientSet", activeClient: { clientId: clientIdOf(host), ...offered } }),
      wait,
    );
  const earlierEntries = ({ activeClients }: SessionState): string[] =>
    objectsIn(activeClients).flatMap(({ clientId }) =>
      isOwnId(host, clientId) && clientId !== clientIdOf(host) ? [clientId] : [],
    );
  const runners = new Map<string, ToolRunner>();
  const withdrawn = new Set<string>();
  let isOffered = true;

  const offerAgain = async (): Promise<void> => {
    isOffered = true;
    withdrawn.clear();
    const result = await offer(ownWait(host));
    if (result.ok || held.aborted) return;
    if (wasLost(result.problem)) isOffered = false;
    else contextOf(host).report(result.problem);
  };

  const sync = (): void => {
    const { status, state } = session.confirmed.getSnapshot();
    // A host lets go of the tools of a client that was away, and its state need not show that.
    isOffered &&= status === "live";
    if (status !== "live" || held.aborted) return;
    if (!isOffered) void offerAgain();
    const calls = ownCallsIn(host, state);
    // A host fails the calls of a client that withdraws, so an earlier id's entry stays until it has none.
    for (const clientId of calls.length ? [] : earlierEntries(state)) {
      if (!withdrawn.has(clientId))
        void session.dispatch({ type: "session/activeClientRemoved", clientId }, ownWait(host));
      withdrawn.add(clientId);
    }
    const defaultChat = state.defaultChat ?? objectsIn(state.chats)[0]?.resource;
    const wanted = new Set(tools.size ? [defaultChat, ...calls.map(({ chat }) => chat)] : []);
    for (const [uri, runner] of runners) {
      if (!runner.hasEnded && (wanted.has(uri) || runner.isBusy)) continue;
      runners.delete(uri);
      runner.stop();
    }
    for (const uri of wanted) {
      if (typeof uri !== "string" || runners.has(uri)) continue;
      runners.set(uri, new ToolRunner({ host, session, tools, onIdle: sync }, uri));
    }
  };

  const stopChanges = session.confirmed.subscribe(sync);
  const stopEvents = session.onEvent((event) => {
    const action = acceptedAction(event);
    const isRemoved = action?.type === "session/activeClientRemoved" && action.clientId === clientIdOf(host);
    if (event.type === "snapshot" || isRemoved) isOffered = false;
  });
  onAbort(held, () => {
    stopChanges();
    stopEvents();
    for (const runner of runners.values()) runner.stop();
    const { status, state } = session.getSnapshot();
    if (status === "ended" || !state) return;
    for (const clientId of [...earlierEntries(state), clientIdOf(host)]) void leave(host, session.uri, clientId);
  });
  sync();
  return offer({ signal, timeoutMs });
}
