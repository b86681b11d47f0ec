import {
  AhpClient,
  type ConnectOptions,
  connect,
  type HostConnection,
  openSession,
  openTerminal,
  unwrap,
} from "@ahp/client";
import { WebSocketTransport, webSocket } from "@ahp/transport-ws";
import { type Contender, type Job, type Run, START } from "../jobs.js";
import { channelUri, channelUris, SCROLLBACK, SESSION_URI, scriptFor } from "../scripts.js";
import { cpuMs } from "./measure.js";
import { timeRequests } from "./request-loop.js";

export async function connected(url: string, options?: Partial<ConnectOptions>): Promise<HostConnection> {
  const host = connect({ transport: webSocket(url), ...options });
  unwrap(await host.ready());
  return host;
}

/** Holds the job's channels, each with a listener that reads every snapshot. `play` runs the script to its end. */
export async function watch(host: HostConnection, job: Job) {
  const script = scriptFor(job);
  const channels = channelUris(job).map((uri) => host.channel(script.kind, uri));
  const states = (await Promise.all(channels.map((channel) => channel.ready()))).map((loaded) => unwrap(loaded));
  const finished = new Promise<void>((resolve, reject) => {
    for (const [index, channel] of channels.entries()) {
      channel.subscribe(() => {
        const synced = channel.getSnapshot();
        if (synced.status === "live") states[index] = synced.state;
        else reject(new Error(`A channel became ${synced.status}.`));
        // The listeners of the other channels may be due in this same tick.
        if (host.serverSeq === script.length) setImmediate(resolve);
      });
    }
  });
  return {
    play: () => Promise.all([host.requestUntyped(START).then(unwrap), finished]),
    outcome: () => script.outcomeOf(states),
  };
}

export async function timeStream(host: HostConnection, job: Job): Promise<Run> {
  const { play, outcome } = await watch(host, job);
  return { cost: await cpuMs(play), outcome: outcome() };
}

export const channelStream: Contender = async (url, job) => timeStream(await connected(url), job);

async function timeReader(host: HostConnection, { size, chars = 0 }: Job, pieces: AsyncIterable<string>): Promise<Run> {
  let outcome = "";
  const cost = await cpuMs(async () => {
    void host.requestUntyped(START);
    for await (const text of pieces) {
      outcome += text;
      if (outcome.length >= size * chars) break;
    }
  });
  return { cost, outcome };
}

export const turnText: Contender = async (url, job) => {
  const host = await connected(url);
  const session = unwrap(await openSession(host, SESSION_URI));
  return timeReader(host, job, session.chat.follow().text());
};

export const terminalOutput: Contender = async (url, job) => {
  const host = await connected(url);
  const terminal = unwrap(await openTerminal(host, channelUri(0)));
  const { cost, outcome } = await timeReader(host, job, terminal.output());
  return { cost, outcome: outcome.slice(-SCROLLBACK) };
};

export const clientRequests: Contender = async (url, job) => {
  const client = AhpClient.connect(await WebSocketTransport.connect(url));
  await client.initialize({ clientId: "bench" });
  return timeRequests(
    job,
    (params) => client.request("resourceRead", params),
    (result) => result.data,
  );
};

export const hostRequests: Contender = async (url, job) => {
  const host = await connected(url);
  return timeRequests(
    job,
    (params) => host.request("resourceRead", params),
    (result) => unwrap(result).data,
  );
};
