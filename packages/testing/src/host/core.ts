import {
  type ActionOrigin,
  AUTOMATIONS_URI,
  type ChatAction,
  type Clock,
  ROOT_URI,
  type StateAction,
  systemClock,
} from "@ahp/abstractions";
import { Agent } from "../agent/agent.js";
import { ActionLog } from "./action-log.js";
import { ActiveClients } from "./active-clients.js";
import { Channels } from "./channels.js";
import { commitChatAction } from "./chat-sync.js";
import { FileSystem } from "./files/file-system.js";
import { Watches } from "./files/watches.js";
import { History } from "./history.js";
import type { TestHostOptions } from "./options.js";
import { Providers } from "./providers.js";
import { Sessions } from "./sessions.js";
import { Terminals } from "./terminals/terminals.js";
import { HostRequests } from "./wire/host-requests.js";
import { Network } from "./wire/network.js";
import { overTheWire } from "./wire/over-the-wire.js";
import { Router } from "./wire/router.js";

/** Wires the parts of a host together. `TestHost` is its public face. */
export class Core {
  readonly options: TestHostOptions;
  readonly clock: Clock;
  readonly vscode: boolean;
  readonly network: Network;
  readonly log: ActionLog;
  readonly providers: Providers;
  readonly files: FileSystem;
  readonly router = new Router(this);
  readonly hostRequests = new HostRequests();
  readonly channels = new Channels(this);
  readonly history = new History(this);
  readonly sessions = new Sessions(this);
  readonly activeClients = new ActiveClients(this);
  readonly terminals = new Terminals(this);
  readonly watches = new Watches(this);
  readonly agent = new Agent(this);
  /** The ids that may `reconnect`. */
  readonly knownClients = new Set<string>();
  /** Reasons with which to reject the next dispatches. */
  readonly rejections: string[] = [];
  readonly #counters = new Map<string, number>();

  constructor(options: TestHostOptions) {
    this.options = options;
    this.clock = options.clock ?? systemClock;
    this.vscode = options.habits === "vscode";
    this.network = new Network(this);
    this.log = new ActionLog(this, options.replayBufferSize ?? 1000);
    this.providers = new Providers(this);
    this.files = new FileSystem(this.clock, (change) => this.watches.report(change));
    this.channels.add("root", ROOT_URI, {
      agents: this.providers.advertised(),
      config: { schema: { type: "object", properties: {} }, values: {} },
      _meta: this.vscode ? { hostBuild: { version: "1.139.1", quality: "stable" } } : undefined,
    });
    this.channels.add("automation", AUTOMATIONS_URI, { entries: [] });
  }

  /** Counted, never random, so that the same input gives the same frames. */
  nextId(prefix: string): string {
    const count = (this.#counters.get(prefix) ?? 0) + 1;
    this.#counters.set(prefix, count);
    return `${prefix}-${count}`;
  }

  timestamp(): string {
    return new Date(this.clock.now()).toISOString();
  }

  /** Applies an action, and all that follows from it on other channels. A channel that is gone takes none. */
  apply(uri: string, given: StateAction, origin?: ActionOrigin): void {
    const channel = this.channels.get(uri);
    if (!channel) return;
    const action = overTheWire(given);
    if (channel.kind === "chat") {
      commitChatAction(this, channel, action as ChatAction, origin);
      this.agent.chatChanged(uri);
      return;
    }
    this.channels.commit(channel, action, origin);
    if (channel.kind === "session") this.sessions.announceChanges(uri);
    if (channel.kind === "terminal") this.terminals.changed(action.type);
  }

  restart(): void {
    this.network.drop();
    this.knownClients.clear();
    this.providers.forgetTokens();
    this.agent.interrupt();
    this.activeClients.restart();
    this.terminals.restart();
    this.sessions.restart();
    this.history.restart();
    this.log.restart();
    this.channels.restart();
  }

  close(): Promise<void> {
    const closing = this.network.close();
    this.agent.close();
    this.activeClients.cancelTimers();
    return closing;
  }
}
