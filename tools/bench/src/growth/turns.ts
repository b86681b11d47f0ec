import { strictEqual } from "node:assert";
import type { ChatAction, ChatPendingMessageSetAction } from "@ahp/abstractions";
import { type TurnHandle, unwrap } from "@ahp/client";
import { message, NOON, times, uuid } from "../scripts.js";
import {
  CHAT,
  callEnd,
  callStarts,
  keepReading,
  openFirstChat,
  serveSession,
  turnEnd,
  type Workload,
} from "./samples.js";
import type { ScriptedHost } from "./scripted-host.js";

function play(host: ScriptedHost, actions: ChatAction[]): void {
  for (const action of actions) host.act(CHAT, action);
}

const textPart = (turnId: string, index: number, content: string): ChatAction[] => [
  { type: "chat/responsePart", turnId, part: { kind: "markdown", id: uuid(index), content: "" } },
  { type: "chat/delta", turnId, partId: uuid(index), content },
];

const reply = (turnId: string, text: string): ChatAction[] => [...textPart(turnId, 0, text), turnEnd(turnId)];

async function readToEnd(turn: TurnHandle) {
  for await (const _ of turn.updates());
  return unwrap(await turn.wait());
}

/** One turn, in which the host plays `step` as many times as the size. */
function longTurn(host: ScriptedHost, size: number, step: (turnId: string, index: number) => ChatAction[]): void {
  serveSession(host);
  host.onDispatch = (action) => {
    if (action.type !== "chat/turnStarted") return;
    for (let index = 0; index < size; index++) play(host, step(action.turnId, index));
    play(host, [turnEnd(action.turnId)]);
  };
}

const manyParts =
  (hasListener: boolean): Workload =>
  (host, size) => {
    longTurn(host, size, (turnId, index) => textPart(turnId, index, `${index} `));
    return async () => {
      const chat = await openFirstChat(host);
      if (hasListener) keepReading(chat);
      strictEqual((await readToEnd(chat.send("Go on"))).text, times(size, (index) => `${index} `).join(""));
    };
  };

export const parts = manyParts(false);
export const watchedParts = manyParts(true);

export const toolCalls: Workload = (host, size) => {
  longTurn(host, size, (turnId, index) => [...callStarts(turnId, index), callEnd(turnId, uuid(index))]);
  return async () => {
    const { toolCalls } = await readToEnd((await openFirstChat(host)).send("Go on"));
    strictEqual(toolCalls.filter(({ status }) => status === "completed").length, size);
  };
};

/** One turn, in which the host waits for the client's part in each call before it starts the next. */
const callsInTurn =
  (needs: "approval" | "client"): Workload =>
  (host, size) => {
    const asks = needs === "approval";
    const contributor = asks ? undefined : ({ kind: "client", clientId: host.clientId } as const);
    let started = 0;
    serveSession(host);
    host.onDispatch = (action) => {
      if (!("turnId" in action) || !action.turnId) return;
      const { turnId } = action;
      if (action.type === "chat/toolCallConfirmed") play(host, [callEnd(turnId, action.toolCallId)]);
      play(host, started < size ? callStarts(turnId, started++, { asks, contributor }) : [turnEnd(turnId)]);
    };
    return async () => {
      const chat = await openFirstChat(host, asks ? {} : { tools: { run: { run: () => "Done" } } });
      const { toolCalls } = await readToEnd(chat.send("Go on", { onConfirm: (call) => call.approve() }));
      strictEqual(toolCalls.filter((call) => call.status === "completed" && call.success).length, size);
    };
  };

export const approvals = callsInTurn("approval");
export const clientTools = callsInTurn("client");

/** The agent writes a little before each question. */
export const questions: Workload = (host, size) => {
  let turnId = "";
  let asked = 0;
  serveSession(host);
  host.onDispatch = (action) => {
    if (action.type === "chat/turnStarted") turnId = action.turnId;
    const request = { id: uuid(asked), message: "Go on?" };
    if (asked === size) play(host, [turnEnd(turnId)]);
    else play(host, [...textPart(turnId, asked++, " "), { type: "chat/inputRequested", request }]);
  };
  return async () => {
    const chat = await openFirstChat(host);
    const { text } = await readToEnd(chat.send("Go on", { onQuestion: (question) => question.decline() }));
    strictEqual(text, " ".repeat(size));
  };
};

/** The agent asks for all its calls at once, and the host completes each as it is approved. */
export const parallelApprovals: Workload = (host, size) => {
  let completed = 0;
  serveSession(host);
  host.onDispatch = (action) => {
    if (action.type === "chat/turnStarted") {
      for (let index = 0; index < size; index++) play(host, callStarts(action.turnId, index, { asks: true }));
    } else if (action.type === "chat/toolCallConfirmed") {
      play(host, [callEnd(action.turnId, action.toolCallId)]);
      if (++completed === size) play(host, [turnEnd(action.turnId)]);
    }
  };
  return async () => {
    const chat = await openFirstChat(host);
    const { toolCalls } = await readToEnd(chat.send("Go on", { onConfirm: (call) => call.approve() }));
    strictEqual(toolCalls.filter(({ status }) => status === "completed").length, size);
  };
};

export const sentTurns: Workload = (host, size) => {
  serveSession(host);
  host.onDispatch = (action) => {
    if (action.type === "chat/turnStarted") play(host, reply(action.turnId, action.message.text));
  };
  return async () => {
    const chat = await openFirstChat(host);
    for (let index = 0; index < size; index++) strictEqual(unwrap(await chat.send(`${index}`).wait()).text, `${index}`);
  };
};

export const followedTurns: Workload = (host, size) => {
  serveSession(host);
  const start = (index: number): void =>
    play(host, [
      { type: "chat/turnStarted", turnId: uuid(index), startedAt: NOON, message },
      ...reply(uuid(index), `${index}`),
    ]);
  return async () => {
    const turns = (await openFirstChat(host)).turns();
    let index = 0;
    start(index);
    for await (const turn of turns) {
      strictEqual(unwrap(await turn.wait()).text, `${index}`);
      if (++index === size) break;
      start(index);
    }
    strictEqual(index, size);
  };
};

/** The host starts on its queue once every prompt is in it. */
export const queuedPrompts: Workload = (host, size) => {
  const queue: ChatPendingMessageSetAction[] = [];
  serveSession(host);
  host.onDispatch = (action) => {
    if (action.type !== "chat/pendingMessageSet" || queue.push(action) < size) return;
    for (const [index, { id, message }] of queue.entries()) {
      const turnId = uuid(index);
      play(host, [
        { type: "chat/pendingMessageRemoved", kind: "queued", id },
        { type: "chat/turnStarted", turnId, queuedMessageId: id, startedAt: NOON, message },
        ...reply(turnId, message.text),
      ]);
    }
  };
  return async () => {
    const chat = await openFirstChat(host);
    const results = await Promise.all(times(size, (index) => chat.send(`${index}`, { queue: true }).wait()));
    for (const [index, result] of results.entries()) strictEqual(unwrap(result).text, `${index}`);
  };
};
