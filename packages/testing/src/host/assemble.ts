import { type ChatAction, type ITransport, ROOT_URI } from "@ahp/abstractions";
import { Agent } from "../agent/agent.js";
import { Dispatcher } from "./actions/dispatcher.js";
import { Automations } from "./automations/automations.js";
import { AutomationRuns } from "./automations/runs.js";
import { Changesets } from "./changes/changesets.js";
import { Contents } from "./changes/contents.js";
import { automationCommands } from "./commands/automations.js";
import { catalogueCommands } from "./commands/catalogue.js";
import { changesetCommands } from "./commands/changesets.js";
import { chatCommands } from "./commands/chats.js";
import { dispatchCommands } from "./commands/dispatch.js";
import { handshakeCommands } from "./commands/handshake.js";
import { resourceCommands } from "./commands/resources.js";
import { sessionCommands } from "./commands/sessions.js";
import { subscriptionCommands } from "./commands/subscriptions.js";
import { terminalCommands } from "./commands/terminals.js";
import { createEnvironment } from "./environment.js";
import { FileSystem } from "./files/file-system.js";
import { Watches } from "./files/watches.js";
import type { TestHostOptions } from "./options.js";
import { Providers } from "./providers.js";
import { ActiveClients } from "./sessions/active-clients.js";
import { serveAnnotations } from "./sessions/annotations.js";
import { commitChatAction } from "./sessions/chat-sync.js";
import { History } from "./sessions/history.js";
import { mirrorPlugins } from "./sessions/plugins.js";
import { Sessions } from "./sessions/sessions.js";
import { SignIns } from "./sign-ins.js";
import { ActionLog } from "./state/action-log.js";
import { Channels } from "./state/channels.js";
import { Terminals } from "./terminals/terminals.js";
import { jsonCodec, serializerCodec } from "./wire/codec.js";
import { HostRequests } from "./wire/host-requests.js";
import { pingSilentClients } from "./wire/liveness.js";
import { Network } from "./wire/network.js";
import { Router } from "./wire/router.js";

/** The releases that name themselves in the root state. A later one does so in the handshake. */
const VSCODE_BUILDS: Readonly<Record<string, string>> = { vscode: "1.139.1", "vscode-1.141": "1.141.0" };

/**
 * Builds the parts of a host from the bottom up. Each is given only the parts below it that it needs, and reaches
 * those above it only through a `Hook`.
 */
export function assemble(options: TestHostOptions) {
  const env = createEnvironment(options);
  const network = new Network(env);
  const hostRequests = new HostRequests(network);
  const log = new ActionLog(env, network);
  const channels = new Channels({ env, network, log });
  const providers = new Providers({ env, network, channels });
  const build = VSCODE_BUILDS[options.habits ?? "spec"];
  channels.add("root", ROOT_URI, {
    agents: providers.advertised(),
    config: { schema: { type: "object", properties: {} }, values: {} },
    _meta: build ? { hostBuild: { version: build, quality: "stable" } } : undefined,
  });

  const files = new FileSystem(env.clock);
  const watches = new Watches({ env, network, channels, files });
  const terminals = new Terminals({ env, channels });
  const history = new History({ env, channels, log });
  const sessions = new Sessions({ env, channels, providers });
  channels.commitThrough("chat", (channel, action, origin) =>
    commitChatAction({ env, log, channels, history, sessions }, channel, action as ChatAction, origin),
  );
  serveAnnotations({ env, channels, sessions });
  mirrorPlugins({ channels, sessions });
  const activeClients = new ActiveClients({ env, network, channels, sessions });
  const signIns = new SignIns({ env, channels });
  const contents = new Contents({ env, files });
  const changesets = new Changesets({ env, channels, sessions, files, contents });
  history.onRenamed.add((chat, oldId, newId) => changesets.turnRenamed(chat, oldId, newId));

  const agent = new Agent({ env, channels, sessions, providers, terminals, signIns, contents, changesets });
  const runs = new AutomationRuns({ env, channels, sessions, agent });
  const automations = new Automations({ env, channels, runs });

  const rules = { env, channels, sessions, providers, automations, changesets };
  const dispatcher = new Dispatcher({ ...rules, log, agent, terminals, activeClients });
  const router = new Router(env, hostRequests, {
    ...handshakeCommands({ env, network, log, channels, history, providers, signIns, activeClients }),
    ...subscriptionCommands({ channels, history, activeClients, watches }),
    ...dispatchCommands(dispatcher),
    ...catalogueCommands({ env, sessions }),
    ...sessionCommands({ env, channels, providers, sessions }),
    ...chatCommands({ env, channels, history, providers, sessions, agent }),
    ...terminalCommands({ env, channels, terminals }),
    ...resourceCommands({ env, files, watches }),
    ...changesetCommands({ env, channels, changesets }),
    ...automationCommands(automations),
  });
  network.onMessage.add((connection, decoded) => router.receive(connection, decoded));
  if (env.laterVscode) pingSilentClients(env.clock, network, hostRequests);

  function accept(transport: ITransport): void {
    const { serializer } = options;
    network.accept(transport, serializer ? serializerCodec(serializer, (uri) => channels.get(uri)?.kind) : jsonCodec);
  }

  function restart(): void {
    network.forgetClients();
    providers.forgetTokens();
    signIns.forgetTokens();
    agent.interrupt();
    // The log and the channels go last, since the others still send actions as they restart.
    for (const part of [activeClients, terminals, sessions, history, log, channels]) part.restart();
  }

  function close(): Promise<void> {
    const closing = network.close();
    agent.close();
    changesets.close();
    activeClients.cancelTimers();
    return closing;
  }

  const wire = { network, hostRequests, router, dispatcher };
  return {
    env,
    ...wire,
    log,
    channels,
    providers,
    signIns,
    files,
    terminals,
    history,
    sessions,
    agent,
    accept,
    restart,
    close,
  };
}
