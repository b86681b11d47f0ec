const END = Symbol("the end of the link");

/** One direction of a link: frames in order, and then perhaps its end. */
class Lane {
  readonly #world;
  readonly #hooks;
  #queue = [];
  #scheduled = false;
  #ending = false;
  receiver;
  stalled = false;
  /** How long its end lags behind its last frame. */
  lingerMs = 0;
  over = false;

  constructor(world, hooks) {
    this.#world = world;
    this.#hooks = hooks;
  }

  get clear(): boolean {
    return !this.#queue.length && !this.stalled && !this.over;
  }

  push(frame): void {
    if (this.#ending) return;
    this.#ending = frame === END;
    const delayMs = this.#hooks.delayMs();
    const entry = { frame, due: !delayMs, cancel: undefined };
    if (delayMs) {
      entry.cancel = this.#world.clock.setTimer(delayMs, () => {
        entry.due = true;
        this.wake();
      });
    }
    this.#queue.push(entry);
    this.wake();
  }

  /** Loses what is in flight. The receiver learns of the end at once, or else when the lane is resumed. */
  sever(noticed: boolean): void {
    for (const entry of this.#queue) entry.cancel?.();
    this.#queue = this.over ? [] : [{ frame: END, due: true }];
    this.#ending = true;
    this.stalled = !noticed;
    this.wake();
  }

  resume(): void {
    this.stalled = false;
    this.wake();
  }

  wake(): void {
    if (this.#scheduled || !this.#next) return;
    this.#scheduled = true;
    void Promise.resolve().then(() => {
      this.#scheduled = false;
      do this.#deliver();
      while (!this.#world.plan.trickle && this.#next);
      this.wake();
    });
  }

  get #next() {
    return this.receiver && !this.stalled && this.#queue[0]?.due ? this.#queue[0] : undefined;
  }

  #deliver(): void {
    if (this.#next?.frame === END && this.lingerMs) {
      const end = Object.assign(this.#next, { due: false });
      end.cancel = this.#world.clock.setTimer(this.lingerMs, () => {
        end.due = true;
        this.wake();
      });
      this.lingerMs = 0;
    }
    if (this.#next && this.#next.frame !== END) this.#hooks.before();
    if (!this.#next) return;
    const { frame } = this.#queue.shift();
    if (frame === END) {
      this.over = true;
      this.receiver.closed();
    } else this.#hooks.pass(frame, (passed) => this.receiver.frame(passed));
  }
}

const endOf = (incoming: Lane, outgoing: Lane, closed?: () => void) => ({
  start(receiver) {
    incoming.receiver = receiver;
    incoming.wake();
  },
  send: (frame) => outgoing.push(frame),
  async close() {
    closed?.();
    incoming.sever(true);
    outgoing.push(END);
  },
});

/** A socket whose two directions fail separately. */
export class Link {
  readonly toHost: Lane;
  readonly toClient: Lane;
  readonly clientEnd;
  readonly hostEnd;
  /** The requests sent on it, by id. */
  readonly requests = new Map();
  /** The channels for which a `subscribe` on it will never be answered. */
  readonly unanswered = new Set<string>();
  closedByClient = false;
  greeted = false;
  /** Set once the app has asked for another link, after which nothing on this one is read. */
  replaced = false;
  /** Set if its frames are held up on their way to the host, until after the client has given it up. */
  stranded = false;
  /** How many of its frames have been made unreadable. */
  spoiled = 0;

  constructor(world, hooksFor) {
    this.toHost = new Lane(world, hooksFor(this, "toHost"));
    this.toClient = new Lane(world, hooksFor(this, "toClient"));
    this.hostEnd = endOf(this.toHost, this.toClient);
    this.clientEnd = endOf(this.toClient, this.toHost, () => {
      this.closedByClient = true;
    });
  }

  /** Whether each end has all that the other has sent. */
  get clear(): boolean {
    return this.toHost.clear && this.toClient.clear;
  }
}
