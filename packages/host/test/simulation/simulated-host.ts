import { ROOT_URI, SessionStatus } from "@ahp/abstractions";
import { memoryStore } from "@ahp/host";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { assemble, serve } from "../../src/create-host.js";
import { defaultChatOf, kindOfUri } from "../../src/rules/uris.js";
import { endTurn, startNext } from "../../src/sessions/turn-flow.js";
import { simulatedAgent } from "./agent.js";
import { Truth } from "./truth.js";

const strict = new AjvSerializer({ unknown: "reject" });
const STORE_DELAY_MS = 5;

/** The real host, with the controls through which the client's simulation drives the test host. */
export class SimulatedHost {
  accepting = true;
  readonly #world;
  readonly #truth: Truth;
  readonly #store = memoryStore();
  readonly #transports = new Set();
  #run;
  /** The controls are synchronous and the host is not, so their work waits here, in order. */
  #work = Promise.resolve();
  #restarts = 0;
  #refusals = 0;
  #isClosing = false;

  constructor(world) {
    this.#world = world;
    this.#truth = new Truth(world);
    this.#run = this.#start();
  }

  get connectionCount(): number {
    return this.#transports.size;
  }

  stateOf = (uri: string) => this.#truth.states.get(uri);

  onEnvelope(listener): void {
    this.#truth.listener = listener;
  }

  transport = () => this.#work.then(() => this.#run.host.transport());

  accept(transport): void {
    if (!this.accepting) return void transport.close();
    const checked = this.#checked(transport);
    this.#transports.add(checked);
    if (this.#run.isDead) this.#do(() => this.#run.host.accept(checked));
    else this.#run.host.accept(checked);
  }

  addSession({ uri = this.#world.unique("helper:/s") }) {
    const chat = defaultChatOf(uri);
    this.#do(({ catalogue, runtime }) => {
      const createdAt = runtime.timestamp();
      const about = { title: "Added", status: SessionStatus.Idle };
      const state = {
        ...about,
        provider: "helper",
        lifecycle: "ready",
        activeClients: [],
        chats: [],
        defaultChat: chat,
      };
      return catalogue.create({ uri, id: this.#world.unique("id"), owner: "local", createdAt, state }, (change) => {
        change.isDraft = false;
        change.addChat({ ...about, resource: chat, modifiedAt: createdAt, turns: [] });
      });
    });
    return { session: uri, chat };
  }

  /** This host has no terminals. */
  addChannel(): void {}

  emit(uri: string, action): void {
    if (uri === ROOT_URI) this.#do(() => this.#run.context.update({ description: JSON.stringify(action.config) }));
    else if (kindOfUri(uri) === "session") this.#change(uri, (change) => change.onSession(action));
    else if (action.type !== "chat/turnCancelled") this.#change(uri, (change) => change.onChat(uri, action));
    else {
      this.#change(uri, (change, now) => {
        if (change.chat(uri).state.activeTurn?.id === action.turnId) endTurn(change, uri, { type: action.type }, now);
        startNext(change, uri, now);
      });
    }
  }

  removeChannel(uri: string): void {
    if (kindOfUri(uri) === "chat") this.#change(uri, (change) => change.removeChat(uri));
    else this.disposeSession(uri);
  }

  disposeSession(uri: string): void {
    this.#do(({ catalogue }) => catalogue.use(async (open) => (await open(uri)) && catalogue.dispose(await open(uri))));
  }

  rejectNext(): void {
    this.#refusals++;
  }

  expireTokens(): void {
    for (const { tokens } of this.#run.peers) for (const held of tokens.values()) held.expiresAt = -Infinity;
  }

  goOffline(): void {
    this.accepting = false;
  }

  goOnline(): void {
    this.accepting = true;
  }

  /** By turns, a graceful close and a crash. The crash comes just after a save, since the ledger allows no lost text. */
  restart(): void {
    const old = this.#run;
    if (old.isDead) return;
    old.isDead = true;
    const isCrash = this.#restarts++ % 2 === 0;
    if (isCrash) for (const transport of this.#transports) void transport.close();
    this.#do(async () => {
      if (isCrash) {
        for (const { link } of old.peers) link.ignore();
        old.services.clients.close();
        for (let round = 0; round < 4; round++) await old.services.catalogue.flush();
        old.hasStore = false;
      }
      await old.host.close();
      old.hasStore = false;
      this.#run = this.#start();
      this.#truth.reread(this.#store);
      this.#world.ledger.poll();
      this.#world.reach(`restart: ${isCrash ? "crash" : "graceful"}`);
    });
    // A queue that a restart has interrupted waits for a user, whom this plays.
    this.#world.clock.setTimer(8_000, () => {
      for (const [uri, { queuedMessages }] of this.#truth.states) {
        if (queuedMessages) this.#change(uri, (change, now) => startNext(change, uri, now));
      }
    });
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#world.clock.advance(STORE_DELAY_MS);
    await this.#work;
    await this.#run.host.close();
  }

  #start() {
    const world = this.#world;
    const { clock, plan } = world;
    const run = { isDead: false, hasStore: true, peers: new Set() };
    const write = async (changes) => {
      // This host has no page size, so the plan's chooses a slow store, or one from which everything is read again.
      const isSlow = plan.pageSize === 2 && world.clients.length > 0 && !this.#isClosing;
      if (isSlow) await new Promise((resolve) => clock.setTimer(STORE_DELAY_MS, resolve));
      if (run.hasStore) this.#store.write(changes);
    };
    const start = (context) => Object.assign(run, { context });
    const services = assemble({
      agents: [{ ...simulatedAgent(world, () => run.isDead), start }],
      store: { ...this.#store, write },
      clock,
      limits: { maxReplayActions: plan.replayBufferSize, maxIdleBytes: plan.pageSize === 1 ? 1 : undefined },
      authorize: ({ operation }) => !(operation.includes("/") && this.#refusals > 0 && this.#refusals--),
      onProblem: ({ code, detail }) => {
        if (code !== "TurnFailed" && !detail.includes("handshakeTimeoutMs"))
          world.violate(`The host reports: ${detail}`);
      },
    });
    const attach = services.clients.attach.bind(services.clients);
    services.clients.attach = (peer) => run.peers.add(peer) && attach(peer);
    this.#truth.follow(services, () => run.hasStore);
    return Object.assign(run, { services, host: serve(services) });
  }

  #do(task): void {
    this.#work = this.#work
      .then(() => this.#run.services.started)
      .then(() => task(this.#run.services))
      .catch((error) => {
        // A client may have got there first.
        if (error.code !== "NotFound" && error.code !== "Conflict")
          this.#world.violate(`A control threw ${error.stack}`);
      });
  }

  #change(uri: string, edit): void {
    this.#do(({ catalogue, runtime }) =>
      catalogue.use(async (open) => (await open(uri))?.change((change) => edit(change, runtime.clock.now()))),
    );
  }

  /** Holds every frame that the host sends to the strictest validation. */
  #checked(transport) {
    const requests = new Map();
    const context = { requestFor: (id) => requests.get(id), kindOf: kindOfUri, report() {} };
    const checked = {
      start: (receiver) =>
        transport.start({
          frame(frame) {
            const message = JSON.parse(frame);
            requests.set(message.id, message);
            receiver.frame(frame);
          },
          closed: receiver.closed,
        }),
      send: (frame) => {
        const { ok, problem } = strict.decode(frame, context);
        if (!ok) this.#world.violate(`The host sent an invalid frame: ${problem.detail}`);
        return transport.send(frame);
      },
      close: () => {
        this.#transports.delete(checked);
        return transport.close();
      },
    };
    return checked;
  }
}
