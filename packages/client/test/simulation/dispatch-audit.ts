import { JsonSerializer } from "@ahp/client";
import { appNamed } from "./ledger.js";

const ECHO_TIMEOUT_MS = 30_000;

/** Follows each of one client's dispatches, the agent layer's too, and judges its outcome by what the host did. */
export class DispatchAudit extends JsonSerializer {
  readonly #client;
  readonly #all = [];
  readonly #pending = new Set();
  #lastClientSeq = 0;

  constructor(client) {
    super();
    this.#client = client;
  }

  track(lease): void {
    const dispatch = lease.dispatch.bind(lease);
    lease.dispatch = (intent, options) => {
      const entry = { uri: lease.uri, intent, signal: options?.signal };
      const note = (action) => {
        entry.chosen = JSON.stringify(action);
        return action;
      };
      this.#all.push(entry);
      this.#pending.add(entry);
      const outcome = dispatch(
        typeof intent === "function" ? (...states) => note(intent(...states)) : note(intent),
        options,
      );
      void outcome.then((result) => this.#settled(entry, result));
      return outcome;
    };
  }

  encode(message) {
    if (message.method === "dispatchAction") {
      const { world, line, name } = this.#client;
      const { channel, action, clientSeq } = message.params;
      const json = JSON.stringify(action);
      const isThis = ({ uri, chosen, sent, signal }) => uri === channel && chosen === json && !sent && !signal?.aborted;
      const entry = [...this.#pending].find(isThis) ?? {};
      if (!entry.uri) world.violate(`${name} sent ${json} twice, or after its dispatch had settled.`);
      if (clientSeq <= this.#lastClientSeq) world.violate(`The clientSeq of ${name} fell to ${clientSeq}.`);
      this.#lastClientSeq = clientSeq;
      entry.sent = { action, clientSeq, link: line.current, spoiled: line.current.spoiled, atMs: world.elapsedMs };
    }
    return super.encode(message);
  }

  echoArriving({ origin }, replayed: boolean): void {
    if (appNamed(origin?.clientId) !== this.#client.name) return;
    for (const entry of this.#pending) {
      if (entry.sent?.clientSeq !== origin.clientSeq || entry.echoReplaced || entry.signal?.aborted) continue;
      // The client has given its outcome by now, although this audit hears of that only in a microtask.
      if (entry.missedByReplay && !replayed) continue;
      entry.echoed = true;
      if (replayed) this.#client.world.reach("dispatch: echoed in a replay");
    }
  }

  /** A replay holds every echo that the host had made by then. */
  replayArriving(): void {
    for (const entry of this.#pending) if (entry.sent) entry.missedByReplay = true;
  }

  /** A snapshot takes the place of an echo only if that echo could have been lost. */
  snapshotArriving(link, uri: string): void {
    for (const entry of this.#pending) {
      const { sent } = entry;
      if (entry.uri === uri && sent && (sent.link !== link || link.spoiled > sent.spoiled)) entry.echoReplaced = true;
    }
  }

  /** What a channel should show: its confirmed state with the unsettled dispatches on top. */
  expectedView(kind: string, uri: string, confirmed) {
    let state = confirmed;
    for (const { uri: target, intent, sent } of this.#pending) {
      if (target !== uri) continue;
      const action = sent?.action ?? (typeof intent === "function" ? intent(state, confirmed) : intent);
      if (action) state = this.#client.reducers[kind](state, action);
    }
    return state;
  }

  checkSettled(): void {
    for (const entry of this.#pending) this.#client.world.violate(`${this.#describe(entry)} never settled.`);
  }

  /** Done last, since a frame may reach the host long after its dispatch has settled. */
  checkOutcomes(): void {
    const { world, name } = this.#client;
    for (const entry of this.#all) {
      const { result, sent } = entry;
      const answers = world.ledger.answers.get(`${name}#${sent?.clientSeq}`) ?? [];
      const applied = answers.filter((envelope) => envelope.rejectionReason === undefined).length;
      const lie = (truth: string) => world.violate(`${this.#describe(entry)} gave ${outcomeOf(result)}, but ${truth}.`);
      if (answers.length > 1 || (result.ok && applied !== 1)) lie(`the host applied it ${applied} times`);
      if (result.ok) continue;
      if (result.problem.sent !== !!sent) lie(`with sent: ${result.problem.sent}`);
      if (result.problem.code === "PolicyRejected" && (applied || !answers.length)) lie("the host didn't reject it");
      if (result.problem.code === "OutcomeUnknown")
        world.reach(`dispatch: unknown, ${applied ? "applied" : "not applied"}`);
    }
  }

  #settled(entry, result): void {
    const { world, closed } = this.#client;
    const outcome = outcomeOf(result);
    const { sent, echoed, echoReplaced, missedByReplay, signal, uri } = entry;
    const lie = (truth: string) => world.violate(`${this.#describe(entry)} gave ${outcome}, but ${truth}.`);
    entry.result = result;
    this.#pending.delete(entry);
    world.log?.(`${this.#describe(entry)} gave ${outcome}`);
    world.reach(`dispatch: ${outcome}${sent ? "" : ", not sent"}`);
    if (outcome === "NotFound" && !world.ledger.channels.get(uri).history.includes(undefined))
      lie("its channel exists");
    if (outcome !== "OutcomeUnknown" || closed) return;
    const timedOut = world.elapsedMs - sent.atMs > ECHO_TIMEOUT_MS - 1;
    const cause = echoReplaced ? "after a snapshot" : missedByReplay ? "after a replay" : "at its timeout";
    world.reach(`dispatch: unknown ${cause}`);
    if (echoed && !signal?.aborted) lie("its echo had reached the client");
    else if (!timedOut && !echoReplaced && !missedByReplay) lie("its echo could still have come");
  }

  #describe({ uri, intent, sent }): string {
    const what = (sent?.action ?? intent).type ?? "chosen action";
    return `${this.#client.name}'s ${what}${sent ? ` #${sent.clientSeq}` : ""} on ${uri}`;
  }
}

const outcomeOf = (result): string => (result.ok ? "ok" : result.problem.code);
