const ENDINGS = {
  completed: "complete",
  cancelled: "cancelled",
  TurnFailed: "error",
  ProviderAuthenticationRequired: "error",
};

/** The ways in which an app may see to a request. */
const MANNERS = ["approve", "approve", "approve later", "deny", "throw", "by hand"];

export const HANDLER_FAULT = "The app's handler failed.";

/** Plays the app that waits on one turn, and judges what it is told by what the host did. */
export class TurnAudit {
  readonly prompt: string;
  readonly handle;
  readonly #client;
  readonly #chat;
  #answerByHand?: (approve: boolean) => void;
  #pieces = "";
  #streamEnd?: string;
  #cancelAsked = false;
  #chatEnded = false;
  /** Whether the turn was there before this handle: one that is followed or resumed. */
  joined = false;
  result;

  /** `start` gets the turn's options, and returns its handle. */
  constructor(client, chat, prompt: string, variant: number, start) {
    const manner = MANNERS[variant % MANNERS.length];
    const handler = async (input) => {
      if (manner === "throw") throw new Error(HANDLER_FAULT);
      if (manner === "approve later") await client.sleep(700);
      await this.#answer(input, manner !== "deny");
    };
    this.#client = client;
    this.#chat = chat;
    this.prompt = prompt;
    this.handle = start({
      signal: client.signal,
      ...(manner !== "by hand" && { onConfirm: handler, onQuestion: handler }),
    });
    client.expectToSettle(`turn "${prompt}"`, this.#wait());
    client.expectToSettle(`text() of "${prompt}"`, this.#read(variant % 5 === 0 ? 500 : 0));
  }

  get paused(): boolean {
    return this.#answerByHand !== undefined;
  }

  answer(approve: boolean): void {
    this.#answerByHand?.(approve);
    this.#answerByHand = undefined;
  }

  cancel(): void {
    this.#cancelAsked = true;
    this.#client.expectToSettle(`cancel() of "${this.prompt}"`, this.handle.cancel());
  }

  resume(variant: number): TurnAudit {
    const audit = new TurnAudit(this.#client, this.#chat, this.prompt, variant, (options) =>
      this.handle.resume(options),
    );
    audit.joined = true;
    return audit;
  }

  checkOutcome(): void {
    const { world, name } = this.#client;
    const { ok, value, problem } = this.result;
    const outcome = ok ? value.status : problem.code;
    const truth = world.ledger.turns.get(this.prompt);
    const lie = (what: string) => world.violate(`${name}'s turn "${this.prompt}" gave ${outcome}, but ${what}.`);
    world.reach(`turn: ${outcome}`);
    if (this.joined && outcome === "completed") world.reach("turn: resumed or followed to its end");
    if (ok !== (this.#streamEnd === "finished")) lie(`its text() ${this.#streamEnd}`);
    if (ok && this.#pieces !== value.text) lie(`text() joins to "${this.#pieces}", not "${value.text}"`);
    if (!(truth?.text ?? "").startsWith(this.#pieces))
      lie(`text() gave "${this.#pieces}", and the host "${truth?.text}"`);
    if (truth && !this.joined && (problem?.sent === false || outcome === "PolicyRejected")) lie("the host ran it");
    if (outcome === "NotFound" && this.#survives) lie("the host has it");
    if (!(outcome in ENDINGS)) return;
    if (truth?.endings.some(({ state, text }) => state === ENDINGS[outcome] && text === this.#pieces)) return;
    // A turn that was taken back before it started, or that vanished as it was being cancelled, has no such ending.
    if (!(outcome === "cancelled" && this.#cancelAsked && !this.#survives))
      lie(`with "${this.#pieces}", while on the host it ended as ${JSON.stringify(truth?.endings)}`);
  }

  get #survives(): boolean {
    const chat = this.#client.world.ledger.channels.get(this.#chat.uri).history.at(-1);
    const isOurs = (turn) => (this.joined ? turn?.id === this.handle.id : turn?.message.text === this.prompt);
    return !this.#chatEnded && [chat?.activeTurn, ...(chat?.turns ?? [])].some(isOurs);
  }

  #answer(input, approve: boolean) {
    if (input.kind === "question") return approve ? input.answer({ answer: "That one." }) : input.decline();
    const { world, name } = this.#client;
    const { status, toolCallId } = input.toolCall;
    world.reach(`approval: ${approve ? "given" : "denied"}`);
    if (!approve) return input.deny();
    world.approved.add(`${name} ${status === "pending-confirmation" ? "call" : "result"} ${toolCallId}`);
    return input.approve();
  }

  async #wait(): Promise<void> {
    const { world, name } = this.#client;
    for (;;) {
      const result = await this.handle.wait();
      world.log?.(`${name}'s turn "${this.prompt}" gave ${result.value?.status ?? result.problem.detail}`);
      if (result.value?.status !== "paused") {
        this.result = result;
        this.#chatEnded = this.#chat.getSnapshot().status === "ended";
        return;
      }
      world.reach("turn: paused");
      const approve = await new Promise<boolean>((resolve) => {
        this.#answerByHand = resolve;
        if (world.windingDown || this.#client.closed) this.answer(true);
      });
      await Promise.all(result.value.pending.map((input) => this.#answer(input, approve)));
    }
  }

  async #read(lateByMs: number): Promise<void> {
    if (lateByMs) await this.#client.sleep(lateByMs);
    try {
      for await (const piece of this.handle.text()) this.#pieces += piece;
      this.#streamEnd = "finished";
    } catch (error) {
      this.#streamEnd = `threw ${error.code}`;
    }
  }
}
