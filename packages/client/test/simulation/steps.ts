import { createSession, openSession, ROOT_URI } from "@ahp/client";
import { App } from "./app.js";
import { TOPICS } from "./script.js";
import { TurnAudit } from "./turn-audit.js";

const LONG_OUTAGE_MS = 40_000;

const choose = (items, pick: number) => items[pick % items.length];

/** Takes the step only if there is something to take it on. */
const on =
  (candidates, take) =>
  (context): void => {
    const chosen = choose(candidates(context), context.pick);
    if (chosen) take(chosen, context);
  };

const existing = (kind?: string) => (context) => context.world.ledger.existing(kind);
const openLeases = ({ app }) => app.held.filter((lease) => lease.getSnapshot().status !== "ended");
const openSessions = ({ app }) => app.sessions.filter(({ handle }) => handle.getSnapshot().status !== "ended");
const openChats = (context) => openSessions(context).flatMap(({ chats }) => chats);
const runningTurns = ({ app }) => app.turns.filter((turn) => !turn.result);

const ACTIONS = {
  root: (mark) => [{ type: "root/configChanged", config: { [mark.slice(-1)]: mark } }],
  session: (mark) => [
    { type: "session/titleChanged", title: mark },
    { type: "session/configChanged", config: { [mark]: true } },
  ],
  chat: (mark) => [{ type: "chat/draftChanged", draft: { text: mark, origin: { kind: "user" } } }],
  terminal: (mark) => [
    { type: "terminal/input", data: `echo ${mark}\n` },
    { type: "terminal/titleChanged", title: mark },
  ],
};

const request = (app, method: string, params: object) =>
  app.expectToSettle(method, app.host.request(method, params, { signal: app.signal }));

function hold(app, kind: string, uri: string): void {
  const lease = app.host.channel(kind, uri);
  app.held.push(lease);
  void app.expectToSettle(`ready() of ${uri}`, lease.ready({ signal: app.signal }));
}

async function join({ app, variant }, open): Promise<void> {
  const tools = variant % 4 ? app.toolsTaking(choose([0, 200, 8_000], variant)) : undefined;
  const opened = await app.expectToSettle("opening of a session", open({ tools, signal: app.signal }));
  if (opened.ok) app.sessions.push({ handle: opened.value, chats: [opened.value.chat], tools });
}

function createTerminal({ app, world }, uri = world.unique("ahp-terminal:/t")): void {
  world.ledger.follow("terminal", uri);
  void request(app, "createTerminal", { channel: uri, claim: { kind: "client", clientId: app.name } });
  hold(app, "terminal", uri);
}

export function addSession(world, uri?: string) {
  const uris = world.host.addSession({ uri });
  world.ledger.follow("session", uris.session);
  return uris;
}

function burst(world, { kind, uri }, count: number): void {
  for (let left = count; left > 0; left--) {
    const mark = world.unique("h");
    world.host.emit(uri, kind === "terminal" ? { type: "terminal/data", data: mark } : ACTIONS[kind](mark)[0]);
  }
}

const appSteps = {
  hold: [
    10,
    on(
      (context) => (context.variant % 8 ? existing()(context) : [...context.world.ledger.channels.values()]),
      ({ kind, uri }, { app }) => hold(app, kind, uri),
    ),
  ],
  release: [5, on(openLeases, (lease) => lease.release())],
  holdAgain: [
    2,
    on(openLeases, (lease, { app }) => {
      lease.release();
      hold(app, lease.kind, lease.uri);
    }),
  ],
  refresh: [
    3,
    on(openLeases, (lease, { app }) => app.expectToSettle("refresh()", lease.refresh({ signal: app.signal }))),
  ],
  dispatch: [
    20,
    on(openLeases, (lease, { app, world, variant }) => {
      const abort = variant % 11 ? undefined : new AbortController();
      const action = choose(ACTIONS[lease.kind](world.unique("m")), variant);
      void lease.dispatch(action, { signal: abort?.signal ?? app.signal });
      abort?.abort();
    }),
  ],
  list: [2, ({ app }) => app.host.sessions.getSnapshot()],
  reconnect: [3, ({ app }) => app.reconnect()],
  createTerminal: [1, createTerminal],
  dispose: [
    2,
    on(
      (context) => existing()(context).filter(({ uri, isDefault }) => uri !== ROOT_URI && !isDefault),
      ({ kind, uri }, { app, world, variant }) => {
        const method = { session: "disposeSession", chat: "disposeChat", terminal: "disposeTerminal" }[kind];
        if (variant % 2) void request(app, method, { channel: uri });
        else world.host.removeChannel(uri);
      },
    ),
  ],
  replaceApp: [
    1,
    ({ app, world }) => {
      app.close();
      world.retired.push(app);
      world.clients[world.clients.indexOf(app)] = new App(world, world.unique(app.name[0]));
      world.reach("closed in mid-run");
    },
  ],
};

const agentSteps = {
  openSession: [
    4,
    on(
      // Mostly the same one, so that apps get in each other's way.
      (context) => existing("session")(context).slice(0, context.variant % 5 ? 1 : undefined),
      ({ uri }, at) => join(at, (options) => openSession(at.app.host, uri, options)),
    ),
  ],
  createSession: [1, (at) => join(at, (options) => createSession(at.app.host, options))],
  releaseSession: [1, on(openSessions, ({ handle }) => handle.release())],
  createChat: [
    2,
    on(openSessions, async ({ handle, chats }, { app }) => {
      const created = await app.expectToSettle("createChat()", handle.createChat({ signal: app.signal }));
      if (created.ok) chats.push(created.value);
    }),
  ],
  send: [
    12,
    on(openChats, (chat, { app, world, variant, pick }) => {
      const prompt = `${choose(TOPICS, variant >> 1)} ${world.unique("p")}`;
      const start = (options) => chat.send(prompt, { ...options, queue: pick % 5 === 0 });
      const turn = new TurnAudit(app, chat, prompt, variant + pick, start);
      app.turns.push(turn);
      if (pick % 7 === 0) void app.sleep(choose([0, 30, 500], variant)).then(() => turn.cancel());
    }),
  ],
  follow: [
    2,
    on(openChats, (chat, { app, variant }) => {
      const turn = chat.channel.confirmed.getSnapshot().state?.activeTurn;
      if (!turn) return;
      const start = (options) => chat.follow({ ...options, turnId: turn.id });
      app.turns.push(Object.assign(new TurnAudit(app, chat, turn.message.text, variant, start), { joined: true }));
    }),
  ],
  answer: [
    3,
    on(
      ({ app }) => app.turns.filter(({ paused }) => paused),
      (turn, { variant }) => turn.answer(variant % 3 > 0),
    ),
  ],
  cancel: [2, on(runningTurns, (turn) => turn.cancel())],
  resume: [
    2,
    on(
      ({ app }) => app.turns.filter(({ result }) => result?.problem?.resumable),
      (turn, { app, variant }) => app.turns.push(turn.resume(variant)),
    ),
  ],
};

const hostSteps = {
  burst: [6, on(existing(), (channel, { world, variant }) => burst(world, channel, choose([1, 3, 8, 25], variant)))],
  addSession: [1, ({ world }) => addSession(world)],
  replaceSession: [
    1,
    on(existing("session"), ({ uri }, { world }) => {
      world.host.disposeSession(uri);
      world.ledger.poll();
      addSession(world, uri);
      world.reach("session replaced at its URI");
    }),
  ],
  reject: [3, ({ world }) => world.host.rejectNext(world.unique("Refusal "))],
  restart: [2, ({ world }) => world.host.restart()],
  restartThenDispose: [
    1,
    ({ world, pick }) => {
      world.host.restart();
      world.clock.setTimer(2_500, () => {
        const session = choose(world.ledger.existing("session"), pick);
        if (!session || world.windingDown) return;
        world.host.disposeSession(session.uri);
        world.ledger.poll();
        world.reach("session disposed of after a restart");
      });
    },
  ],
  longOutage: [
    1,
    ({ world }) => {
      const { host, clock, ledger, plan } = world;
      if (!host.accepting) return;
      host.goOffline();
      for (const app of world.clients) app.line.cut(0);
      clock.setTimer(LONG_OUTAGE_MS, () => {
        // VS Code unloads what nobody follows, and gives its turns new ids when it loads it again.
        for (const { uri } of plan.habits !== "spec" ? ledger.existing("chat") : []) host.rebuildChat(uri);
        ledger.poll();
        host.goOnline();
        world.reach("long outage");
      });
    },
  ],
  expireTokens: [1, ({ world }) => world.host.expireTokens()],
  jump: [1, ({ world, variant }) => world.jump(choose([2_000, 600_000, -2_000, -3_600_000], variant))],
};

const networkSteps = {
  cut: [12, ({ app, variant }) => app.line.cut(variant)],
  mute: [
    3,
    ({ app, variant }) => {
      const lanes = app.line.current ? [app.line.current.toHost, app.line.current.toClient] : [];
      for (const lane of variant % 3 < 2 ? lanes.splice(variant % 3, 1) : lanes) lane.stalled = true;
    },
  ],
  delay: [
    3,
    ({ app, variant, pick }) => {
      app.line.delayMs[choose(["toHost", "toClient"], pick)] = choose([10, 100, 1_000, 9_000], variant);
    },
  ],
  unplug: [
    1,
    ({ app, variant }) => {
      app.line.opening = choose(["refused", "hangs"], variant);
      app.line.cut(0);
    },
  ],
  spoil: [
    3,
    ({ app, variant, pick }) =>
      app.line.spoilFrame(choose(["", "", '"result"', '"snapshot', "Removed"], pick), variant),
  ],
  strandHandshake: [
    2,
    ({ app, world, variant }) =>
      app.line.strandNextHandshake(variant % 3 > 0, () => {
        for (const channel of world.ledger.existing()) burst(world, channel, 1);
      }),
  ],
  blockSubscribe: [
    2,
    on(openLeases, (lease, { app, world, variant }) => {
      app.line.blockSubscribe(lease.uri, choose(["refused", "unanswered"], variant));
      if (variant % 3 === 0) world.host.restart();
      if (variant % 3 === 1) void app.expectToSettle("refresh()", lease.refresh({ signal: app.signal }));
    }),
  ],
  heal: [6, ({ app }) => app.line.heal()],
};

/** Each kind of step, and how often it is chosen. */
export const STEPS = Object.fromEntries(
  Object.entries({ ...appSteps, ...agentSteps, ...hostSteps, ...networkSteps }).map(([kind, [weight, take]]) => [
    kind,
    { weight, take },
  ]),
);
