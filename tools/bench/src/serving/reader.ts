import { createHash, type Hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import { deltaText, type Reply } from "./reply.js";

interface Waiter<T> {
  resolve(value: T): void;
  reject(error: Error): void;
}

/** A reply as a client received it. */
export interface Received {
  readonly digest: string;
  /** How many frames carried its text. */
  readonly frames: number;
}

export function digestOf({ deltas, chars }: Reply): string {
  const hash = createHash("sha1");
  for (let index = 0; index < deltas; index++) hash.update(deltaText(index, chars));
  return hash.digest("hex");
}

const chatOf = (session: string): string => `ahp-chat://default/${Buffer.from(session).toString("base64url")}`;

/** A client that keeps no state, so that a thousand of them leave the machine to the server. */
export async function openReader(url: string) {
  const socket = new WebSocket(url);
  const calls = new Map<number, Waiter<unknown>>();
  const replies = new Map<string, Waiter<Received> & { hash: Hash; frames: number }>();
  let lastId = 0;

  socket.on("message", (data) => {
    const { id, result, error, method, params } = JSON.parse(String(data));
    if (error) calls.get(id)?.reject(new Error(error.message));
    else calls.get(id)?.resolve(result);
    calls.delete(id);
    const reply = method === "action" && replies.get(params.channel);
    if (!reply) return;
    const { type, content, part } = params.action;
    if (params.rejectionReason || type === "chat/error") reply.reject(new Error(JSON.stringify(params)));
    if (type === "chat/turnComplete") reply.resolve({ digest: reply.hash.digest("hex"), frames: reply.frames });
    const text = content ?? part?.content;
    if (!text) return;
    reply.hash.update(text);
    reply.frames++;
  });
  socket.on("error", () => {});
  socket.on("close", (code) => {
    for (const waiter of [...calls.values(), ...replies.values()]) waiter.reject(new Error(`Closed with ${code}.`));
  });

  const send = (message: object) => socket.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
  const call = (method: string, params: object) =>
    new Promise((resolve, reject) => {
      if (socket.readyState === WebSocket.CLOSED) return reject(new Error("Closed."));
      calls.set(++lastId, { resolve, reject });
      send({ id: lastId, method, params });
    });

  await once(socket, "open");
  await call("initialize", { channel: "ahp-root://", clientId: randomUUID(), protocolVersions: ["1.1.0"] });
  return {
    socket,
    call,
    create: (session: string) => call("createSession", { channel: session }),
    subscribe: (session: string) => call("subscribe", { channel: chatOf(session) }),
    unsubscribe(session: string): void {
      replies.delete(chatOf(session));
      send({ method: "unsubscribe", params: { channel: chatOf(session) } });
    },
    /** Resolves when the session's next turn completes. */
    receive: (session: string) =>
      new Promise<Received>((resolve, reject) => {
        replies.set(chatOf(session), { resolve, reject, hash: createHash("sha1"), frames: 0 });
      }),
    prompt(session: string, reply: Reply): void {
      const message = { text: JSON.stringify(reply), origin: { kind: "user" } };
      const action = { type: "chat/turnStarted", turnId: randomUUID(), startedAt: new Date().toISOString(), message };
      send({ method: "dispatchAction", params: { channel: chatOf(session), clientSeq: ++lastId, action } });
    },
  };
}

export type Reader = Awaited<ReturnType<typeof openReader>>;
