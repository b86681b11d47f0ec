import {
  createSession,
  followSubagent,
  type ITransport,
  listModels,
  openInbox,
  openSession,
  ROOT_URI,
  type SessionHandle,
  subagentOf,
  waitFor,
} from "@ahp/client";
import { MultiHostClient } from "@ahp/multihost";
import { createTransportPair, FakeClock, TestHost } from "@ahp/testing";
import { CLIENT_ID } from "./recordings.js";

/** A host that answers from a recording, and takes every other request without a word of complaint. */
function playbackHost(steps) {
  const states = new Map();
  for (const { snapshot } of steps.toReversed()) if (snapshot) states.set(snapshot.resource, snapshot.state);
  let items = steps.find((step) => "items" in step)?.items ?? [];
  let serverSeq = 0;
  let socket: ITransport | undefined;
  const send = (message) => socket?.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
  const snapshotOf = (resource) => ({ resource, state: states.get(resource), fromSeq: serverSeq });
  const answer = ({ method, params }) => {
    if (method === "initialize")
      return { result: { protocolVersion: "1.1.0", serverSeq, snapshots: [snapshotOf(ROOT_URI)] } };
    if (method === "listSessions") return { result: { items } };
    if (method === "reconnect") return { error: { code: -32008, message: "Unknown client." } };
    if (method !== "subscribe") return { result: {} };
    if (!states.has(params.channel)) return { error: { code: -32001, message: "No such channel." } };
    return { result: { snapshot: snapshotOf(params.channel) } };
  };
  return {
    async transport() {
      const [near, far] = createTransportPair();
      socket = far;
      far.start({
        frame(frame) {
          const message = JSON.parse(frame);
          if (message.method && message.id !== undefined) send({ id: message.id, ...answer(message) });
        },
        closed() {
          if (socket === far) socket = undefined;
        },
      });
      return near;
    },
    play(step) {
      if (step.snapshot) states.set(step.snapshot.resource, step.snapshot.state);
      else if ("items" in step) items = step.items;
      else send(step.method === "action" ? { ...step, params: { ...step.params, serverSeq: ++serverSeq } } : step);
    },
  };
}

/** Plays the steps to an app that uses all of the agent layer, beside a healthy host. Gives whatever went wrong. */
export async function faultsOf(steps, { session: uri, oddStep }) {
  const faults = [];
  const open = new Set();
  const reached = new Set();
  const clock = new FakeClock();
  const odd = playbackHost(steps);
  const healthy = new TestHost({ clock });
  healthy.addSession({ title: "Healthy" });
  const onProblem = ({ detail }, cause) => / threw: /.test(detail) && faults.push(`${detail} ${cause?.stack}`);
  const hosts = new MultiHostClient({ clock, onProblem, keepAlive: false, random: () => 0.5 });

  /** Only a stream may throw, and only a problem. */
  const attempt = (name, call, isStream = false) => {
    const entry = { name };
    open.add(entry);
    return (async () => call())()
      .catch((error) => void ((isStream && error.problem) || faults.push(`${name} threw ${error.stack}`)))
      .finally(() => open.delete(entry));
  };
  const drain = (name, stream, each) =>
    attempt(
      name,
      async () => {
        for await (const item of stream()) each(item);
      },
      true,
    );
  const answering = (answer) => (input) => {
    reached.add(input.kind);
    return attempt(`the answer to a ${input.kind}`, () => answer(input));
  };
  const handlers = {
    onConfirm: answering((call) => call.approve()),
    onQuestion: answering((asked) => asked.answer({ answer: "yes" })),
    onAuthenticate: answering((call) => call.authenticate("a-token")),
  };
  const use = (turn) => {
    void attempt("wait", async () => reached.add((await turn.wait()).ok ? "a result" : "a failure"));
    void drain("text", turn.text, (text) => typeof text === "string" || faults.push("A piece is not text."));
    void drain("toolCalls", turn.toolCalls, (call) => {
      if (subagentOf(call)) void attempt("followSubagent", () => followSubagent(session, call));
    });
  };

  await hosts.addHost({ id: "healthy", transport: healthy.transport });
  void attempt("addHost", () =>
    hosts.addHost({ id: "odd", transport: odd.transport, clientId: CLIENT_ID, keepOnFailure: true }),
  );
  await clock.settle();
  const host = hosts.host("odd");
  const inbox = openInbox(host, handlers);
  const look = () => {
    for (const store of [hosts.hosts, hosts.sessions, hosts.agents, inbox]) store.getSnapshot();
    hosts.snapshotOf("odd");
  };
  for (const store of [hosts.hosts, hosts.sessions, hosts.agents, inbox]) store.subscribe(look);
  const tools = { note: { autoApprove: true, run: () => reached.add("a tool") && "Noted." } };
  let session: SessionHandle | undefined;
  void attempt("openSession", async () => {
    session = (await openSession(host, uri, { tools })).value;
    if (!session) return;
    openInbox(host, { session });
    use(session.chat.follow(handlers));
    void drain("turns", () => session.chat.turns(handlers), use);
  });
  await clock.settle();

  const useEverything = () => {
    void attempt("the views", look);
    void attempt("listModels", () => listModels(host));
    void attempt("createSession", () =>
      createSession(host, { config: { mode: "plan" }, workingDirectories: ["a", "b"] }),
    );
    void attempt("waitFor", () => waitFor(host.sessions));
    if (!session) return;
    const { chat } = session;
    void attempt("follow", () => use(chat.follow(handlers)));
    void attempt("resume", () => use(chat.follow().resume()));
    void attempt("steer", () => chat.steer("Left"));
    void attempt("cancel", () => chat.follow().cancel());
    void attempt("send", () => use(chat.send("More")));
    void attempt("loadOlderTurns", () => chat.loadOlderTurns());
    void attempt("configure", () => Promise.all([session, chat].map((handle) => handle.configure({ mode: "plan" }))));
    void attempt("createChat", () => session.createChat({ workingDirectories: ["a"], config: { mode: "plan" } }));
  };
  for (const [index, step] of steps.entries()) {
    odd.play(step);
    const channel = [session, session?.chat].find(
      (handle) => handle && handle.uri === step.snapshot?.resource,
    )?.channel;
    if (channel) void attempt("refresh", () => channel.refresh());
    // Other steps go in a burst, which keeps a run quick.
    const mayAsk = /Ready|Required|Requested|inputNeededSet|turnStarted/.test(
      JSON.stringify(step.params?.action?.type),
    );
    if (channel || index === oddStep || mayAsk) await clock.settle();
    if (index === oddStep) useEverything();
  }
  await clock.settle();
  void attempt("reconnect", () => host.reconnect());
  await clock.settle();
  void attempt("the healthy host", () => {
    const titles = hosts.sessions.getSnapshot().filter(({ hostId }) => hostId === "healthy");
    if (titles.length !== 1 || !hosts.agents.getSnapshot().some(({ hostId }) => hostId === "healthy")) {
      faults.push("The healthy host's data is gone.");
    }
  });
  await hosts.close();
  await healthy.close();
  await clock.advance(30_000);
  return { faults: [...faults, ...[...open].map(({ name }) => `${name} never settled`)], reached };
}
