import type { ChatAction, ChatState, Snapshot, Turn } from "@ahp/abstractions";
import {
  seenThrough,
  type TurnWindow,
  turnNeededBy,
  turnsCursorAt,
  turnsLoaded,
  windowFor,
} from "@ahp/host/internal/rules";
import type { Environment } from "../environment.js";
import { Hook } from "../hook.js";
import { type ActionLog, only } from "../state/action-log.js";
import type { Channel } from "../state/channel.js";
import type { Channels } from "../state/channels.js";
import { stateFor } from "../versions.js";
import type { Client } from "../wire/client.js";
import { invalidParams } from "../wire/rpc-error.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly log: ActionLog;
}

/** Finished turns: which of them each client has loaded, and rebuilding them as VS Code does. */
export class History {
  readonly onRenamed = new Hook<[chat: string, oldId: string, newId: string]>();
  readonly #env: Environment;
  readonly #channels: Channels;
  readonly #log: ActionLog;
  /** By chat, then by client. */
  readonly #windows = new Map<string, Map<string, TurnWindow>>();

  constructor({ env, channels, log }: Needs) {
    this.#env = env;
    this.#channels = channels;
    this.#log = log;
    channels.onRemoved.add(({ uri }) => this.forget(uri));
  }

  /** Any channel's snapshot for one client. A stateless channel has none. */
  snapshotOf(channel: Channel, { clientId, version }: Client, turns?: number): Snapshot | undefined {
    channel.loaded = true;
    const chat = this.#channels.state("chat", channel.uri);
    const whole = chat ? this.#view(channel.uri, chat, clientId, turns) : channel.state;
    const state = stateFor(this.#env, version, channel.kind, whole);
    return state && { resource: channel.uri, state, fromSeq: this.#log.serverSeq };
  }

  /** The chat as a client sees it that asked for only the newest `turns`, or for all. */
  #view(uri: string, chat: ChatState, clientId: string, turns: number | undefined): ChatState {
    const window = this.#env.vscode ? undefined : windowFor(chat, turns);
    if (window) this.#windows.set(uri, (this.#windows.get(uri) ?? new Map()).set(clientId, window));
    else this.#windows.get(uri)?.delete(clientId);
    return seenThrough(chat, window);
  }

  fetch(uri: string, clientId: string, cursor: string | undefined): void {
    this.#channels.require("chat", uri);
    const window = this.#windows.get(uri)?.get(clientId) ?? { start: 0, pageSize: 0 };
    if (cursor !== undefined && cursor !== turnsCursorAt(window.start)) {
      throw invalidParams("The cursor is not this chat's turnsNextCursor.");
    }
    this.#load(uri, clientId, window, Math.max(0, window.start - window.pageSize));
  }

  /** A client that lacks the turn which an action names would reduce it differently. */
  loadTurnsNamedBy(uri: string, action: ChatAction): void {
    if (action.type === "chat/truncated" && action.turnId === undefined) this.forget(uri);
    const index = turnNeededBy(this.#channels.require("chat", uri), action);
    for (const [clientId, window] of this.#windows.get(uri) ?? []) {
      if (index >= 0 && index < window.start) this.#load(uri, clientId, window, index);
    }
  }

  /** Gives turns and parts new ids, and drops `!command` turns and the `_meta` of messages, with no action to say so. */
  rebuild(uri: string): void {
    const chat = this.#channels.require("chat", uri);
    const renumber = (turn: Turn): Turn => {
      const id = this.#env.nextId("rebuilt-turn");
      this.onRenamed.run(uri, turn.id, id);
      const responseParts = turn.responseParts.map((part) =>
        "id" in part ? { ...part, id: this.#env.nextId("part") } : part,
      );
      const { _meta, ...message } = turn.message;
      return { ...turn, id, message, responseParts };
    };
    const turns = chat.turns.filter(({ message }) => !message.text.startsWith("!")).map(renumber);
    const channel = this.#channels.get(uri);
    if (channel) channel.state = { ...chat, turns };
    this.forget(uri);
  }

  forget(uri: string): void {
    this.#windows.delete(uri);
  }

  restart(): void {
    this.#windows.clear();
    if (!this.#env.vscode) return;
    for (const { kind, uri } of this.#channels.all()) if (kind === "chat") this.rebuild(uri);
  }

  /** The host's own state has every turn, so only the client whose window grows gets this action. */
  #load(uri: string, clientId: string, window: TurnWindow, start: number): void {
    const chat = this.#channels.require("chat", uri);
    if (window.start > 0) this.#windows.get(uri)?.set(clientId, { ...window, start });
    this.#log.publish({ channel: uri, action: turnsLoaded(chat, window, start) }, chat, only(clientId));
  }
}
