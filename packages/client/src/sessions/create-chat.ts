import { fail, type Problem, type Result, type SessionState } from "@ahp/abstractions";
import type { HostConnection } from "../connection/types.js";
import { dialectOf, newChatUri } from "../dialect.js";
import { ownWait } from "../inputs/own-wait.js";
import { withLateReply } from "../support/late-reply.js";
import { objectsIn } from "../support/plain-data.js";
import { chatConfigProblem } from "./chat.js";
import { lacksCapability, wentUnanswered } from "./problems.js";
import { agentOf } from "./provider.js";
import type { ChatHandle, CreateChatOptions, SessionHandle } from "./types.js";

/** The options that say more than the session already does. Only those need a capability, and only those are sent. */
function differences(session: SessionState, host: HostConnection, options: CreateChatOptions) {
  const { workingDirectories, provider, source } = options;
  const own = Array.isArray(session.workingDirectories) ? session.workingDirectories : [];
  const canChoose = agentOf(host, session.provider)?.capabilities?.multipleWorkingDirectories;
  const isAll =
    workingDirectories?.every((uri) => own.includes(uri)) && own.every((uri) => workingDirectories.includes(uri));
  // A fork or a side chat has its source's agent.
  const inherited = objectsIn(session.chats).find(({ resource }) => source && resource === source.chat)?.provider;
  return {
    provider: provider === (inherited ?? session.provider) ? undefined : provider,
    workingDirectories: !canChoose && isAll ? undefined : workingDirectories,
  };
}

function refusalOf(session: SessionState, host: HostConnection, options: CreateChatOptions): Problem | undefined {
  const { source, config } = options;
  const { provider, workingDirectories } = differences(session, host, options);
  const { multipleChats, multipleWorkingDirectories } = agentOf(host, session.provider)?.capabilities ?? {};
  const connection = host.state.getSnapshot();
  const mixesAgents = connection.status === "connected" && connection.handshake.multipleChatProviders;
  if (!multipleChats) return lacksCapability("multipleChats");
  if (source && !multipleChats[source.kind]) return lacksCapability(`multipleChats.${source.kind}`);
  if (workingDirectories && !multipleWorkingDirectories) return lacksCapability("multipleWorkingDirectories");
  if (provider && !mixesAgents) return lacksCapability("multipleChatProviders");
  // Another agent has a schema of its own, which is known only once the chat exists.
  return config && chatConfigProblem(host, config, provider ? undefined : session.config?.schema);
}

export async function createChat(session: SessionHandle, options: CreateChatOptions): Promise<Result<ChatHandle>> {
  const { host, channel } = session;
  const { source, title, config, signal, timeoutMs } = options;
  const loaded = await channel.ready(options);
  if (!loaded.ok) return loaded;
  // The handshake, which has the host's capabilities, can come a moment after the session's state.
  const connected = await host.ready(options);
  if (!connected.ok) return connected;
  const refusal = refusalOf(loaded.value, host, options);
  if (refusal) return fail(refusal);

  const uri = options.uri ?? newChatUri(session.chat.uri);
  const params = { channel: session.uri, chat: uri, source, title, ...differences(loaded.value, host, options) };
  // Nobody else knows a URI that we chose, so nobody could remove the chat later.
  const discard = () => options.uri || void host.request("disposeChat", { channel: uri }, ownWait(host));
  const created = await withLateReply(host, {
    ...options,
    method: "createChat",
    send: (wait) => host.request("createChat", params, wait),
    late: (outcome) => (outcome.ok || wentUnanswered(outcome.problem)) && discard(),
  });
  if (!created.ok && !wentUnanswered(created.problem)) return created;
  const opened = created.ok ? await session.openChat(uri, options) : created;
  let outcome: Result<unknown> = opened;
  if (opened.ok) {
    const chat = opened.value;
    const isUntitled = title !== undefined && chat.getSnapshot().state?.title !== title;
    if (isUntitled && dialectOf(host).renamesChats) outcome = await chat.rename(title, { signal, timeoutMs });
    if (outcome.ok && config) outcome = await chat.configure(config, { signal, timeoutMs });
    if (!outcome.ok) chat.release();
  }
  if (outcome.ok) return opened;
  discard();
  return outcome;
}
