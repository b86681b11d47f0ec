import type { Clock, Frame, ITransport } from "@ahp/abstractions";

/** What a connection needs from the network that it is part of. */
export interface Link {
  readonly clock: Clock;
  readonly muted: boolean;
  readonly delayMs: number;
  observe(connection: Connection, from: "client" | "host", frame: Frame): void;
  received(connection: Connection, frame: Frame): void;
  ended(connection: Connection): void;
}

/** With no frame, the connection closes at this point in the queue. */
interface Outgoing {
  readonly frame?: string;
  due: boolean;
  cancelTimer?: () => void;
}

/** One socket, and what the host knows only for as long as it is open. */
export class Connection {
  readonly number: number;
  readonly subscriptions = new Set<string>();
  /** Resources for which a token came over this socket. */
  readonly authenticated = new Set<string>();
  /** Set by the handshake. */
  clientId: string | undefined;
  open = true;
  readonly #transport: ITransport & { abort?(): void };
  readonly #link: Link;
  readonly #incoming: Frame[] = [];
  readonly #outgoing: Outgoing[] = [];

  constructor(number: number, transport: ITransport, link: Link) {
    this.number = number;
    this.#transport = transport;
    this.#link = link;
  }

  start(): void {
    this.#transport.start({
      frame: (frame) => {
        if (!this.open) return;
        this.#incoming.push(frame);
        this.#pumpIncoming();
      },
      closed: () => this.#end(),
    });
  }

  send(message: object): void {
    this.sendFrame(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  sendFrame(frame: string): void {
    this.#enqueue(frame);
  }

  closeAfterSending(): void {
    this.#enqueue(undefined);
  }

  /** Lets through what a mute held back. */
  flush(): void {
    this.#pumpOutgoing();
    this.#pumpIncoming();
  }

  async close(): Promise<void> {
    this.#end();
    try {
      await this.#transport.close();
    } catch {
      // The link is gone either way, and there is nobody left to tell.
    }
  }

  /** Ends abruptly if the transport can. */
  drop(): void {
    this.#transport.abort?.();
    void this.close();
  }

  #enqueue(frame: string | undefined): void {
    if (!this.open) return;
    const { clock, delayMs } = this.#link;
    const entry: Outgoing = { frame, due: delayMs === 0 };
    if (!entry.due) {
      entry.cancelTimer = clock.setTimer(delayMs, () => {
        entry.due = true;
        this.#pumpOutgoing();
      });
    }
    this.#outgoing.push(entry);
    this.#pumpOutgoing();
  }

  #pumpOutgoing(): void {
    while (!this.#link.muted && this.#outgoing[0]?.due) {
      const frame = this.#outgoing.shift()?.frame;
      if (frame === undefined) void this.close();
      else this.#write(frame);
    }
  }

  #write(frame: string): void {
    try {
      this.#transport.send(frame)?.catch(() => this.drop());
    } catch {
      this.drop();
      return;
    }
    this.#link.observe(this, "host", frame);
  }

  #pumpIncoming(): void {
    while (!this.#link.muted) {
      const frame = this.#incoming.shift();
      if (frame === undefined) return;
      this.#link.observe(this, "client", frame);
      if (this.open) this.#link.received(this, frame);
    }
  }

  #end(): void {
    if (!this.open) return;
    this.open = false;
    this.#incoming.length = 0;
    for (const entry of this.#outgoing.splice(0)) entry.cancelTimer?.();
    this.#link.ended(this);
  }
}
