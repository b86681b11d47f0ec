import type { Clock, Frame, ITransport } from "@ahp/abstractions";
import type { Codec, Decoded } from "./codec.js";
import { overTheWire } from "./over-the-wire.js";

/** What a connection needs from the network that it is part of. */
export interface Link {
  readonly clock: Clock;
  readonly muted: boolean;
  readonly delayMs: number;
  observe(connection: Connection, from: "client" | "host", frame: Frame, message: () => unknown): void;
  received(connection: Connection, decoded: Decoded): void;
  ended(connection: Connection): void;
}

/** With no message, the connection closes at this point in the queue. */
interface Outgoing {
  readonly json?: string;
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
  version = "";
  open = true;
  readonly #transport: ITransport & { abort?(): void };
  readonly #codec: Codec;
  readonly #link: Link;
  readonly #incoming: Frame[] = [];
  readonly #outgoing: Outgoing[] = [];

  constructor(number: number, transport: ITransport, codec: Codec, link: Link) {
    this.number = number;
    this.#transport = transport;
    this.#codec = codec;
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
    this.sendJson(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  sendJson(json: string): void {
    this.#enqueue(json);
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

  #enqueue(json: string | undefined): void {
    if (!this.open) return;
    const { clock, delayMs } = this.#link;
    const entry: Outgoing = { json, due: delayMs === 0 };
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
      const json = this.#outgoing.shift()?.json;
      if (json === undefined) void this.close();
      else this.#write(json);
    }
  }

  /** A message that can't be encoded or sent cuts the connection: skipping it would leave the client wrong. */
  #write(json: string): void {
    let frame: Frame;
    try {
      frame = this.#codec.encode(json);
      this.#transport.send(frame)?.catch(() => this.drop());
    } catch {
      this.drop();
      return;
    }
    this.#link.observe(this, "host", frame, () => JSON.parse(json));
  }

  #pumpIncoming(): void {
    while (!this.#link.muted) {
      const frame = this.#incoming.shift();
      if (frame === undefined) return;
      const decoded = this.#codec.decode(frame);
      this.#link.observe(this, "client", frame, () =>
        "message" in decoded ? overTheWire(decoded.message) : undefined,
      );
      if (this.open) this.#link.received(this, decoded);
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
