import { fail, type Result } from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import type { HostConnection } from "../connection/types.js";
import { tooLate, wasLost } from "../sessions/problems.js";
import { contextOf } from "../support/context.js";
import { onAbort } from "../support/deadline.js";
import type { WaitOptions } from "../support/options.js";
import { runTools, type ToolRunner, type Tools } from "./tool-runner.js";

/** A client has one set of tools in a session, and two handles that served it would each run every call. */
const servedSessions = (host: HostConnection): Set<string> => contextOf(host).shared(servedSessions, () => new Set());

/** Offers tools in a session, and runs their calls in any of its chats, until `held` aborts. */
export async function serveTools(
  host: HostConnection,
  session: Channel<"session">,
  held: AbortSignal,
  tools: Tools,
  options?: WaitOptions,
): Promise<Result<void>> {
  const { clientId } = host;
  const uris = servedSessions(host);
  if (uris.has(session.uri)) return fail(tooLate("Another handle offers this client's tools in the session."));
  uris.add(session.uri);

  const definitions = [...tools].map(
    ([name, { title, description, inputSchema, outputSchema, annotations, _meta }]) => {
      return { name, title, description, inputSchema, outputSchema, annotations, _meta };
    },
  );
  const offer = (wait?: WaitOptions) =>
    session.dispatch({ type: "session/activeClientSet", activeClient: { clientId, tools: definitions } }, wait);
  const runners = new Map<string, ToolRunner>();
  let offered = true;

  const sync = (): void => {
    const { status, state } = session.confirmed.getSnapshot();
    // A host lets go of the tools of a client that was away, and its state need not show that.
    offered &&= status === "live";
    if (status !== "live") return;
    if (!offered) {
      offered = true;
      void offer().then((result) => {
        if (result.ok || held.aborted) return;
        offered &&= !wasLost(result.problem);
        if (offered) contextOf(host).report(result.problem);
      });
    }
    const wanted = new Set([state.defaultChat ?? state.chats[0]?.resource]);
    for (const need of state.inputNeeded ?? []) {
      if (need.kind === "toolClientExecution" && need.clientId === clientId) wanted.add(need.chat);
    }
    for (const uri of wanted) if (uri && !runners.has(uri)) runners.set(uri, runTools(host, uri, tools));
    for (const [uri, runner] of runners) {
      if (wanted.has(uri) || runner.busy()) continue;
      runner.stop();
      runners.delete(uri);
    }
  };

  const stopChanges = session.confirmed.subscribe(sync);
  const stopEvents = session.onEvent((event) => {
    const action =
      event.type === "action" && event.envelope.rejectionReason == null ? event.envelope.action : undefined;
    if (event.type === "snapshot" || (action?.type === "session/activeClientRemoved" && action.clientId === clientId)) {
      offered = false;
    }
  });
  onAbort(held, () => {
    uris.delete(session.uri);
    stopChanges();
    stopEvents();
    for (const runner of runners.values()) runner.stop();
    if (session.getSnapshot().status === "live")
      void session.dispatch({ type: "session/activeClientRemoved", clientId });
  });
  sync();
  return offer(options);
}
