import { AhpError, type Clock, type ITransport, type Serializer, systemClock } from "@ahp/abstractions";
import { AhpClient, type ClientOptions, JsonSerializer } from "@ahp/client";
import { type ClientIdStore, MemoryClientIdStore } from "./client-ids/stores.js";
import { MultiHostClient } from "./multi-host-client.js";
import { closed } from "./problems.js";
import type { MultiHostOptions } from "./types.js";

/** Makes a wire-level client, which takes over the transport. */
export type AhpClientFactory = (transport: ITransport, options?: ClientOptions) => AhpClient;

export interface AhpServicesOptions extends MultiHostOptions {
  /** Default `AhpClient.connect`. It is given the shared options. */
  clientFactory?: AhpClientFactory;
  /** Default: a plain `MultiHostClient`. It is given the shared options. */
  createHosts?: (options: MultiHostOptions) => MultiHostClient;
}

export interface AhpServices extends AsyncDisposable {
  readonly serializer: Serializer;
  readonly clock: Clock;
  readonly clientIdStore: ClientIdStore;
  /** Its clients use the shared options, and are closed with the services. Throws once those are closed. */
  readonly clientFactory: AhpClientFactory;
  readonly hosts: MultiHostClient;
  /** Closes the hosts and clients, then disposes of any store, serializer or clock that is disposable. */
  close(): Promise<void>;
}

/**
 * One of each service, wired together, for an app to make at its start and dispose of at its end. Closing tries every
 * service, and then rejects with an `AggregateError` if any of them failed.
 *
 * @example
 * await using services = createAhpServices({ clientIdStore: new FileClientIdStore("state/client-ids") });
 * unwrap(await services.hosts.addHost({ id: "laptop", transport: webSocket(url) }));
 */
export function createAhpServices({
  clientFactory = (transport, options) => AhpClient.connect(transport, options),
  createHosts = (options) => new MultiHostClient(options),
  serializer = new JsonSerializer(),
  clock = systemClock,
  clientIdStore = new MemoryClientIdStore(),
  ...rest
}: AhpServicesOptions = {}): AhpServices {
  const hosts = createHosts({ ...rest, serializer, clock, clientIdStore });
  const onProblem: ClientOptions["onProblem"] = (problem, cause) => rest.onProblem?.(problem, cause, undefined);
  const clients = new Set<AhpClient>();
  let closing: Promise<void> | undefined;

  async function closeAll(): Promise<void> {
    const outcomes = await Promise.allSettled([hosts, ...clients].map(async (owner) => owner.close()));
    outcomes.push(...(await Promise.allSettled([...new Set([clientIdStore, serializer, clock])].map(dispose))));
    const failures = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
    if (failures.length) throw new AggregateError(failures, "Some services failed to close.");
  }

  const close = (): Promise<void> => {
    closing ??= closeAll();
    return closing;
  };

  return {
    serializer,
    clock,
    clientIdStore,
    hosts,
    clientFactory(transport, options) {
      if (closing) throw new AhpError(closed());
      const client = clientFactory(transport, { ...rest, serializer, clock, onProblem, ...options });
      clients.add(client);
      void client.closed.then(() => clients.delete(client));
      return client;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function dispose(service: object & Partial<AsyncDisposable & Disposable>): Promise<void> {
  await (service[Symbol.asyncDispose] ?? service[Symbol.dispose])?.call(service);
}
