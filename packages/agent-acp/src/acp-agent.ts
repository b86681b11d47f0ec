import { AhpError } from "@ahp/abstractions";
import type { Agent, AgentContext } from "@ahp/host";
import { savedOffer } from "./answers.js";
import { type BridgeOwner, ChatBridge } from "./chat-bridge.js";
import { type AcpAgentOptions, setupFrom } from "./options.js";
import { tooManyProcesses } from "./problems.js";
import { detailsOf, settingsOf } from "./settings.js";

/**
 * Makes an agent for `createHost` from a program that speaks the Agent Client Protocol on standard input and output.
 * Each chat gets a process at its first turn. It runs with the host's own rights: this is no sandbox.
 *
 * Invalid options throw an `AhpError` with `ValidationFailed`. A command that is missing, exits, hangs or is not signed
 * in fails the turn with the cause and the remedy, and the next turn tries again.
 *
 * @example
 * const host = createHost({
 *   agents: [acpAgent({ provider: "gemini", command: "gemini", args: ["--acp"] })],
 *   workspace: folders([process.cwd()]),
 * });
 */
export function acpAgent(options: AcpAgentOptions): Agent {
  const setup = setupFrom(options);
  /** By chat, with the one that was used longest ago first. */
  const bridges = new Map<string, ChatBridge>();
  /** By chat, the processes that are on their way out. */
  const closing = new Map<string, Promise<void>>();
  let context: AgentContext | undefined;

  function retire(chat: string): void {
    const closed = bridges.get(chat)?.close();
    if (!closed) return;
    bridges.delete(chat);
    closing.set(chat, closed);
    void closed.then(() => closing.get(chat) === closed && closing.delete(chat));
  }

  function makeRoom(): void {
    if (bridges.size < setup.maxProcesses) return;
    const [chat] = [...bridges].find(([, bridge]) => bridge.isIdle) ?? [];
    if (chat === undefined) throw new AhpError(tooManyProcesses(setup));
    retire(chat);
  }

  function newBridge(chat: string): ChatBridge {
    makeRoom();
    const owner: BridgeOwner = {
      // An agent names its models and settings only in a session, so they are kept for the host's next start.
      discovered(offer) {
        context?.update(detailsOf(settingsOf(offer)));
        if (JSON.stringify({ offer }) !== JSON.stringify(context?.data)) void context?.save({ offer });
      },
      report: (problem) => context?.report(problem),
      expired: () => retire(chat),
    };
    return new ChatBridge(setup, owner, closing.get(chat) ?? Promise.resolve());
  }

  return {
    provider: setup.provider,
    displayName: setup.displayName,
    description: options.description,
    forks: false,
    config: "unknown",
    // A user who makes a session stricter must not leave one of its chats in a mode that never asks.
    configReachesChats: true,
    start(given) {
      context = given;
      const saved = savedOffer.safeParse(given.data).data;
      if (saved) given.update(detailsOf(settingsOf(saved.offer)));
    },
    run(turn) {
      const chat = turn.chat.uri;
      const bridge = bridges.get(chat) ?? newBridge(chat);
      bridges.delete(chat);
      bridges.set(chat, bridge);
      return bridge.run(turn);
    },
    async disposed({ chats }) {
      for (const chat of chats) retire(chat);
      await Promise.all(chats.map((chat) => closing.get(chat)));
    },
    async close() {
      for (const chat of [...bridges.keys()]) retire(chat);
      await Promise.all(closing.values());
    },
  };
}
