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

  /** Spoils the next frame to the client that has `text` in it. */
  spoilFrame(text: string, variant: number): void {
    this.#spoiler = (frame) => (frame.includes(text) ? SPOILERS[variant % SPOILERS.length](frame) : undefined);
  }

  heal(): void {
    this.opening = "works";
    this.delayMs.toHost = this.delayMs.toClient = 0;
    for (const link of this.links) {
      link.toHost.resume();
      link.toClient.resume();
    }
  }

  /** Forgets the faults that have yet to strike. */
  disarm(): void {
    this.#deferred = [];
    this.#spoiler = undefined;
  }

  #pass(link: Link, direction: string, frame: string, deliver: (frame: string) => void): void {
    const world = this.#world;
    const message = JSON.parse(frame);
    const spoiled = direction === "toClient" ? this.#spoiler?.(frame) : undefined;
    world.log?.(
      `${this.#name}/${this.links.indexOf(link)} ${direction}${spoiled ? ` AS ${spoiled.slice(-60)}` : ""} ${frame}`,
    );
    if (direction === "toHost") {
      if (message.id !== undefined) link.requests.set(message.id, message);
      const { channel, chat } = message.params;
      if (message.method === "createSession") world.ledger.follow("session", channel);
      if (message.method === "createChat") world.ledger.follow("chat", chat, { session: channel });
      deliver(frame);
      world.ledger.poll();
      return;
    }
    const request = link.requests.get(message.id);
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
