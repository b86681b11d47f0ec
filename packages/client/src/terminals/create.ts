import type { Problem, Result } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { clientIdOf, contextOf } from "../support/context.js";
import { withLateReply } from "../support/late-reply.js";
import { objectsIn } from "../support/plain-data.js";
import { randomId } from "../support/random-id.js";
import { openTerminal } from "./open.js";
import type { CreateTerminalOptions, TerminalHandle } from "./types.js";

const MAX_DISPOSAL_ATTEMPTS = 5;

/** Whether a request failed with no answer, and so may have taken effect. */
const wentUnanswered = ({ sent, rpc }: Problem): boolean => !!sent && !rpc;

/**
 * Starts a shell on the host. If the call fails or is given up, a shell that the host starts all the same is disposed
 * of in the background, for as long as the connection is not closed.
 *
 * @example
 * using terminal = unwrap(await createTerminal(host, { cwd: "file:///home/me/project" }));
 * const { output, exitCode } = unwrap(await terminal.run("npm test"));
 */
export async function createTerminal(
  host: HostConnection,
  { uri: chosen, signal, timeoutMs, ...params }: CreateTerminalOptions = {},
): Promise<Result<TerminalHandle>> {
  const uri = chosen ?? `ahp-terminal:/${randomId()}`;
  const claim = params.claim ?? { kind: "client", clientId: clientIdOf(host) };
  /** For each URI, the end of an earlier call that failed, which would dispose of a new terminal there too. */
  const cleanups = contextOf(host).shared(createTerminal, () => new Map<string, Promise<unknown>>());
  const earlier = cleanups.get(uri);
  let reply: Promise<Result<unknown>> | undefined;
  // A URI of the caller's may be that of a terminal that was there before, which must be left alone.
  let existed: boolean | undefined;
  const mayBeOurs = (outcome: Result<unknown>): boolean =>
    outcome.ok ? !existed : existed === false && wentUnanswered(outcome.problem);

  const created = await withLateReply(host, {
    method: "createTerminal",
    signal,
    timeoutMs,
    send(options) {
      const send = () => {
        existed = chosen ? isListed(host, uri) : false;
        return host.request("createTerminal", { ...params, channel: uri, claim }, options);
      };
      reply = earlier ? earlier.then(send) : send();
      return reply;
    },
  });
  const opened = created.ok ? await openTerminal(host, uri, { signal, timeoutMs }) : created;
  if (opened.ok || !reply) return opened;

  // A disposal that is sent now can overtake the creation. It is for a reply that never comes, or a client that closes.
  const early = !created.ok && mayBeOurs(created) && discard(host, uri);
  const cleanup: Promise<void> = reply.then(async (outcome) => {
    await early;
    if (mayBeOurs(outcome) && !(early && outcome === created)) await discard(host, uri);
    if (cleanups.get(uri) === cleanup) cleanups.delete(uri);
  });
  cleanups.set(uri, cleanup);
  return opened;
}

/** Whether the host lists this terminal. Absent if its list is not known to be right. */
function isListed(host: HostConnection, uri: string): boolean | undefined {
  const root = host.root.getSnapshot();
  return root.status === "live" ? objectsIn(root.state.terminals).some(({ resource }) => resource === uri) : undefined;
}

/** Disposes of a terminal that nobody has a handle for. It waits out an outage, and tries again after a cut. */
async function discard(host: HostConnection, channel: string): Promise<void> {
  for (let attempt = 0; attempt < MAX_DISPOSAL_ATTEMPTS; attempt++) {
    const disposed = await host.request("disposeTerminal", { channel }, { timeoutMs: 0 });
    if (disposed.ok || !wentUnanswered(disposed.problem)) return;
  }
}
