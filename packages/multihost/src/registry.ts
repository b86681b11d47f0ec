import { fail, ok, type Problem, type Result, systemClock } from "@ahp/abstractions";
import { type ConnectOptions, connect, type HostConnection, type HostState } from "@ahp/client";
import { chooseClientId } from "./client-ids/choose.js";
import { type ClientIdStore, MemoryClientIdStore } from "./client-ids/stores.js";
import { Member } from "./member.js";
import {
  cancelled,
  closed,
  duplicateHost,
  hostRemoved,
  invalidOption,
  notText,
  thrownBy,
  unknownHost,
} from "./problems.js";
import type { HostConfig, MultiHostOptions } from "./types.js";

export interface RegistryObserver {
  add(member: Member): void;
  remove(member: Member): void;
  state?(member: Member, state: HostState): void;
}

const STORE_TIMEOUT_MS = 30_000;

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";

/** Which hosts there are: it opens and closes their connections, and tells the views and streams. */
export class Registry {
  readonly members = new Map<string, Member>();
  readonly observers = new Set<RegistryObserver>();
  readonly #options: MultiHostOptions;
  readonly #store: ClientIdStore;
  /** Hosts whose client id is being chosen. Their ids are taken already. */
  readonly #joining = new Map<string, AbortController>();
  readonly #closing = new Set<Promise<void>>();
  #added = 0;
  closed = false;

  constructor(options: MultiHostOptions) {
    this.#options = options;
    this.#store = options.clientIdStore ?? new MemoryClientIdStore();
  }

  report(problem: Problem, cause?: unknown, hostId?: string): void {
    try {
      this.#options.onProblem?.(problem, cause, hostId);
    } catch {
      // `onProblem` is where failures go, so its own failure has nowhere to be reported.
    }
  }

  find(hostId: string): Result<Member> {
    const member = this.members.get(hostId);
    return member ? ok(member) : fail(this.closed ? closed() : unknownHost(hostId));
  }

  async add(config: HostConfig, signal?: AbortSignal): Promise<Result<HostConnection>> {
    const refusal = this.#refusalOf(config, signal);
    if (refusal) return fail(refusal);
    const { id } = config;
    const options = this.#optionsFor(config);
    const joining = new AbortController();
    this.#joining.set(id, joining);
    const clientId = await chooseClientId({
      store: this.#store,
      hostId: id,
      supplied: config.clientId,
      clock: options.clock ?? systemClock,
      timeoutMs: options.requestTimeoutMs ?? STORE_TIMEOUT_MS,
      signals: signal ? [signal, joining.signal] : [joining.signal],
      report: options.onProblem,
    });
    if (joining.signal.aborted) return fail(this.closed ? closed() : hostRemoved(id));
    this.#joining.delete(id);
    if (!clientId.ok) return clientId;

    const opened = this.#open(config, { ...options, clientId: clientId.value });
    if (!opened.ok) return opened;
    const member = opened.value;
    const ready = await member.connection.ready({ signal });
    member.refresh();
    if (member.removed) return fail(this.closed ? closed() : hostRemoved(id));
    if (ready.ok) return ok(member.connection);
    if (!config.keepOnFailure) await this.#retire(member);
    return ready;
  }

  async remove(hostId: string): Promise<Result<void>> {
    this.#joining.get(hostId)?.abort();
    if (this.#joining.delete(hostId)) return ok();
    const found = this.find(hostId);
    if (!found.ok) return found;
    await this.#retire(found.value);
    return ok();
  }

  /** Every host is gone when this returns, and every connection when its promise resolves. */
  async close(): Promise<void> {
    this.closed = true;
    for (const joining of this.#joining.values()) joining.abort();
    this.#joining.clear();
    for (const member of this.members.values()) void this.#retire(member);
    await Promise.all(this.#closing);
  }

  #refusalOf({ id, clientId, initialSubscriptions = [] }: HostConfig, signal?: AbortSignal): Problem | undefined {
    if (this.closed) return closed();
    if (!isText(id)) return notText("id");
    if (clientId !== undefined && !isText(clientId)) return notText("clientId");
    if (!Array.isArray(initialSubscriptions) || !initialSubscriptions.every((channel) => isText(channel?.uri))) {
      return invalidOption("initialSubscriptions", "a list of { kind, uri }");
    }
    if (this.members.has(id) || this.#joining.has(id)) return duplicateHost(id);
    return signal?.aborted ? cancelled() : undefined;
  }

  #optionsFor(config: HostConfig): ConnectOptions & Required<Pick<ConnectOptions, "onProblem">> {
    const given = Object.fromEntries(Object.entries(config).filter(([, value]) => value !== undefined));
    return {
      ...this.#options,
      ...given,
      transport: config.transport,
      auth: config.auth,
      onProblem: (problem, cause) => {
        this.report(problem, cause, config.id);
        try {
          config.onProblem?.(problem, cause);
        } catch (thrown) {
          this.report(thrownBy("A host's onProblem", thrown), thrown, config.id);
        }
      },
    };
  }

  #open({ id, label = id, initialSubscriptions = [] }: HostConfig, options: ConnectOptions): Result<Member> {
    let connection: HostConnection | undefined;
    try {
      connection = connect(options);
      for (const { kind, uri } of initialSubscriptions) {
        const channel = connection.channel(kind, uri);
        // Nobody else holds this lease to see that it has failed.
        void channel.ready({ timeoutMs: 0 }).then((loaded) => {
          if (!loaded.ok && channel.getSnapshot().status === "ended" && !member.removed) {
            options.onProblem?.(loaded.problem);
          }
        });
      }
    } catch (cause) {
      void connection?.close();
      return fail(thrownBy("Connecting", cause));
    }
    const member: Member = new Member({
      id,
      label,
      connection,
      order: this.#added++,
      clock: options.clock ?? systemClock,
      onState: (state) => {
        // The app may close a connection itself, and a closed one never comes back.
        if (state.status === "closed") void this.#retire(member);
        else for (const observer of this.observers) observer.state?.(member, state);
      },
    });
    this.members.set(id, member);
    for (const observer of this.observers) observer.add(member);
    return ok(member);
  }

  #retire(member: Member): Promise<void> {
    this.members.delete(member.id);
    for (const observer of this.observers) observer.remove(member);
    member.retire();
    const closing = member.connection.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
    return closing;
  }
}
