import { ROOT_URI } from "@ahp/abstractions";
import { difference, same } from "../../../client/test/simulation/same.js";
import { decodeChat, decodeSession, REDUCERS, recovered } from "../../src/store/records.js";

/** Every state that the host's channels pass through, read from inside it, for the simulation's ledger. */
export class Truth {
  readonly states = new Map();
  listener = (_event) => {};
  readonly #world;

  constructor(world) {
    this.#world = world;
  }

  /** Follows one run of the host, for as long as `isAlive` says so. */
  follow({ catalogue, sequencer, agents }, isAlive: () => boolean): void {
    this.states.set(ROOT_URI, agents.root);
    catalogue.listen({
      committed: (session, change) => isAlive() && this.#committed(session, change),
      removed: ({ ref }, chats, whole) => {
        if (!isAlive()) return;
        for (const uri of whole ? [ref.uri, ...chats] : chats) this.states.delete(uri);
        this.#world.ledger.poll();
      },
    });
    // Rejections and the root's actions belong to no session's change.
    for (const method of ["publish", "whisper"]) {
      const send = sequencer[method].bind(sequencer);
      sequencer[method] = (...given) => {
        send(...given);
        const envelope = given[method === "publish" ? 0 : 1];
        const isOfChange = envelope.channel !== ROOT_URI && envelope.rejectionReason === undefined && !envelope.onlyFor;
        if (isOfChange || !isAlive()) return;
        if (envelope.action.type === "root/agentsChanged") this.states.set(ROOT_URI, agents.root);
        this.listener({ envelope, state: this.states.get(envelope.channel) });
      };
    }
  }

  /** Takes the states that a new run will find in the store. */
  reread(store): void {
    for (const [uri, before] of this.states) {
      if (uri === ROOT_URI) continue;
      const isChat = uri.startsWith("ahp-chat:");
      const { state } = isChat ? recovered(decodeChat(store.readChat(uri))) : decodeSession(store.readSession(uri));
      const idsOf = ({ turns, activeTurn, queuedMessages = [] }) =>
        [...turns, activeTurn ?? [], ...queuedMessages].flat().map(({ id }) => id);
      if (isChat && !same(idsOf(state), idsOf(before)))
        this.#world.violate(`A restart changed the turns or the queue of ${uri}.`);
      this.#set(uri, { type: "restart" }, state);
    }
  }

  #set(channel: string, action, state, origin?): void {
    this.states.set(channel, state);
    this.listener({ envelope: { channel, action, origin }, state });
  }

  #committed({ ref: { uri }, record }, { chats, steps }): void {
    for (const [chat, added] of chats) if (added && !this.states.has(chat)) this.states.set(chat, added.state);
    if (!this.states.has(uri)) this.states.set(uri, record.state);
    else {
      for (const { kind, action, cause, after, olderOnly } of steps) {
        if (olderOnly) continue;
        const channel = kind === "chat" ? after.resource : uri;
        // Reduced from what was last seen, which shows up a chat that left memory and came back different.
        this.#set(channel, action, REDUCERS[kind](this.states.get(channel), action), cause?.origin);
      }
    }
    for (const [channel, now] of [[uri, record], ...chats]) {
      const reduced = this.states.get(channel);
      if (now && !same(now.state, reduced)) {
        this.#world.violate(`The host's ${channel} is not what its actions give: ${difference(now.state, reduced)}.`);
      }
    }
    if (chats.size > 0) this.#world.ledger.poll();
  }
}
