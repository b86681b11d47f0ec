import { createSession, openSession, unwrap } from "@ahp/client";
import { expect, test } from "vitest";
import { COUNTING, GREETING } from "../src/index.js";
import { connectTo, failure, joined, until, untilStatus } from "./support/client.js";
import { newSession, startCounting, untilSaved, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

/** How many actions VS Code keeps for replay, over all channels. */
const REPLAY_BUFFER = 1000;

/** Runs `meanwhile` with the client cut off, and gives the host's answer to its `reconnect`. */
async function offline({ host, relay, replies, session, chat }, meanwhile) {
  relay.block();
  await untilStatus(host.state, "reconnecting");
  expect([session.getSnapshot().status, chat.getSnapshot().status]).toEqual(["stale", "stale"]);
  await meanwhile();
  replies.length = 0;
  relay.restore();
  await untilStatus(host.state, "connected");
  return replies.find(({ method }) => method === "reconnect");
}

async function joinFromElsewhere({ session }) {
  const { host } = await connectTo(vscode.url);
  return unwrap(await openSession(host, session.uri));
}

async function overflowReplayBuffer({ chat }) {
  const drafts = Array.from({ length: REPLAY_BUFFER + 1 }, (_, index) => ({
    type: "chat/draftChanged",
    draft: { text: `Draft ${index}`, origin: { kind: "user" } },
  }));
  for (const outcome of await Promise.all(drafts.map((draft) => chat.channel.dispatch(draft)))) unwrap(outcome);
}

test("a replay brings the rest of a reply that was cut off, and the text is exact", async () => {
  const client = await newSession(vscode);
  const other = await joinFromElsewhere(client);
  const { turn, finish } = await startCounting(vscode, client.send);
  const text = joined(turn.text());

  const { result } = await offline(client, async () => {
    finish();
    await until(other.chat, ({ state }) => state.turns.length === 1);
  });
  expect(result.type).toBe("replay");
  expect(result.actions.map(({ action }) => action.type)).toContain("chat/delta");
  expect(await text).toBe(COUNTING);
  expect(unwrap(await turn.wait())).toMatchObject({ status: "completed", text: COUNTING });
  await client.expectAllFresh();
});

test("a reply is exact when the socket is cut again and again while it streams", async () => {
  const { host, relay, send, expectAllFresh } = await newSession(vscode);
  let text = "";
  for await (const piece of send("COUNT").text()) {
    text += piece;
    relay.cut();
  }
  expect(text).toBe(COUNTING);
  // The client may not yet have noticed the last cut.
  unwrap(await host.reconnect());
  expect(host.state.getSnapshot().generation).toBeGreaterThan(1);
  await expectAllFresh();
});

test("snapshots stand in for a replay that has overflowed, and the text is still exact", async () => {
  const client = await newSession(vscode);
  const other = await joinFromElsewhere(client);
  const { turn, finish } = await startCounting(vscode, client.send);
  const text = joined(turn.text());

  const { result } = await offline(client, () => overflowReplayBuffer(other));
  expect(result.type).toBe("snapshot");
  expect(client.chat.getSnapshot().state.draft.text).toBe(`Draft ${REPLAY_BUFFER}`);
  finish();
  expect(await text).toBe(COUNTING);
  await client.expectAllFresh();
});

test("a prompt that is sent while offline runs once", async () => {
  const client = await newSession(vscode);
  client.relay.block();
  await untilStatus(client.host.state, "reconnecting");
  const turn = client.send("Hello");
  client.relay.restore();
  expect(unwrap(await turn.wait()).text).toBe(GREETING);
  expect(client.chat.getSnapshot().state.turns).toHaveLength(1);
  await client.expectAllFresh();
});

test("a session that is disposed of during an outage ends", async () => {
  const client = await newSession(vscode);
  const other = await joinFromElsewhere(client);
  await offline(client, async () => unwrap(await other.delete()));
  for (const store of [client.session, client.chat]) {
    expect(store.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
  }
});

test("a session that is made anew under the same URI during an outage does not keep its old turns", async () => {
  const client = await newSession(vscode);
  unwrap(await client.send("Hello").wait());
  const { uri } = client.session;

  const { result } = await offline(client, async () => {
    const { host } = await connectTo(vscode.url);
    unwrap(await host.request("disposeSession", { channel: uri }));
    unwrap(await createSession(host, { uri, workingDirectories: [client.folder.uri] }));
  });
  expect(result).toMatchObject({ type: "replay", missing: [] });
  await until(client.chat, ({ status, state }) => status === "live" && state.turns.length === 0);
  await client.expectAllFresh();
});

test("after a restart the client signs in, resubscribes, and replays from the new, lower cursor", async () => {
  const client = await newSession(vscode);
  const { host, chat, send } = client;
  unwrap(await send("Hello").wait());
  await untilSaved(vscode, client.folder, GREETING);
  // Raises the cursor far above anything that the restarted host will reach.
  await overflowReplayBuffer(client);
  const cursor = host.serverSeq;

  const { error } = await offline(client, () => vscode.restart());
  expect(error.code).toBe(-32008);
  expect(host.serverSeq).toBeLessThan(cursor);
  await client.expectAllFresh();
  expect(unwrap(await send("Hello again").wait()).text).toBe(GREETING);
  expect(chat.getSnapshot().state.turns.map(({ message }) => message.text)).toEqual(["Hello", "Hello again"]);

  const other = await joinFromElsewhere(client);
  const { result } = await offline(client, async () => unwrap(await other.rename("Missed")));
  expect(result.actions.map(({ action }) => action)).toContainEqual({ type: "session/titleChanged", title: "Missed" });
  expect(client.session.getSnapshot().state.title).toBe("Missed");
  await client.expectAllFresh();
});

test("a turn that a restart interrupts fails, as does its text, and can be resumed", async () => {
  const client = await newSession(vscode);
  const { turn, finish } = await startCounting(vscode, client.send);
  await untilSaved(vscode, client.folder, "COUNT");

  await vscode.restart();
  expect(await turn.wait()).toMatchObject(failure("TurnFailed", { resumable: true }));
  await expect(joined(turn.text())).rejects.toMatchObject({ code: "TurnFailed" });
  await client.expectAllFresh();

  finish();
  expect(unwrap(await turn.resume().wait())).toMatchObject({ status: "completed", text: COUNTING });
  await client.expectAllFresh();
});

test("a shell turn, which a restarted host forgets, has an unknown outcome", async () => {
  const { chat, folder, send, expectAllFresh } = await newSession(vscode);
  unwrap(await send("Hello").wait());
  await untilSaved(vscode, folder, GREETING);
  const turn = chat.send("!sleep 600");
  await until(chat.channel.confirmed, ({ state }) => state.activeTurn);

  await vscode.restart();
  expect(await turn.wait()).toMatchObject(failure("OutcomeUnknown"));
  await expectAllFresh();
});
