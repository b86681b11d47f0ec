import { AhpClient, connect, ROOT_URI } from "@ahp/client";
import { createTransportPair, FakeClock } from "@ahp/testing";
import { expect, onTestFinished } from "vitest";

/** The host's end of one transport, for tests that spell out each frame. */
export class Socket {
  frames = [];
  closed = false;

  constructor(end, clock) {
    this.end = end;
    this.clock = clock;
    end.start({
      frame: (frame) => this.frames.push(JSON.parse(frame)),
      closed: () => {
        this.closed = true;
      },
    });
  }

  get methods() {
    return this.frames.map((frame) => frame.method);
  }

  sent(method, channel) {
    return this.frames.filter((frame) => frame.method === method && (!channel || frame.params.channel === channel));
  }

  last(method, channel) {
    const frame = this.sent(method, channel).at(-1);
    expect(frame, `the client has sent ${method}`).toBeDefined();
    return frame;
  }

  send(message) {
    this.end.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
    return this.clock.settle();
  }

  reply(method, result, channel) {
    return this.send({ id: this.last(method, channel).id, result });
  }

  refuse(method, code, data) {
    return this.send({ id: this.last(method).id, error: { code, message: "No.", data } });
  }

  action(channel, serverSeq, action, rest) {
    return this.send({ method: "action", params: { channel, serverSeq, action, ...rest } });
  }

  snapshot(resource, state, fromSeq = 0) {
    return this.reply("subscribe", { snapshot: { resource, state, fromSeq } }, resource);
  }

  greet(serverSeq = 0, root = { agents: [] }) {
    const snapshots = [{ resource: ROOT_URI, state: root, fromSeq: serverSeq }];
    return this.reply("initialize", { protocolVersion: "0.9.0", serverSeq, snapshots });
  }

  replay(actions = [], missing = []) {
    return this.reply("reconnect", { type: "replay", actions, missing });
  }

  cut() {
    this.end.abort();
    return this.clock.settle();
  }
}

export function scriptedClient(options) {
  const clock = new FakeClock();
  const [near, far] = createTransportPair();
  const problems = [];
  const client = AhpClient.connect(near, { clock, onProblem: (problem) => problems.push(problem), ...options });
  onTestFinished(() => client.close());
  return { clock, client, problems, socket: new Socket(far, clock) };
}

/** A host connection whose first socket has been opened, but not answered. */
export async function scriptedHost(options) {
  const clock = new FakeClock();
  const sockets = [];
  const problems = [];
  const host = connect({
    clock,
    clientId: "me",
    random: () => 0,
    keepAlive: false,
    onProblem: (problem) => problems.push(problem),
    transport: async () => {
      const [near, far] = createTransportPair();
      sockets.push(new Socket(far, clock));
      return near;
    },
    ...options,
  });
  onTestFinished(() => host.close());
  await clock.settle();
  const rig = {
    clock,
    host,
    sockets,
    problems,
    get socket() {
      return sockets.at(-1);
    },
    get status() {
      return host.state.getSnapshot().status;
    },
    /** Cuts the socket, and waits out the backoff. */
    async drop() {
      const count = sockets.length;
      await rig.socket.cut();
      for (let step = 0; step < 200 && sockets.length === count; step++) await clock.advance(250);
      expect(sockets).toHaveLength(count + 1);
    },
    async hold(kind, uri, state, fromSeq) {
      const channel = host.channel(kind, uri);
      await clock.settle();
      await rig.socket.snapshot(uri, state, fromSeq);
      return channel;
    },
  };
  return rig;
}

export async function greetedHost(options) {
  const rig = await scriptedHost(options);
  await rig.socket.greet();
  return rig;
}
