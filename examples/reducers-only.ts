// Rebuilds a chat from a snapshot and a log of actions, with no client and no connection.

import { type ChatAction, type ChatState, SessionStatus } from "@ahp/abstractions";
import { chatReducer } from "@ahp/reducers";

const snapshot: ChatState = {
  resource: "ahp-chat:/example",
  title: "Example",
  status: SessionStatus.Idle,
  modifiedAt: "2026-01-01T12:00:00.000Z",
  turns: [],
};

const log: ChatAction[] = [
  {
    type: "chat/turnStarted",
    turnId: "t1",
    startedAt: "2026-01-01T12:00:05.000Z",
    message: { text: "Say hello", origin: { kind: "user" } },
  },
  { type: "chat/responsePart", turnId: "t1", part: { kind: "markdown", id: "p1", content: "" } },
  { type: "chat/delta", turnId: "t1", partId: "p1", content: "Hello, " },
  { type: "chat/delta", turnId: "t1", partId: "p1", content: "world." },
  { type: "chat/turnComplete", turnId: "t1", duration: 1500 },
];

const chat = log.reduce(chatReducer, snapshot);

for (const turn of chat.turns) {
  console.log(`> ${turn.message.text}`);
  for (const part of turn.responseParts) if (part.kind === "markdown") console.log(part.content);
  console.log(`(${turn.state} at ${chat.modifiedAt})`);
}
