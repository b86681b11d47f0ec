import { once } from "node:events";
import type { Writable } from "node:stream";
import WebSocket from "ws";
import { type Contender, type Job, type Run, START } from "../jobs.js";
import { scriptFor } from "../scripts.js";
import { finalSessions, newestFirst, orderOf } from "../sessions.js";
import { cpuMs } from "./measure.js";
import { timeRequests } from "./request-loop.js";

export async function openSocket(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  await once(socket, "open");
  return socket;
}

export const floorStream: Contender = async (url, job) => {
  const socket = await openSocket(url);
  const script = scriptFor(job);
  const { take, outcome } = script.tally();
  let left = script.length;
  const done = new Promise<void>((resolve) =>
    socket.on("message", (data) => {
      take(JSON.parse(data.toString()).params);
      if (--left === 0) resolve();
    }),
  );
  const cost = await cpuMs(() => {
    socket.send(JSON.stringify({ jsonrpc: "2.0", method: START }));
    return done;
  });
  return { cost, outcome: outcome() };
};

function request(socket: WebSocket, job: Job, beforeSend?: () => void): Promise<Run> {
  const waiting = new Map<number, (result: { data: string }) => void>();
  let lastId = 0;
  socket.on("message", (data) => {
    const { id, result } = JSON.parse(data.toString());
    waiting.get(id)?.(result);
    waiting.delete(id);
  });
  const read = (params: object) =>
    new Promise<{ data: string }>((resolve) => {
      waiting.set(++lastId, resolve);
      beforeSend?.();
      socket.send(JSON.stringify({ jsonrpc: "2.0", id: lastId, method: "resourceRead", params }));
    });
  return timeRequests(job, read, (result) => result.data);
}

export const floorRequests: Contender = async (url, job) => request(await openSocket(url), job);

/** The frames of a tick share a write, as ours do. With many in flight, this is less than bare `ws` does. */
export const batchingRequests: Contender = async (url, job) => {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  const [[response]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  const stream: Writable = response.socket;
  return request(socket, job, () => {
    if (stream.writableCorked) return;
    stream.cork();
    queueMicrotask(() => stream.uncork());
  });
};

export const fullSort: Contender = async (_url, job) => {
  const sorts = 3;
  const rows = finalSessions(job);
  let sorted = rows;
  const cost = await cpuMs(() => {
    for (let sort = 0; sort < sorts; sort++) sorted = newestFirst(rows);
  });
  return { cost: cost / sorts, outcome: orderOf(sorted) };
};
