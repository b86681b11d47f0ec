import { AhpError, connect, type EventStream, openTerminal, type Problem, type Result, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { webSocket } from "@ahp/transport-ws";
import { type Contender, type Job, START } from "../jobs.js";
import { channelUri, SCROLLBACK, scriptFor, times } from "../scripts.js";
import { connected, watch } from "./sdk.js";

const MIB = 2 ** 20;

/** Sets a limit up, and returns the step that passes it. That gives a problem, or says what happened instead. */
type Limit = (url: string, job: Job) => Promise<() => Promise<Problem | string>>;

/** Its cost is the time on the clock, and its outcome is the problem's code. */
const timed =
  (limit: Limit): Contender =>
  async (url, job) => {
    const pass = await limit(url, job);
    const startedAt = performance.now();
    const end = await pass();
    const cost = performance.now() - startedAt;
    const peakMiB = Math.round(process.resourceUsage().maxRSS / 1024);
    return { cost, outcome: typeof end === "string" ? end : end.code, note: `${peakMiB} MiB` };
  };

const refusal = async (call: Promise<Result<unknown>>): Promise<Problem | string> => {
  const result = await call;
  return result.ok ? "accepted" : result.problem;
};

async function count(events: EventStream<unknown>, most: number): Promise<Problem | number> {
  let seen = 0;
  try {
    for await (const _ of events) if (++seen === most) break;
    return seen;
  } catch (error) {
    if (AhpError.is(error)) return error.problem;
    throw error;
  }
}

const flood = (calls: number, bytes: number): Contender =>
  timed(async (url) => {
    const host = await connected(url);
    const params = { text: "x".repeat(bytes) };
    unwrap(await host.requestUntyped("bench/stopReading"));
    return () => refusal(Promise.race(times(calls, () => host.requestUntyped("bench/ignore", params))));
  });

export const unsentFrames = flood(30_000, 1024);
export const unsentBytes = flood(1_000, MIB);

export const frameIn = timed(async (url) => {
  const host = await connected(url);
  return () => refusal(host.requestUntyped("bench/fill", { bytes: 101 * MIB }));
});

export const frameOut = timed(async (url) => {
  const host = await connected(url);
  return () => refusal(host.requestUntyped("bench/ignore", { text: "x".repeat(101 * MIB) }));
});

export const noReply = timed(async (url) => {
  const host = await connected(url);
  return () => refusal(host.requestUntyped("bench/ignore"));
});

export const noEcho = timed(async (url) => {
  const chat = (await connected(url)).channel("chat", channelUri(0));
  unwrap(await chat.ready());
  return () => refusal(chat.dispatch({ type: "chat/truncated" }));
});

export const neverOpens = timed(
  async (url) => () => refusal(connect({ transport: webSocket(`${url}/never-opens`) }).ready()),
);

export const neverCloses = timed(async (url) => {
  const host = await connected(url);
  unwrap(await host.requestUntyped("bench/stopReading"));
  return () => host.close().then(() => host.state.getSnapshot().status);
});

export const slowReader = timed(async (url, job) => {
  const host = await connected(url);
  const { play } = await watch(host, job);
  const events = host.events();
  return async () => {
    await play();
    const end = await count(events, job.size);
    return typeof end === "number" ? "whole" : end;
  };
});

export const longReplay = timed(async (url, job) => {
  const host = await connected(url);
  unwrap(await host.channel("chat", channelUri(0)).ready());
  const events = host.events();
  return async () => {
    unwrap(await host.reconnect());
    await host.close();
    const end = await count(events, Infinity);
    return typeof end !== "number" ? end : end === job.size ? "whole" : `${end} events`;
  };
});

export const deepNesting = timed(async (url) => {
  const host = await connected(url, { serializer: new AjvSerializer() });
  return () => refusal(host.requestUntyped("bench/nest", { depth: 1_000_000 }));
});

export const scrollback = timed(async (url, job) => {
  const host = await connected(url);
  const terminal = unwrap(await openTerminal(host, channelUri(0)));
  const output = terminal.output();
  terminal.subscribe(terminal.getSnapshot);
  return async () => {
    void host.requestUntyped(START);
    const end = await count(output, job.size);
    if (typeof end !== "number") return end;
    const kept = scriptFor(job).outcomeOf([terminal.getSnapshot().state]).length;
    return end === job.size && kept === SCROLLBACK ? "whole" : `${end} pieces, ${kept} characters kept`;
  };
});
