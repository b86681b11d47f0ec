import type {
  AutomationEntry,
  AutomationRunLifecycle,
  AutomationRunState,
  AutomationRunSummary,
} from "@ahp/abstractions";
import type { Agent } from "../../agent/agent.js";
import type { Environment } from "../environment.js";
import { Hook } from "../hook.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Channels } from "../state/channels.js";

interface Needs {
  readonly env: Environment;
  readonly channels: Channels;
  readonly sessions: Sessions;
  readonly agent: Agent;
}

/** How many finished runs an automation lists. */
export const RUN_HISTORY_LIMIT = 50;

export const isFinished = ({ status }: AutomationRunLifecycle): boolean => status !== "pending" && status !== "running";

/** Runs automations. Each run is one turn in a new session, and ends as that turn does. */
export class AutomationRuns {
  readonly onChanged = new Hook<[AutomationRunSummary]>();
  readonly #env: Environment;
  readonly #channels: Channels;
  readonly #sessions: Sessions;
  readonly #agent: Agent;
  /** The runs in progress, by their chat. */
  readonly #running = new Map<string, string>();

  constructor({ env, channels, sessions, agent }: Needs) {
    this.#env = env;
    this.#channels = channels;
    this.#sessions = sessions;
    this.#agent = agent;
    channels.onApplied.add(({ uri }) => this.#chatChanged(uri));
    channels.onRemoved.add(({ uri }) => this.#chatChanged(uri));
  }

  /** Returns the URI of a run that is still pending. */
  start(entry: AutomationEntry): string {
    const resource = `ahp-automation-run:/${this.#env.nextId("run")}`;
    this.#channels.add("automationRun", resource, {
      resource,
      automation: entry.resource,
      origin: { kind: "manual" },
      lifecycle: { status: "pending", createdAt: this.#env.timestamp() },
      sessions: [],
    });
    this.#announce(resource);
    queueMicrotask(() => this.#begin(resource, entry));
    return resource;
  }

  cancel(run: string): void {
    const chat = [...this.#running].find(([, running]) => running === run)?.[0];
    const turn = this.#channels.state("chat", chat ?? "")?.activeTurn;
    if (chat === undefined || !turn) {
      const { lifecycle } = this.#channels.require("automationRun", run);
      this.#move(run, { ...lifecycle, status: "cancelled", completedAt: this.#env.timestamp() });
      return;
    }
    const duration = this.#env.clock.now() - Date.parse(turn.startedAt);
    this.#channels.apply(chat, { type: "chat/turnCancelled", turnId: turn.id, duration });
  }

  #begin(run: string, { resource: automation, definition }: AutomationEntry): void {
    const lifecycle = this.#channels.state("automationRun", run)?.lifecycle;
    if (lifecycle?.status !== "pending") return;
    this.#move(run, { ...lifecycle, status: "running", startedAt: this.#env.timestamp() });
    const { provider, workingDirectories, config, model, agent } = definition.session ?? {};
    const origin = this.#env.vscode ? undefined : ({ kind: "automation", automation, run } as const);
    const seed = { title: definition.title, provider, workingDirectories, config };
    const { session, chat } = this.#sessions.create(seed, { origin });
    this.#channels.apply(run, { type: "automationRun/sessionSet", session });
    this.#channels.apply(run, { type: "automationRun/primarySessionChanged", primarySession: session });
    this.#announce(run);
    this.#agent.startTurn(chat, { model, agent, ...definition.message });
    this.#running.set(chat, run);
  }

  #chatChanged(chat: string): void {
    const run = this.#running.get(chat);
    if (run === undefined) return;
    const state = this.#channels.state("chat", chat);
    if (state?.activeTurn) return;
    this.#running.delete(chat);
    const lifecycle = this.#channels.state("automationRun", run)?.lifecycle;
    if (lifecycle?.status !== "running") return;
    const turn = state?.turns.at(-1);
    const last = turn?.responseParts.at(-1);
    const ended = { ...lifecycle, completedAt: this.#env.timestamp() };
    if (turn?.state === "complete") {
      this.#move(run, { ...ended, status: "completed", usage: this.#env.vscode ? undefined : turn.usage });
    } else if (turn?.state === "cancelled") this.#move(run, { ...ended, status: "cancelled" });
    else {
      const gone = { errorType: "sessionDisposed", message: "The run's session was disposed of." };
      this.#move(run, { ...ended, status: "failed", error: last?.kind === "error" ? last.error : gone });
    }
  }

  #move(run: string, lifecycle: AutomationRunState["lifecycle"]): void {
    this.#channels.apply(run, { type: "automationRun/lifecycleChanged", lifecycle });
    this.#announce(run);
  }

  #announce(run: string): void {
    const { sessions, ...summary } = this.#channels.require("automationRun", run);
    this.onChanged.run({ ...summary, sessionCount: sessions.length });
  }
}
