import { randomUUID } from "node:crypto";
import { AhpClient, unwrap } from "@ahp/client";
import { WebSocketTransport } from "@ahp/transport-ws";
import { expect } from "vitest";
import { PATIENCE_MS, strictOptions } from "./client.js";

/** VS Code changes these fields without an action, so they differ even under its own reducers. */
const WITHOUT_DRIFT = {
  session: ({ status, chats, ...rest }) => ({ ...rest, chats: chats.map(({ modifiedAt, ...chat }) => chat) }),
  chat: ({ title, modifiedAt, ...rest }) => rest,
};

async function freshSnapshot(url, { kind, uri }) {
  const transport = await WebSocketTransport.connect(url, { openTimeoutMs: PATIENCE_MS });
  await using client = AhpClient.connect(transport, strictOptions().options);
  await client.initialize({ clientId: randomUUID() });
  return (await client.subscribe(uri, { kind })).snapshot;
}

/**
 * Checks what `channel` has reduced against what a new client is given. The host is never quite still, so the
 * comparison is with the state that the channel had at the snapshot's own sequence number.
 */
export async function expectFresh(url, host, channel) {
  unwrap(await channel.ready());
  const history = [{ seq: 0, synced: channel.confirmed.getSnapshot() }];
  const stop = channel.onEvent((event) => {
    history.push({ seq: event.envelope?.serverSeq ?? event.fromSeq, synced: channel.confirmed.getSnapshot() });
  });
  const { state, fromSeq } = await freshSnapshot(url, channel);
  // Whatever the host sent before that snapshot arrives ahead of this reply.
  unwrap(await host.request("ping", {}));
  stop();

  const { synced } = history.findLast(({ seq }) => seq <= fromSeq);
  const comparable = WITHOUT_DRIFT[channel.kind] ?? ((whole) => whole);
  expect(synced.status).toBe("live");
  expect(comparable(synced.state)).toEqual(comparable(state));
}
