import { connect, createSession, openSession, unwrap } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

export const HABITS = ["spec", "vscode"];

export const say = (text) => ({ kind: "text", text });
export const HOLD = { kind: "wait" };
export const failure = (code, more) => ({ ok: false, problem: { code, ...more } });
export const success = (value) => ({ ok: true, value });

/** A client of a test host on a fake clock. `steps` maps a prompt to what the agent does. */
export function connected({ steps = {}, client, ...hostOptions } = {}) {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock, script: (prompt) => steps[prompt], ...hostOptions });
  const problems = [];
  const frames = [];
  testHost.onFrame(({ from, message }) => from === "client" && frames.push(message));
  const join = (options) => {
    const connection = connect({ transport: testHost.transport, clock, keepAlive: false, random: () => 0, ...options });
    onTestFinished(() => connection.close());
    return connection;
  };
  const host = join({ onProblem: (problem) => problems.push(problem), ...client });
  onTestFinished(() => testHost.close());
  return {
    clock,
    testHost,
    host,
    join,
    problems,
    /** The params of each request of this method that reached the host. */
    requests: (method) => frames.filter((frame) => frame.method === method).map((frame) => frame.params),
    /** Each action of this type that reached the host. */
    dispatched: (type) => frames.map((frame) => frame.params?.action).filter((action) => action?.type === type),
    /** Lets the client back in, and gives it time to recover. */
    async comeBack() {
      testHost.goOnline();
      await host.reconnect();
      await clock.settle();
    },
    async goOffline() {
      testHost.goOffline();
      await clock.settle();
    },
  };
}

/** As `connected`, with a session. */
export async function inSession({ tools, ...options } = {}) {
  const world = connected(options);
  const session = unwrap(await createSession(world.host, { tools }));
  const { chat } = session;
  const hostChat = () => world.testHost.stateOf(chat.uri, "chat");
  return {
    ...world,
    session,
    chat,
    hostChat,
    /** Applies an action to the running turn, as the host. */
    emit: (action) => world.testHost.emit(chat.uri, { turnId: hostChat().activeTurn?.id, ...action }),
    /** The same chat, as a second client sees it. */
    otherChat: async () => unwrap(await openSession(world.join(), session.uri)).chat,
    /** Sends a prompt, and lets the agent get as far as it can. */
    async sent(prompt, sendOptions) {
      const turn = chat.send(prompt, sendOptions);
      await world.clock.settle();
      return turn;
    },
  };
}

/** Reads a stream in the background. */
export function reading(stream) {
  const items = [];
  const done = (async () => {
    for await (const item of stream) items.push(item);
    return items;
  })();
  done.catch(() => {});
  return { items, done };
}

/** Whether a promise is still open once all that can happen without time passing has. */
export const isOpen = (clock, promise) => Promise.race([promise.then(() => false), clock.settle().then(() => true)]);
