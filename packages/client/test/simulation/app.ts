import { getEventListeners } from "node:events";
import { connect, ROOT_URI, reducers, reducersFor } from "@ahp/client";
import { DispatchAudit } from "./dispatch-audit.js";
import { LeaseAudit } from "./lease-audit.js";
import { Line } from "./line.js";
import { HANDLER_FAULT } from "./turn-audit.js";

/** One app: a connection, all that it holds and waits for, and the audits of those. */
export class App {
  readonly world;
  readonly name: string;
  readonly line: Line;
  readonly host;
  readonly dispatches = new DispatchAudit(this);
  /** Given to every call that takes one, and never aborted, to show any listener that is left on it. */
  readonly signal = new AbortController().signal;
  /** Every lease that has not ended, the agent layer's too. */
  leases: LeaseAudit[] = [];
  /** The leases that the app took itself. */
  readonly held = [];
  readonly sessions = [];
  readonly turns = [];
  readonly spoiledSubscriptions = new Set<string>();
  readonly blockedSubscriptions = new Set<string>();
  /** The reducers of the version that was agreed. */
  reducers = reducers;
  closed = false;
  readonly #unsettled = new Set<{ what: string }>();
  readonly #timers = new Set<object>();
  readonly #toolRuns = new Set<string>();
  #leasesTaken = 0;

  constructor(world, name: string) {
    let chance = world.plan.jitter;
    this.world = world;
    this.name = name;
    this.line = new Line(world, name, {
      arriving: (link, message, request) => this.#arriving(link, message, request),
      arrived: () => {
        for (const audit of this.leases) if (audit.eager) audit.checkHad();
      },
      blocked: (uri) => this.blockedSubscriptions.add(uri),
      spoiled: (request) => request?.method === "subscribe" && this.spoiledSubscriptions.add(request.params.channel),
    });
    const connection = connect({
      clientId: name,
      transport: this.line.transport,
      serializer: this.dispatches,
      clock: { now: () => world.clock.now(), setTimer: (ms, callback) => this.#setTimer(ms, callback) },
      random: () => (chance++ * 0.618) % 1,
      auth: () => "a-token",
      onProblem: (problem, cause) => {
        world.log?.(`${name} reports ${problem.detail}`);
        if (cause instanceof Error && cause.message !== HANDLER_FAULT) world.violate(`${name} caught ${cause.stack}`);
      },
    });
    this.host = Object.create(connection, {
      channel: { value: (...args) => this.#audited(connection.channel(...args)) },
    });
    connection.state.subscribe(() => {
      if (connection.clientId !== name) world.reach("recovery: new client id");
      if (connection.state.getSnapshot().problem?.detail.includes("silent")) world.reach("recovery: keep-alive");
      this.line.moment("listener");
    });
    this.host.channel("root", ROOT_URI);
  }

  /** Tools that take no time, some time, or longer than an outage. */
  toolsTaking(ms: number) {
    const tool = (needsApproval: boolean) => ({
      description: "A tool of the app's.",
      inputSchema: { type: "object" },
      run: async (input) => {
        const { world, name } = this;
        world.log?.(`${name} runs ${input.call}`);
        world.reach(`tool: ${needsApproval ? "run after approval" : "run"}`);
        if (this.#toolRuns.has(input.call)) world.violate(`${name} ran ${input.call} twice.`);
        if (needsApproval && !world.ledger.approvedInputs.has(JSON.stringify(input)))
          world.violate(`${name} ran ${input.call} with no approval.`);
        this.#toolRuns.add(input.call);
        if (ms) await this.sleep(ms);
        return "Done.";
      },
    });
    return { lookup: tool(false), erase: tool(true) };
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.world.clock.setTimer(ms, resolve));
  }

  expectToSettle<T>(what: string, promise: Promise<T>): Promise<T> {
    const entry = { what };
    this.#unsettled.add(entry);
    return promise.finally(() => this.#unsettled.delete(entry));
  }

  get busy(): boolean {
    return this.#unsettled.size > 0;
  }

  checkAtRest(): void {
    for (const audit of this.leases) audit.checkAtRest();
    this.leases = this.leases.filter(({ lease }) => lease.getSnapshot().status !== "ended");
  }

  checkSettled(): void {
    for (const { what } of this.#unsettled) this.world.violate(`${this.name}'s ${what} never settled.`);
    this.dispatches.checkSettled();
  }

  reconnect(): void {
    if (this.line.current) this.line.current.replaced = true;
    void this.expectToSettle("reconnect()", this.host.reconnect({ signal: this.signal }));
  }

  close(): void {
    this.closed = true;
    this.line.disarm();
    for (const turn of this.turns) turn.answer(false);
    void this.expectToSettle("close()", this.host.close());
  }

  checkNothingIsLeft(): void {
    const left = {
      timers: this.#timers.size,
      "listeners on the app's signal": getEventListeners(this.signal, "abort").length,
      "open transports": this.line.links.filter((link) => !link.closedByClient).length,
      "leases that have not ended": this.leases.length,
      subscriptions: this.host.subscriptions.length,
    };
    for (const [what, count] of Object.entries(left)) {
      if (count) this.world.violate(`After close(), ${this.name} has ${what}: ${count}.`);
    }
  }

  #audited(lease) {
    this.world.ledger.follow(lease.kind, lease.uri);
    this.dispatches.track(lease);
    this.leases.push(new LeaseAudit(this, lease, (this.world.plan.jitter + this.#leasesTaken++) % 3 === 0));
    return lease;
  }

  #setTimer(ms: number, callback: () => void): () => void {
    const timer = {};
    this.#timers.add(timer);
    const cancel = this.world.clock.setTimer(ms, () => {
      this.#timers.delete(timer);
      callback();
    });
    return () => {
      this.#timers.delete(timer);
      cancel();
    };
  }

  #arriving(link, { method, params, result, error }, request): void {
    const { world, dispatches } = this;
    if (link.replaced) return;
    if (result?.protocolVersion) this.reducers = reducersFor(result.protocolVersion);
    if (result?.type === "replay") dispatches.replayArriving();
    if (method === "action" && link.greeted) dispatches.echoArriving(params, false);
    for (const envelope of result?.actions ?? []) dispatches.echoArriving(envelope, true);
    for (const snapshot of result?.snapshots ?? [result?.snapshot]) {
      if (snapshot) dispatches.snapshotArriving(link, snapshot.resource);
    }
    if (result?.nextCursor) world.reach("catalogue: paged");
    if (request?.method !== "reconnect") return;
    if (error) world.reach("recovery: restart");
    else if (result.type === "snapshot") world.reach("recovery: snapshots");
    else if (result.actions.length) world.reach("recovery: replay");
    if (result?.missing?.length) world.reach("recovery: missing");
  }
}
