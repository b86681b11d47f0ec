import type { Snapshot } from "@ahp/abstractions";
import { type Channel, noSuchChannel } from "../channels.js";
import type { Core } from "../core.js";
import { isCount, optional, shaped } from "../shape.js";
import { type Commands, clientOf } from "./command.js";

/** A stateless channel has none. */
export function snapshotOf(core: Core, channel: Channel, clientId: string, turns?: number): Snapshot | undefined {
  channel.loaded = true;
  const chat = core.channels.state("chat", channel.uri);
  const state = chat ? core.history.view(channel.uri, chat, clientId, turns) : channel.state;
  return state && { resource: channel.uri, state, fromSeq: core.log.serverSeq };
}

export const subscriptionCommands = (): Commands => ({
  subscribe: {
    shape: { view: optional(shaped({ turns: optional(isCount) })) },
    run(core, { channel: uri, view }, connection) {
      const channel = core.channels.open(uri);
      if (!channel) throw noSuchChannel(uri);
      connection.subscriptions.add(uri);
      return { snapshot: snapshotOf(core, channel, clientOf(connection), view?.turns) };
    },
  },

  unsubscribe: {
    run(core, { channel }, connection) {
      if (!connection.subscriptions.delete(channel)) return;
      core.activeClients.removeIfAbsent(clientOf(connection), channel);
      core.watches.releaseIfUnwatched(channel);
    },
  },
});
