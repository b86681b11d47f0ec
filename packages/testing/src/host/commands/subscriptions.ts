import type { Watches } from "../files/watches.js";
import type { ActiveClients } from "../sessions/active-clients.js";
import type { History } from "../sessions/history.js";
import { isCount, optional, shaped } from "../shape.js";
import type { Channels } from "../state/channels.js";
import { noSuchChannel } from "../state/channels.js";
import { type Commands, clientOf } from "./command.js";

interface Needs {
  readonly channels: Channels;
  readonly history: History;
  readonly activeClients: ActiveClients;
  readonly watches: Watches;
}

export const subscriptionCommands = ({ channels, history, activeClients, watches }: Needs): Commands => ({
  subscribe: {
    shape: { view: optional(shaped({ turns: optional(isCount) })) },
    run({ channel: uri, view }, connection) {
      const channel = channels.open(uri);
      if (!channel) throw noSuchChannel(uri);
      connection.subscriptions.add(uri);
      return { snapshot: history.snapshotOf(channel, clientOf(connection), view?.turns) };
    },
  },

  unsubscribe: {
    run({ channel }, connection) {
      if (!connection.subscriptions.delete(channel)) return;
      activeClients.removeIfAbsent(clientOf(connection).clientId, channel);
      watches.releaseIfUnwatched(channel);
    },
  },
});
