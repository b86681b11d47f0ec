import { AUTOMATIONS_URI, ROOT_URI } from "@ahp/abstractions";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HABITS, START, startChat, userMessage } from "./raw-client.js";

const METHODS = `subscribe createSession createChat disposeChat fetchTurns listSessions createTerminal authenticate
  resourceRead resourceWrite resourceCopy resourceMkdir resourceDelete createResourceWatch constructor`.split(/\s+/);
const TYPES =
  `chat/turnStarted chat/turnCancelled chat/pendingMessageSet chat/responsePart chat/toolCallStart chat/error
  chat/toolCallComplete chat/inputRequested chat/turnsLoaded chat/truncated session/activeClientSet session/chatAdded
  session/chatUpdated session/inputNeededSet automation/set automation/createRequested root/configChanged`.split(/\s+/);
const FIELDS = `turnId startedAt message kind id part request turns activeClient summary changes chat uri data encoding
  source destination claim view cursor duration automation config`.split(/\s+/);

describe.each(HABITS)("with %s habits", (habits) => {
  test("a frame that is no message gets an error, and the connection lives", async () => {
    const { client, clock } = await startChat({ habits });
    client.messages.length = 0;
    for (const frame of ["{", Uint8Array.of(0xff), "null", "42", '{"id":{},"method":"ping"}', '{"id":7}']) {
      client.transport.send(frame);
    }
    client.transport.send('{"id":99,"result":1}');
    await clock.settle();
    expect(client.messages.map(({ error }) => error.code)).toEqual([-32700, -32700, -32600, -32600, -32600, -32600]);
    expect((await client.call("subscribe", { channel: 5 })).error).toMatchObject({
      code: -32602,
      message: expect.stringContaining("channel"),
    });
    expect(await client.result("ping")).toBeNull();
  });

  test("random params and actions get an answer, and the host can still restart and close", async () => {
    const plausible = fc.constantFrom("t1", "queued", "utf-8", "file:///workspace/a", START, userMessage("approval"), [
      null,
    ]);
    const fields = fc.record(
      Object.fromEntries(FIELDS.map((name) => [name, fc.oneof(plausible, fc.jsonValue({ maxDepth: 1 }))])),
      { requiredKeys: [] },
    );
    const move = fc.tuple(fc.constantFrom(...METHODS, ...TYPES), fields);
    const property = fc.asyncProperty(fc.array(move, { minLength: 10, maxLength: 20 }), async (moves) => {
      const { host, clock, client, session, chat } = await startChat({ habits });
      const channels = { chat, session, automation: AUTOMATIONS_URI, root: ROOT_URI };
      await client.prompt(chat, "approval");
      for (const [name, given] of moves) {
        if (name.includes("/")) await client.dispatch(channels[name.split("/")[0]], { ...given, type: name });
        else expect(await client.call(name, { ...given, channel: session })).toBeDefined();
      }
      expect(await client.result("ping")).toBeNull();
      host.dropConnections();
      await clock.advance(60_000);
      host.restart();
      await host.close();
      expect(clock.pendingTimers).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
