import type { AddressInfo } from "node:net";
import { PROTOCOL_VERSIONS, ROOT_URI } from "@ahp/abstractions";
import { WebSocketServer } from "ws";
import { digest } from "../digest.js";
import { type Job, START } from "../jobs.js";
import { channelUri, envelopeAt, SESSION_URI, scriptFor, times } from "../scripts.js";
import { changeOn, finalSessions, newestFirst, orderOf, sessionsOf } from "../sessions.js";
import { encode, feed } from "./feed.js";

const job: Job = JSON.parse(process.argv[2] ?? "");
const script = scriptFor(job);
const prepared = job.unprepared ? undefined : [...encode(script, job)];
const session = { lifecycle: "ready", activeClients: [], chats: [], defaultChat: channelUri(0) };

function expectedOutcome(): string {
  if (job.work === "requests") return times(job.size, (index) => `file:///${index}`).join();
  if (job.work === "sessions") return orderOf(newestFirst(finalSessions(job)));
  const tally = script.tally();
  for (let index = 0; index < script.length; index++) tally.take(envelopeAt(script, job, index));
  return tally.outcome();
}

const snapshot = (resource: string, state: unknown) => ({ resource, state, fromSeq: 0 });

function answer(method: string, params: { channel: string; uri: string }, host: number): unknown {
  switch (method) {
    case "resourceRead":
      return { data: params.uri, encoding: "utf-8" };
    case "initialize":
      return { protocolVersion: PROTOCOL_VERSIONS[0], serverSeq: 0, snapshots: [snapshot(ROOT_URI, { agents: [] })] };
    case "reconnect":
      return { type: "replay", actions: times(script.length, (index) => envelopeAt(script, job, index)), missing: [] };
    case "subscribe":
      return { snapshot: snapshot(params.channel, params.channel === SESSION_URI ? session : script.snapshot) };
    case "listSessions":
      return { items: job.work === "sessions" ? sessionsOf(host, job) : [] };
    default:
      return null;
  }
}

const server = new WebSocketServer({
  host: "127.0.0.1",
  port: 0,
  verifyClient: ({ req }, accept) => req.url === "/never-opens" || accept(true),
});

server.on("connection", (socket, request) => {
  const host = Number(request.url?.slice(1));
  const send = (message: object) => socket.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
  // A client that refuses a frame cuts the connection.
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const { id, method, params } = JSON.parse(data.toString());
    if (method === "bench/ignore") return;
    if (method === "bench/nest") {
      return socket.send(
        `{"jsonrpc":"2.0","id":${id},"result":${"[".repeat(params.depth)}${"]".repeat(params.depth)}}`,
      );
    }
    if (method === "bench/fill") return send({ id, result: "x".repeat(params.bytes) });
    if (id !== undefined) send({ id, result: answer(method, params, host) });
    if (method === "bench/stopReading") socket.pause();
    if (method !== START) return;
    if (job.work !== "sessions") void feed(request.socket, prepared ?? encode(script, job), job);
    else send({ method: "root/sessionSummaryChanged", params: { channel: ROOT_URI, ...changeOn(host) } });
  });
});

server.on("listening", () => {
  const { port } = server.address() as AddressInfo;
  process.send?.({ url: `ws://127.0.0.1:${port}`, expected: digest(expectedOutcome()) });
});
process.on("disconnect", () => process.exit());
