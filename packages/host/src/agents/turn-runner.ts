import { type ActiveTurn, AhpError, type ChatState, problem } from "@ahp/abstractions";
import type { Change, Chat } from "../sessions/change.js";
import type { LiveSession } from "../sessions/live-session.js";
import { endTurn } from "../sessions/turn-flow.js";
import { INTERRUPTED } from "../store/records.js";
import { agentTurn, type TurnServices } from "./agent-turn.js";
import type { AgentRegistry } from "./registry.js";
import { TurnWriter } from "./turn-writer.js";

/** Runs an agent for each turn that starts, and stops it when its turn ends, whoever ends it. */
export class TurnRunner {
  readonly #services: TurnServices;
  readonly #agents: AgentRegistry;
  /** By chat. */
  readonly #running = new Map<string, TurnWriter>();
  #closed = false;

  constructor(services: TurnServices, agents: AgentRegistry) {
    this.#services = services;
    this.#agents = agents;
    services.catalogue.listen({
      committed: (session, change) => this.#committed(session, change),
      removed: (session, chats, whole) => this.#removed(session, chats, whole),
      saveFailed: (session, cause) => {
        for (const chat of session.chats.keys()) this.abandon(chat, cause);
      },
    });
  }

  /** Ends a chat's turn because the store is failing. */
  abandon(chat: string, cause: unknown): void {
    this.#running.get(chat)?.abandon(cause);
  }

  /** Ends every turn as interrupted, and runs no more. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#running.values()].map((writer) => this.#interrupt(writer)));
  }

  #interrupt(writer: TurnWriter): Promise<void> {
    const { session, chat, attempt } = writer;
    writer.stop();
    const edit = (change: Change): void => {
      if (change.find(chat)?.attempt !== attempt) return;
      endTurn(change, chat, { type: "chat/error", part: INTERRUPTED }, this.#services.runtime.clock.now());
    };
    // A failure has been reported, and the next start will read the turn as interrupted all the same.
    return session.change(edit).catch(() => this.#finish(chat, "interrupted"));
  }

  #committed(session: LiveSession, change: Change): void {
    for (const step of change.steps) {
      if (step.kind === "chat") this.#running.get(step.after.resource)?.observe(step);
    }
    for (const [uri, chat] of change.chats) {
      const writer = this.#running.get(uri);
      if (writer?.attempt === chat?.attempt) continue;
      const ended = chat?.state.turns.findLast(({ id }) => id === writer?.turnId);
      this.#finish(uri, ended?.state ?? "discarded");
      if (chat) this.#start(session, chat);
    }
  }

  #removed(session: LiveSession, chats: readonly string[], whole: boolean): void {
    for (const chat of chats) this.#finish(chat, "discarded");
    const { uri, provider } = session.ref;
    const agent = this.#agents.find(provider)?.agent;
    const gone = { session: uri, chats, whole };
    void this.#services.runtime.guard(`Telling the agent "${provider}" of a disposal`, () => agent?.disposed?.(gone));
  }

  #finish(chat: string, outcome: string): void {
    const writer = this.#running.get(chat);
    if (!writer) return;
    const { metrics, clock } = this.#services.runtime;
    const { provider } = writer.session.ref;
    this.#running.delete(chat);
    metrics.turns.add(-1, { provider });
    metrics.turnDuration.record(Math.max(0, clock.now() - writer.attempt.startedAt), { provider, outcome });
    writer.stop();
  }

  #start(session: LiveSession, { state, attempt }: Chat): void {
    const turn = state.activeTurn;
    if (!turn || !attempt) return;
    const { runtime } = this.#services;
    const writer = new TurnWriter(runtime, session, state.resource, turn.id, attempt);
    this.#running.set(state.resource, writer);
    runtime.metrics.turns.add(1, { provider: session.ref.provider });
    if (this.#closed) void this.#interrupt(writer);
    else {
      this.#run(writer, state, turn).then(
        () => writer.complete(),
        (cause) => writer.fail(cause),
      );
    }
  }

  async #run(writer: TurnWriter, state: ChatState, turn: ActiveTurn): Promise<void> {
    const { ref, record } = writer.session;
    const { sender } = writer.attempt;
    const served = this.#agents.require(ref.provider);
    const [missing] = this.#agents.missingTokens(served, sender);
    if (missing) {
      const detail = `The agent "${ref.provider}" needs a token for ${missing.resource}.`;
      const remedy = "Authenticate, and resume the turn.";
      throw new AhpError(problem("ProviderAuthenticationRequired", detail, { remedy, resumable: true }));
    }
    // Checked again, since the folders may have changed with a restart, or a link been put in a directory's place.
    const wanted = state.workingDirectories ?? record.state.workingDirectories ?? [];
    const directories = await this.#services.access.confined(wanted);
    if (writer.isRunning)
      await served.agent.run(agentTurn(this.#services, writer, { served, state, turn, directories }));
  }
}
