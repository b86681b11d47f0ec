import { problem } from "@ahp/abstractions";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { AgentRegistry } from "./agents/registry.js";
import { TurnRunner } from "./agents/turn-runner.js";
import { type Host, type HostOptions, LOCAL_PRINCIPAL } from "./options.js";
import { reportApprovals } from "./server/approvals.js";
import { Clients } from "./server/clients.js";
import { agentCommands } from "./server/commands/agents.js";
import { listingCommands } from "./server/commands/listing.js";
import { resourceCommands } from "./server/commands/resources.js";
import { sessionCommands } from "./server/commands/sessions.js";
import { subscriptionCommands } from "./server/commands/subscriptions.js";
import { Connection, type ConnectionServices } from "./server/connection.js";
import { linkedTransports } from "./server/in-process.js";
import { Link } from "./server/link.js";
import { ListCatchUp } from "./server/list-catch-up.js";
import { Catalogue } from "./sessions/catalogue.js";
import { Sequencer } from "./state/sequencer.js";
import { memoryStore } from "./store/memory-store.js";
import { Storage } from "./store/storage.js";
import { Access } from "./support/access.js";
import { invalidOption, refuseStrayOptions, unavailable } from "./support/problems.js";
import { createRuntime } from "./support/runtime.js";
import { within } from "./support/within.js";

const OPTIONS = "agents store workspace authorize onApproval onProblem limits serverInfo meterProvider clock";

/** Builds the host's parts, each on those before it. */
export function assemble(options: HostOptions): ConnectionServices & { readonly storage: Storage } {
  refuseStrayOptions(options, OPTIONS);
  const runtime = createRuntime(options);
  const { limits } = runtime;
  const serializer = new AjvSerializer({
    role: "host",
    checkOutgoing: false,
    maxDepth: Math.min(limits.maxDepth, 1024),
  });
  const storage = new Storage(options.store ?? memoryStore(), runtime);
  const sequencer = new Sequencer(limits);
  const agents = new AgentRegistry(options.agents, runtime, sequencer);
  const access = new Access(options, runtime);
  const catalogue = new Catalogue(runtime, storage, sequencer);
  const shared = { runtime, sequencer, agents, access, catalogue };
  reportApprovals(catalogue, runtime, options.onApproval);
  return {
    ...shared,
    storage,
    serializer,
    turns: new TurnRunner(shared, agents),
    clients: new Clients(runtime, catalogue, options.authorize && storage),
    listCatchUp: new ListCatchUp(catalogue, sequencer),
    serverInfo: options.serverInfo ?? { name: "@ahp/host" },
    started: agents.start(storage),
    commands: {
      ...subscriptionCommands(shared),
      ...listingCommands(shared),
      ...sessionCommands(shared),
      ...agentCommands(shared),
      ...resourceCommands(shared, storage),
    },
  };
}

/** Takes connections for the parts, and closes them in the right order. */
export function serve(services: ReturnType<typeof assemble>): Host {
  const { runtime, turns, catalogue, clients, agents, storage } = services;
  const { limits, metrics, clock } = runtime;
  const links = new Set<Link>();
  /** Links that have closed, and whose last frames are still being handled. */
  const draining = new Set<Link>();
  let accepted = 0;
  let closing: Promise<void> | undefined;

  const accept: Host["accept"] = (transport, { principal = LOCAL_PRINCIPAL } = {}) => {
    if (typeof principal !== "string" || !principal)
      throw invalidOption("principal", "must be a string that isn't empty");
    const link = new Link(transport, principal, ++accepted, runtime);
    links.add(link);
    metrics.connections.add(1);
    new Connection(services, link).start(() => {
      links.delete(link);
      metrics.connections.add(-1);
      draining.add(link);
      void link.drained.then(() => draining.delete(link));
    });
    if (closing) void link.close();
    else if (links.size > limits.maxConnections) {
      link.drop("too_many_connections", `came when the host already had ${limits.maxConnections} (maxConnections)`);
    }
  };

  const closeLinks = () => Promise.all([...links].map((link) => link.close()));
  const closeStore = () => runtime.guard("Closing the store", () => storage.close());

  async function windDown(): Promise<void> {
    for (const link of [...links, ...draining]) link.ignore();
    clients.close();
    await turns.close();
    await catalogue.flush();
    await services.started;
    await Promise.all([closeLinks(), agents.close()]);
    // An agent may have saved its data as it closed.
    await catalogue.flush();
    await closeStore();
  }

  async function shutDown(): Promise<void> {
    const isLate = await within(clock, limits.closeTimeoutMs, runtime.guard("Closing the host", windDown)).catch(
      () => true,
    );
    catalogue.close();
    if (!isLate) return;
    const detail = `An agent, a client or the store took over ${limits.closeTimeoutMs} ms (closeTimeoutMs) to close.`;
    runtime.report(problem("Timeout", detail));
    void closeLinks();
    void agents.close();
    void closeStore();
  }

  function close(): Promise<void> {
    closing ??= Promise.resolve().then(shutDown);
    return closing;
  }

  return {
    limits,
    accept,
    async transport() {
      if (closing) throw unavailable("The host has closed.");
      const [client, server] = linkedTransports();
      accept(server);
      return client;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

/**
 * Makes a host for these agents. It serves nobody until it is given a connection, by `listen` in `@ahp/host/node`,
 * `host.accept` or `host.transport`.
 *
 * Throws an `AhpError` with `ValidationFailed` if an option is unknown or invalid. Nothing later stops the host: an agent
 * that throws fails its own turn, a change that the store can't take is refused, and `onProblem` is told of each.
 *
 * @example
 * await using host = createHost({ agents: [{ provider: "echo", run: (turn) => turn.text(turn.prompt) }] });
 * await using server = await listen(host, { port: 5172, token });
 */
export const createHost = (options: HostOptions): Host => serve(assemble(options));
