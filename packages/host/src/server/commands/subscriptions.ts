import { ROOT_URI } from "@ahp/abstractions";
import { turnsCursorAt } from "../../rules/paging.js";
import { invalidParams } from "../../support/problems.js";
import { exists, requireRoom, subscribeWithSnapshot } from "../snapshots.js";
import { type CommandServices, type Commands, noSuchChannel, openFor } from "./command.js";

export const subscriptionCommands = (services: CommandServices): Commands => ({
  async subscribe({ channel: uri, view }, { peer, open, reply }) {
    if (!peer.subscriptions.has(uri)) requireRoom(services, peer.subscriptions.size + 1);
    const session = uri === ROOT_URI ? undefined : await open(uri);
    if (!exists(uri, session)) throw noSuchChannel(uri);
    services.access.require({ principal: peer.principal, operation: "subscribe", session: session?.ref });
    reply({ snapshot: subscribeWithSnapshot(services, peer, { uri, session, turns: view?.turns }) });
  },

  async fetchTurns({ channel, cursor }, call) {
    const { peer, reply } = call;
    const session = await openFor(services.access, call, "fetchTurns", "chat", channel);
    services.access.require({ principal: peer.principal, operation: "subscribe", session: session.ref });
    const chat = session.chats.get(channel)?.chat.state;
    if (!chat) throw noSuchChannel(channel);
    const window = peer.windows.get(channel);
    if (cursor !== undefined && cursor !== turnsCursorAt(window?.start ?? 0)) {
      throw invalidParams("The cursor is not this chat's turnsNextCursor.");
    }
    if (window) services.sequencer.widen(peer, chat, Math.max(0, window.start - window.pageSize));
    reply({});
  },
});
