import { Link } from "./link.js";

/** Each spoils a frame in a way that a client can notice. */
const SPOILERS = [
  (frame: string) => frame.slice(0, -2),
  () => "null",
  (frame: string) => {
    const { jsonrpc, id, method, params } = JSON.parse(frame);
    return JSON.stringify({ jsonrpc, id, method, params: params && { channel: params.channel } });
  },
];

/** How long the client may go on calling a channel live while it waits for an answer to `subscribe`. */
const CLIENT_HOLD_BACK_MS = 1_000;
const BLOCK_MS = 40_000;
const LINGER_MS = 2_000;

/** The network between one client and the host, across all that client's links. */
export class Line {
  readonly links: Link[] = [];
  readonly delayMs = { toHost: 0, toClient: 0 };
  /** What becomes of an attempt to open a link. */
  opening: "works" | "refused" | "hangs" = "works";
  readonly #world;
  readonly #name: string;
  readonly #observer;
  #deferred = [];
  /** By URI: what becomes of a `subscribe`, in place of reaching the host. */
  readonly #blocked = new Map<string, "refused" | "unanswered">();
  /** By URI: when the client was last given cause to wait on a channel whose `subscribe` has been blocked. */
  readonly #heldBackAt = new Map<string, number>();
  #strandNext?: (link: Link) => void;
  #spoiler?: (frame: string) => string | undefined;

  constructor(world, name: string, observer) {
    this.#world = world;
    this.#name = name;
    this.#observer = observer;
  }

  get current(): Link | undefined {
    return this.links.at(-1);
  }

  readonly transport = async (signal: AbortSignal) => {
    if (this.opening === "hangs") await new Promise((_, reject) => signal.addEventListener("abort", reject));
    if (this.opening === "refused") throw new Error("The connection was refused.");
    const link = new Link(this.#world, (self, direction) => ({
      delayMs: () => this.delayMs[direction],
      before: () => this.moment(direction, self),
      pass: (frame, deliver) => this.#pass(self, direction, frame, deliver),
    }));
    this.links.push(link);
    this.#strandNext?.(link);
    this.#world.host.accept(link.hostEnd);
    return link.clientEnd;
  };

  defer({ when, skip }, take: () => void): void {
    this.#deferred.push({ when, skip, take, linksBefore: this.links.length });
  }

  /** Takes the steps that were put off until now. */
  moment(kind: string, link?: Link): void {
    if (!this.#deferred.length) return;
    const matches = ({ when, linksBefore }) =>
      when === kind || (when === "nextLink" && this.links.indexOf(link) >= linksBefore);
    const due = this.#deferred.filter((step) => matches(step) && step.skip-- === 0);
    this.#deferred = this.#deferred.filter((step) => !due.includes(step));
    for (const { take } of due) take();
  }

  /** One end may be slow to notice, and frames from the client may arrive after it has given the link up. */
  cut(variant: number): void {
    const link = this.current;
    if (!link || link.closedByClient) return;
    const how = ["clean", "clean", "clean", "client unaware", "host unaware", "late frames"][variant % 6];
    this.#world.reach(`cut: ${how}`);
    if (!link.greeted) this.#world.reach("cut: in a handshake");
    if (!link.toClient.clear) this.#world.reach("cut: with frames on their way to the client");
    if (!link.toHost.clear) this.#world.reach("cut: with frames on their way to the host");
    link.toClient.sever(how !== "client unaware");
    if (how === "late frames") link.toHost.stalled = true;
    else link.toHost.sever(how !== "host unaware");
  }

  /**
   * Holds up the next link's handshake. The client gives that link up, by a cut or by its own timeout, and connects
   * again. Only then does the handshake reach the host, which `meanwhile` keeps busy until that socket closes.
   */
  strandNextHandshake(isCut: boolean, meanwhile: () => void): void {
    const { clock } = this.#world;
    this.#strandNext = (link) => {
      this.#strandNext = undefined;
      link.stranded = link.toHost.stalled = true;
      link.toHost.lingerMs = LINGER_MS;
      if (isCut) clock.setTimer(10, () => link.toClient.sever(true));
      clock.setTimer(isCut ? 2_000 : 33_000, () => {
        if (link.closedByClient && this.current.greeted) this.#world.reach("handshake: lands after a later one");
        link.stranded = false;
        link.toHost.resume();
        clock.setTimer(LINGER_MS / 2, meanwhile);
      });
    };
    this.cut(0);
  }

  /** Lasts long enough for the channel to stall, even past the end of the other faults. */
  blockSubscribe(uri: string, how: "refused" | "unanswered"): void {
    this.#blocked.set(uri, how);
    this.#world.clock.setTimer(BLOCK_MS, () => this.#blocked.delete(uri));
  }

  /** Whether the client may rightly be holding this channel's actions back, or waiting to learn whether it is gone. */
  mayHoldBack(uri: string): boolean {
    return this.#world.elapsedMs - (this.#heldBackAt.get(uri) ?? -Infinity) < CLIENT_HOLD_BACK_MS;
  }

  /** Spoils the next frame to the client that has `text` in it. */
  spoilFrame(text: string, variant: number): void {
    this.#spoiler = (frame) => (frame.includes(text) ? SPOILERS[variant % SPOILERS.length](frame) : undefined);
  }

  heal(): void {
    this.opening = "works";
    this.delayMs.toHost = this.delayMs.toClient = 0;
    for (const link of this.links) {
      if (!link.stranded) link.toHost.resume();
      link.toClient.resume();
    }
  }

  /** Forgets the faults that have yet to strike. */
  disarm(): void {
    this.#deferred = [];
    this.#spoiler = this.#strandNext = undefined;
  }

  /** Says whether the host is not to get this request. */
  #block(link: Link, { id, method, params }): boolean {
    const how = method === "subscribe" && this.#blocked.get(params.channel);
    if (!how) return false;
    this.#world.reach(`subscribe: ${how}`);
    this.#heldBackAt.set(params.channel, this.#world.elapsedMs);
    this.#observer.blocked(params.channel);
    const error = { code: -32603, message: "The channel cannot be loaded." };
    if (how === "refused") link.toClient.push(JSON.stringify({ jsonrpc: "2.0", id, error }));
    else link.unanswered.add(params.channel);
    return true;
  }

  #pass(link: Link, direction: string, frame: string, deliver: (frame: string) => void): void {
    const world = this.#world;
    const message = JSON.parse(frame);
    const spoiled = direction === "toClient" ? this.#spoiler?.(frame) : undefined;
    world.log?.(
      `${this.#name}/${this.links.indexOf(link)} ${direction}${spoiled ? ` AS ${spoiled.slice(-60)}` : ""} ${frame}`,
    );
    if (direction === "toHost") {
      if (message.method && message.id !== undefined) link.requests.set(message.id, message);
      if (this.#block(link, message)) return;
      const { channel, chat } = message.params ?? {};
      if (message.method === "createSession") world.ledger.follow("session", channel);
      if (message.method === "createChat") world.ledger.follow("chat", chat, { session: channel });
      deliver(frame);
      world.ledger.poll();
      return;
    }
    const request = message.method ? undefined : link.requests.get(message.id);
    if (link.unanswered.has(message.params?.channel)) this.#heldBackAt.set(message.params.channel, world.elapsedMs);
    if (spoiled) {
      this.#spoiler = undefined;
      link.spoiled++;
      world.reach(`unreadable: ${request ? "reply" : message.method === "action" ? "action" : "notification"}`);
      this.#observer.spoiled(request);
    } else {
      link.greeted ||= !!message.result && (request?.method === "initialize" || request?.method === "reconnect");
      this.#observer.arriving(link, message, request);
    }
    deliver(spoiled ?? frame);
    this.#observer.arrived();
  }
}
