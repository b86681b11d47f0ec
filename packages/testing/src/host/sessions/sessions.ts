import {
  type ChatState,
  type ErrorInfo,
  ROOT_URI,
  type SessionState,
  SessionStatus,
  type SessionSummary,
  type Turn,
} from "@ahp/abstractions";
import { changesBetween, projectSummary, summarizeChat, summarizeSession } from "@ahp/host/internal/rules";
import type { Environment } from "../environment.js";
import { Hook } from "../hook.js";
import type { Providers } from "../providers.js";
import type { Channels } from "../state/channels.js";
import { annotationsUriFor, vscodeChatUri } from "../uris.js";
import { chatConfigOf, resolveConfig } from "./config.js";
import { syncInputNeeded } from "./input-needed.js";

export interface SessionSeed {
  /** Default: a new URI in the host's own form. */
  uri?: string;
  title?: string;
  /** Default: the first agent's. */
  provider?: string;
  workingDirectories?: string[];
  /** Values for the session's `config`. */
  config?: Record<string, unknown>;
  /** The history of its default chat. */
  turns?: Turn[];
}

/** The URIs of a session and of its default chat. */
export interface SessionUris {
  readonly session: string;
  readonly chat: string;
}

interface Entry {
  readonly createdAt: string;
  /** Rises with each session made. */
  readonly position: number;
  /** The summary as clients last heard it. Absent while the session isn't listed. */
  announced?: SessionSummary;
}

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly providers: Providers;
}

/** Sessions, their chats, and the catalogue that lists them. */
export class Sessions {
  readonly onCreated = new Hook<[session: string]>();
  readonly #env: Environment;
  readonly #channels: Channels;
  readonly #providers: Providers;
  readonly #entries = new Map<string, Entry>();
  readonly #owners = new Map<string, string>();
  #made = 0;
  /** After a restart, VS Code announces no removal until some client has listed the sessions. */
  #announcesRemovals = true;

  constructor({ env, channels, providers }: Needs) {
    this.#env = env;
    this.#channels = channels;
    this.#providers = providers;
    channels.onApplied.add(({ kind, uri }) => kind === "session" && this.announceChanges(uri));
  }

  ownerOf(chat: string): string | undefined {
    return this.#owners.get(chat);
  }

  uris(): string[] {
    return [...this.#entries.keys()];
  }

  /** Makes a session that is `creating` and not yet listed. */
  create(
    seed: SessionSeed,
    { activeClients = [], origin }: Partial<Pick<SessionState, "activeClients" | "origin">> = {},
  ): SessionUris {
    const { provider = this.#providers.defaultProvider, title = "", workingDirectories, turns = [] } = seed;
    const session = seed.uri ?? this.#unusedUri(this.#env.vscodeUris ? provider : "ahp-session");
    const chat = this.#env.vscodeUris
      ? vscodeChatUri("default", session)
      : `ahp-chat:/${this.#env.nextId("default-chat")}`;
    const createdAt = this.#env.timestamp();
    const status = SessionStatus.Idle;
    const config = resolveConfig(this.#env, seed.config);
    const chatState = {
      resource: chat,
      title,
      status,
      modifiedAt: createdAt,
      turns,
      config: chatConfigOf(this.#env, config),
    };
    const state: SessionState = {
      provider,
      title,
      status,
      lifecycle: "creating",
      workingDirectories,
      origin,
      activeClients,
      chats: [summarizeChat(chatState)],
      defaultChat: chat,
      config,
      annotations: this.#env.modern
        ? { resource: annotationsUriFor(session), annotationCount: 0, entryCount: 0 }
        : undefined,
    };
    this.#channels.add("session", session, state, false);
    this.#channels.add("chat", chat, chatState, false);
    this.#entries.set(session, { createdAt, position: ++this.#made });
    this.#owners.set(chat, session);
    this.onCreated.run(session);
    return { session, chat };
  }

  /** Makes a session that is ready and listed at once, as if read from storage: no action is spent on it. */
  restore(seed: SessionSeed): SessionUris {
    const uris = this.create(seed);
    const channel = this.#channels.get(uris.session);
    if (channel) channel.state = { ...this.#channels.require("session", uris.session), lifecycle: "ready" };
    this.#announce(uris.session);
    return uris;
  }

  finishCreating(session: string, error: ErrorInfo | undefined): void {
    if (this.#channels.state("session", session)?.lifecycle !== "creating") return;
    if (!error) this.#announce(session);
    this.#channels.apply(session, error ? { type: "session/creationFailed", error } : { type: "session/ready" });
  }

  dispose(session: string): void {
    if (!this.#entries.delete(session)) return;
    for (const [chat, owner] of [...this.#owners]) {
      if (owner === session) this.removeChat(chat, { silently: this.#env.vscode });
    }
    this.#removeChannelsUnder(session);
    this.#channels.remove(session);
    if (this.#announcesRemovals) this.#notify("root/sessionRemoved", { session });
  }

  restart(): void {
    this.#announcesRemovals = !(this.#env.vscode && this.#env.options.silentLosses);
  }

  addChat(session: string, chat: ChatState): void {
    const { resource, interactivity, provider } = chat;
    const config = chatConfigOf(this.#env, this.#channels.require("session", session).config);
    this.#channels.add("chat", resource, { ...chat, config });
    this.#owners.set(resource, session);
    this.#channels.apply(session, {
      type: "session/chatAdded",
      summary: { ...summarizeChat(chat), interactivity, provider },
    });
  }

  removeChat(chat: string, { silently = false } = {}): void {
    const session = this.#owners.get(chat);
    this.#owners.delete(chat);
    this.#channels.remove(chat);
    this.#removeChannelsUnder(chat);
    if (session === undefined || silently) return;
    syncInputNeeded(this.#channels, session, chat);
    this.#channels.apply(session, { type: "session/chatRemoved", chat });
  }

  /** Last modified first, and of equals the last made. */
  list(): { summary: SessionSummary; position: number }[] {
    this.#announcesRemovals = true;
    return [...this.#entries.values()]
      .flatMap(({ announced, position }) => (announced ? [{ summary: announced, position }] : []))
      .sort((a, b) => Date.parse(b.summary.modifiedAt) - Date.parse(a.summary.modifiedAt) || b.position - a.position);
  }

  announceChanges(session: string): void {
    const entry = this.#entries.get(session);
    if (!entry?.announced) return;
    const summary = this.#summarize(session, entry);
    const changes = changesBetween(entry.announced, summary);
    entry.announced = summary;
    if (changes) this.#notify("root/sessionSummaryChanged", { session, changes });
  }

  /** A client may have chosen a URI of the same form. */
  #unusedUri(scheme: string): string {
    const uri = `${scheme}:/${this.#env.nextId("session")}`;
    return this.#channels.get(uri) ? this.#unusedUri(scheme) : uri;
  }

  #removeChannelsUnder(owner: string): void {
    for (const { uri, kind } of this.#channels.all()) {
      if (!uri.startsWith(`${owner}/`) || (kind !== "changeset" && kind !== "annotations")) continue;
      if (kind === "changeset" && !this.#env.vscode) this.#channels.apply(uri, { type: "changeset/cleared" });
      this.#channels.remove(uri);
    }
  }

  #announce(session: string): void {
    const entry = this.#entries.get(session);
    if (!entry) return;
    entry.announced = this.#summarize(session, entry);
    this.#notify("root/sessionAdded", { summary: entry.announced });
  }

  #summarize(resource: string, { createdAt }: Entry): SessionSummary {
    const state = this.#channels.require("session", resource);
    // With VS Code's habits, only a chat's own state says when it was modified.
    const chats = state.chats.map((chat) => ({
      ...chat,
      modifiedAt: this.#channels.state("chat", chat.resource)?.modifiedAt ?? createdAt,
    }));
    const summary = summarizeSession(resource, { ...state, chats }, createdAt);
    return {
      // A list of chats is optional, and is left out wherever it would have to be withheld from an older client.
      ...projectSummary(summary, this.#env.laterVscode ? "1.1" : "0.9"),
      provider: (this.#env.vscodeUris && resource.split(":")[0]) || state.provider,
      modifiedAt: new Date(summary.modifiedAt).toISOString(),
      origin: state.origin,
    };
  }

  #notify(method: string, params: object): void {
    this.#channels.notify(method, { channel: ROOT_URI, ...params });
  }
}
