import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { SessionNotification } from "@agentclientprotocol/sdk";
import { AhpError, type Problem, unwrap } from "@ahp/abstractions";
import type { AgentSession, AgentTurn } from "@ahp/host";
import type { Offer } from "./answers.js";
import { Connection } from "./connection.js";
import { type ChatRecord, openSession, recordOf } from "./open-session.js";
import { type Setup, startTimeout } from "./options.js";
import { SessionSettings } from "./session-settings.js";
import { isMode } from "./settings.js";
import { Exchange } from "./turn/exchange.js";
import { promptOf } from "./turn/prompt.js";
import { UsageMeter } from "./turn/usage.js";

export interface BridgeOwner {
  /** Told what a new session offers. */
  discovered(offer: Offer): void;
  report(problem: Problem): void;
  /** The bridge has been idle for long enough, or has no process left. */
  expired(): void;
}

/** A process that has the chat's session open. */
interface Running {
  readonly connection: Connection;
  readonly sessionId: string;
  readonly settings: SessionSettings;
  readonly meter: UsageMeter;
}

/** Each chat's agent offers a title, but the session has only one: that of the chat which was used first. */
function claimNaming({ session, chat }: AgentTurn): boolean {
  const claim = { namedBy: chat.uri };
  if (session.data !== undefined) return isDeepStrictEqual(session.data, claim);
  void session.save(claim);
  return true;
}

/**
 * An agent reads its credentials and settings as it starts, so only a new process would see them put right. A refused
 * setting is not worth the context of an agent that can't reopen its session.
 */
function needsNewProcess(error: unknown, { capabilities }: Connection): boolean {
  if (!AhpError.is(error)) return false;
  const canReopen = Boolean(capabilities.loadSession || capabilities.sessionCapabilities?.resume);
  return error.code === "ProviderAuthenticationRequired" || (error.code === "ProviderMisconfigured" && canReopen);
}

/** Joins one chat to one ACP session, in a process that it starts whenever a turn finds none. */
export class ChatBridge {
  readonly #setup: Setup;
  readonly #owner: BridgeOwner;
  /** ACP's updates name no turn, so a prompt is sent only when the one before it has been answered. */
  #previous: Promise<unknown>;
  #openTurns = 0;
  #cancelIdleTimer = () => {};
  #isClosed = false;
  #connection: Connection | undefined;
  #running: Running | undefined;
  #exchange: Exchange | undefined;
  #lastCallIds: ReadonlySet<string> = new Set();
  /** The session of the latest turn, which outlasts that turn. */
  #session: AgentSession | undefined;
  #namesSession = false;
  #lostBecause: string | undefined;

  /** Nothing is started until `after` resolves, so that two processes never have one session open. */
  constructor(setup: Setup, owner: BridgeOwner, after: Promise<unknown>) {
    this.#setup = setup;
    this.#owner = owner;
    this.#previous = after;
  }

  get isIdle(): boolean {
    return this.#openTurns === 0;
  }

  async run(turn: AgentTurn): Promise<void> {
    this.#openTurns++;
    this.#cancelIdleTimer();
    const finished = this.#previous.then(() => this.#answer(turn));
    this.#previous = finished.catch(() => {});
    try {
      await finished;
    } finally {
      if (--this.#openTurns === 0 && !this.#isClosed) this.#rest();
    }
  }

  /** Resolves once the process is gone. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#cancelIdleTimer();
    await Promise.all([this.#connection?.stop(), this.#previous]);
  }

  #rest(): void {
    const { clock, idleTimeoutMs } = this.#setup;
    if (this.#connection?.isOpen) this.#cancelIdleTimer = startTimeout(clock, idleTimeoutMs, this.#owner.expired);
    else this.#owner.expired();
  }

  async #answer(turn: AgentTurn): Promise<void> {
    const { displayName } = this.#setup;
    const isOver = () => turn.signal.aborted || this.#isClosed;
    const [directory] = turn.session.workingDirectories;
    const cwd = directory ? fileURLToPath(directory) : process.cwd();
    const stored = recordOf(turn);
    const wasSent = stored?.lastTurnId === turn.id;
    // ACP can't take turns back. If all of them were removed, a new session has the same effect.
    const wasRewound = stored && !wasSent && !turn.history.some(({ id }) => id === stored.lastTurnId);
    const startsOver = wasRewound && turn.history.length === 0;
    if (isOver()) return;

    this.#session = turn.session;
    this.#namesSession = claimNaming(turn);
    if (startsOver || !this.#running?.connection.isOpen || this.#running.connection.cwd !== cwd) {
      this.#running = undefined;
      await this.#connection?.stop();
      if (isOver()) return;
    }
    this.#running ??= await this.#start(turn, startsOver ? undefined : stored, cwd);
    const { connection, sessionId, settings, meter } = this.#running;
    try {
      await settings.apply(turn);
      const continues = wasSent && stored.sessionId === sessionId;
      const prompt = await promptOf(turn, connection, { displayName, continues });
      if (isOver()) return;
      if (this.#lostBecause) {
        turn.notice(`${displayName} has lost its context, and knows nothing of earlier turns. ${this.#lostBecause}`);
      } else if (wasRewound && !startsOver) {
        turn.notice(`${displayName} still remembers the turns that were removed from this chat.`);
      }
      this.#lostBecause = undefined;
      unwrap(await turn.chat.save({ sessionId, lastTurnId: turn.id } satisfies ChatRecord));
      if (isOver()) return;
      this.#exchange = new Exchange(this.#setup, connection, turn, this.#lastCallIds);
      await this.#exchange.run(sessionId, prompt, (end) => meter.spent(end, settings.model?.value));
    } catch (error) {
      if (needsNewProcess(error, connection)) void connection.stop();
      throw error;
    } finally {
      this.#lastCallIds = this.#exchange?.callIds ?? this.#lastCallIds;
      this.#exchange = undefined;
    }
  }

  async #start(turn: AgentTurn, record: ChatRecord | undefined, cwd: string): Promise<Running> {
    const connection = new Connection(this.#setup, cwd, {
      update: (notification) => this.#update(notification),
      permission: async (...asked) => this.#exchange?.permission(...asked) ?? { outcome: { outcome: "cancelled" } },
      question: async (...asked) => this.#exchange?.question(...asked) ?? { action: "cancel" },
      report: this.#owner.report,
    });
    this.#connection = connection;
    try {
      await connection.initialize();
      const { sessionId, offer, isNew, lostBecause } = await openSession(connection, turn, record, cwd);
      if (isNew) this.#owner.discovered(offer);
      this.#lostBecause = lostBecause;
      const settings = new SessionSettings(this.#setup, connection, sessionId, offer);
      return { connection, sessionId, settings, meter: new UsageMeter(connection.quirks) };
    } catch (error) {
      void connection.stop();
      throw error;
    }
  }

  #update({ sessionId, update }: SessionNotification): Promise<void> | undefined {
    if (sessionId !== this.#running?.sessionId) return undefined;
    for (const setting of this.#running.settings.changedBy(update)) {
      const { key, name, value, choices } = setting;
      const label = choices?.find((choice) => choice.value === value)?.name ?? value;
      void this.#session?.setConfig({ [key]: value });
      // A client from before AHP 1.1.0 is not shown a chat's own settings.
      if (isMode(setting)) this.#exchange?.notice(`${this.#setup.displayName} set ${name} to "${label}" in this chat.`);
    }
    if (update.sessionUpdate === "session_info_update" && update.title?.trim() && this.#namesSession) {
      void this.#session?.setTitle(update.title);
    }
    return this.#exchange?.update(update);
  }
}
