import { AhpClient, chatReducer } from "@ahp/client";

/** Runs one turn on a new session of a `TestHost`, and returns the finished turn. */
export async function runTurnOver(transport, prompt) {
  await using client = AhpClient.connect(transport);
  await client.initialize({ clientId: "example" });
  const session = "ahp-session:/example";
  await client.request("createSession", { channel: session });
  const chatUri = (await client.subscribe(session)).snapshot.state.defaultChat;
  let chat = null;
  for await (const event of client.attachSubscription(chatUri)) {
    if (event.type === "snapshot") {
      chat = event.state;
      const message = { text: prompt, origin: { kind: "user" } };
      client.dispatch(chatUri, { type: "chat/turnStarted", turnId: "t", startedAt: chat.modifiedAt, message });
    }
    if (event.type === "action") chat = chatReducer(chat, event.envelope.action);
    if (chat.turns.length > 0) return chat.turns[0];
  }
  throw new Error("The connection closed before the turn ended.");
}

export const replyOf = (turn) =>
  turn.responseParts.map((part) => (part.kind === "markdown" ? part.content : "")).join("");
