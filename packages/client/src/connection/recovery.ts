import type { Channels } from "../channels/channels.js";
import type { ReplayCursor } from "../channels/replay-cursor.js";
import type { Replica } from "../channels/replica.js";
import type { SessionList } from "../channels/session-list.js";
import type { Handlers } from "../rpc/handlers.js";
import { Rpc } from "../rpc/rpc.js";
import type { Runtime } from "../rpc/runtime.js";
import { within } from "../support/deadline.js";
import type { Auth } from "./auth.js";
import type { Handshake } from "./handshake.js";
import { Incoming } from "./incoming.js";
import type { Attach } from "./retry-loop.js";

/** How long each step waits for its snapshots. A channel that takes longer stays stale, and holds nothing else up. */
const SNAPSHOT_WAIT_MS = 2_000;

export interface RecoveryParts {
  readonly runtime: Runtime;
  readonly handlers: Handlers;
  readonly channels: Channels;
  readonly sessionList: SessionList;
  readonly cursor: ReplayCursor;
  readonly handshake: Handshake;
  readonly auth: Auth;
}

/** Takes a new transport through its phases: the handshake, the tokens, and then the channels that need a snapshot. */
export function recoveryOf(parts: RecoveryParts): Attach {
  const { runtime, handlers, channels, handshake, auth } = parts;
  return (transport, closed) => {
    const incoming: Incoming = new Incoming(
      {
        ...parts,
        authRequired: (params) => auth.challenge(rpc, params),
        closed(reason) {
          if (!incoming.awaitsHandshake) handshake.lastHeardAt(rpc.lastFrameAt);
          closed(reason);
        },
      },
      runtime.limits,
    );
    const rpc = new Rpc(transport, runtime, handlers, incoming);
    auth.reset();

    const load = (which: (replica: Replica) => boolean): unknown => {
      const loads = rpc.reason ? [] : channels.all.filter(which).flatMap(({ loader }) => loader.recover() ?? []);
      return loads.length && within(runtime.clock, SNAPSHOT_WAIT_MS, rpc.signal, Promise.all(loads));
    };

    return {
      rpc,
      async recover(enter) {
        await handshake.perform({ rpc, incoming, answered: () => enter("authenticating") });
        await load(({ kind }) => kind === "root");
        if (rpc.reason) return undefined;
        // Which host this is can be known only after the first handshake that succeeds.
        if (handshake.idIsAtRisk) return "again";
        const agents = channels.rootState?.agents;
        await auth.restore(rpc);
        if (rpc.reason) return undefined;
        enter("loading");
        if (channels.rootState?.agents !== agents) auth.advertise(rpc);
        // A restarted host may not know a chat until its session has been loaded.
        await load(({ kind }) => kind === "session");
        await load(({ kind }) => kind !== "session" && kind !== "root");
        return handshake.result;
      },
    };
  };
}
