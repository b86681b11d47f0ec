import { ROOT_URI } from "@ahp/client";
import { difference, same, sameAsBefore } from "./same.js";

/** Holds one lease to the promise: its state is right, or it says that it isn't. */
export class LeaseAudit {
  readonly lease;
  /** Reading state changes how it is computed, so some leases are read at every chance and others rarely. */
  readonly eager: boolean;
  readonly #client;
  readonly #channel;
  readonly #sameAsEvents = sameAsBefore();
  readonly #sameAsHost = sameAsBefore();
  /** How far through the host's history it has come. It must never go back. */
  #position = -1;
  #lastSeen;
  #reduced;
  #listedBySession = false;
  released = false;
  streamEnded = false;

  constructor(client, lease, eager: boolean) {
    this.#client = client;
    this.#channel = client.world.ledger.channels.get(lease.uri);
    this.lease = lease;
    this.eager = eager;
    const release = lease.release.bind(lease);
    lease.release = () => {
      this.released = true;
      release();
    };
    lease.onEvent(() => {
      if (eager) this.checkHad();
      client.line.moment("listener");
    });
    if (eager) lease.subscribe(() => this.checkHad());
    this.#noteListing();
    void this.#reduceEvents();
  }

  /** Holds at any moment. */
  checkHad(): void {
    const { status, state, stalled } = this.lease.confirmed.getSnapshot();
    if (status === "stale") this.#client.world.reach(`channel: ${stalled ? "stalled" : "stale"}`);
    if (status !== "live" || state === this.#lastSeen) return;
    const { history } = this.#channel;
    let at = Math.max(this.#position, 0);
    while (at < history.length && !same(state, history[at])) at++;
    this.#lastSeen = state;
    if (at < history.length) this.#position = at;
    else if (history.some((had) => same(state, had))) this.#violate("has gone back to an earlier state");
    else this.#violate(`is live with a state that the host never had: ${difference(state, history.at(-1))}`);
  }

  /** Holds whenever no microtask is waiting. */
  checkAtRest(): void {
    const { lease } = this;
    const { status, state, problem } = lease.confirmed.getSnapshot();
    this.checkHad();
    this.#noteListing();
    if (status === "ended") this.#checkEnd(problem);
    if (status !== "live" && status !== "stale") return;
    const shown = lease.getSnapshot().state;
    const expected = this.#client.dispatches.expectedView(lease.kind, lease.uri, state);
    if (expected !== state) this.#client.world.reach("channel: optimistic");
    if (!same(shown, expected))
      this.#violate(`shows other than its confirmed state and pending actions: ${difference(shown, expected)}`);
    if (status !== "live") return;
    if (!this.#sameAsEvents(this.#reduced, state))
      this.#violate(`differs from its events: ${difference(this.#reduced, state)}`);
    const current = this.#channel.history.at(-1);
    const { line } = this.#client;
    if (!line.current.clear || line.mayHoldBack(lease.uri) || this.#sameAsHost(state, current)) return;
    if (current) this.#violate(`is live and behind, with nothing in flight: ${difference(state, current)}`);
    else if (!this.#cannotLearnOfDisposal && !this.#awaitsBlockedNews)
      this.#violate("is live, but the host has disposed of it");
  }

  /** Holds once the faults have stopped for long enough. */
  checkRecovered(): void {
    const { status, problem } = this.lease.getSnapshot();
    if (status === "live") this.#client.world.reach(`channel: ${this.lease.kind} live at the end`);
    else if (status !== "ended") this.#violate(`is still ${status}${problem ? `: ${problem.detail}` : ""}`);
  }

  /** Only a chat's session tells of its disposal, and nothing leads from an opaque URI to that session. */
  get #cannotLearnOfDisposal(): boolean {
    const { plan, ledger } = this.#client.world;
    const { kind, session } = this.#channel;
    const alone = kind === "chat" && ledger.channels.get(session).history.at(-1);
    return (
      ["spec", "vscode-next"].includes(plan.habits) && !!alone && !this.#listedBySession && !this.#channel.isDefault
    );
  }

  /** The news comes on its session or on the root. While a session will not load, a chat can only ask now and then. */
  get #awaitsBlockedNews(): boolean {
    const { line, blockedSubscriptions, leases } = this.#client;
    const { session, isDefault } = this.#channel;
    const isLive = ({ lease }) => lease.uri === session && lease.getSnapshot().status === "live";
    return (
      line.mayHoldBack(session ?? ROOT_URI) || (!isDefault && blockedSubscriptions.has(session) && !leases.some(isLive))
    );
  }

  #noteListing(): void {
    const { uri, session } = this.#channel;
    if (!session) return;
    this.#listedBySession ||= this.#client.leases.some(({ lease }) => {
      const synced = lease.uri === session ? lease.confirmed.getSnapshot() : undefined;
      return synced?.status === "live" && synced.state.chats.some(({ resource }) => resource === uri);
    });
  }

  #checkEnd(problem): void {
    const { world, closed, spoiledSubscriptions, blockedSubscriptions } = this.#client;
    if (!this.streamEnded) this.#violate("has ended, but its events() has not");
    if (this.released || closed) return;
    const wasGone = this.#channel.history.lastIndexOf(undefined) > this.#position;
    const excuses = { ProtocolViolation: spoiledSubscriptions, HostError: blockedSubscriptions };
    const neverLoaded = this.#position < 0 && excuses[problem.code]?.has(this.lease.uri);
    if (problem.code === "NotFound" && wasGone) world.reach(`channel: ${this.lease.kind} ended`);
    else if (!neverLoaded) this.#violate(`has ended for no reason: ${problem.code}, ${problem.detail}`);
  }

  async #reduceEvents(): Promise<void> {
    const { lease } = this;
    try {
      for await (const event of lease.events({ signal: this.#client.signal })) {
        if (event.type === "snapshot") this.#reduced = event.state;
        else if (event.type === "action" && event.envelope.rejectionReason === undefined)
          this.#reduced = this.#client.reducers[lease.kind](this.#reduced, event.envelope.action);
      }
    } catch (error) {
      if (!error.problem) this.#violate(`gave events that cannot be reduced: ${error}`);
    }
    this.streamEnded = true;
    if (lease.getSnapshot().status !== "ended") this.#violate("has not ended, but its events() has");
  }

  #violate(what: string): void {
    this.#client.world.violate(`${this.#client.name}'s ${this.lease.uri} ${what}.`);
  }
}
