import { ROOT_URI, unwrap } from "@ahp/abstractions";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SETTINGS, sampleActions, sampleCommands } from "./samples.js";
import { faultyStore, setup } from "./support.js";

const ODD = [
  null,
  true,
  0,
  -1,
  1.5,
  1e308,
  "",
  "__proto__",
  "constructor",
  "\u0000",
  "\ud800",
  "x".repeat(5_000),
  [],
  [null],
  {},
  { kind: "future" },
  { type: "future" },
  ROOT_URI,
];

function placesIn(value, places = []) {
  for (const key of typeof value === "object" && value ? Object.keys(value) : []) {
    places.push([value, key]);
    placesIn(value[key], places);
  }
  return places;
}

/** Each changes one place in a message. The last leaves it whole, to arrive at the wrong moment. */
const MUTATIONS = [
  ([holder, key], odd) => Reflect.set(holder, key, odd),
  ([holder, key], odd) => Reflect.set(holder, key, odd),
  ([holder, key]) => Reflect.deleteProperty(holder, key),
  ([holder], odd) => Object.defineProperty(holder, "__proto__", { value: odd, enumerable: true }),
  ([holder], odd) => Reflect.set(holder, "status", odd),
  () => {},
  () => {},
];

const move = fc.record({
  sample: fc.nat(),
  place: fc.nat(),
  mutation: fc.nat(),
  odd: fc.nat(),
  cut: fc.nat(40),
  pause: fc.boolean(),
});

async function run(turn) {
  await turn.text(`About ${turn.prompt.slice(0, 20)}. `);
  const call = turn.toolCall({ name: "deploy" });
  if ((await call.confirm()).approved) call.complete("Done");
  if (turn.principal === "bad")
    await Promise.all([turn.callTool("look", {}), turn.ask({ questions: [{ id: "q", kind: "text", message: "?" }] })]);
  await turn.text("Finished.");
}

function messagesFor(bad, own, hers) {
  const parts = bad.state(own.chat)?.activeTurn?.responseParts ?? [];
  const ids = {
    clientId: bad.clientId,
    turnId: bad.state(own.chat)?.activeTurn?.id,
    toolCallId: parts.findLast((part) => part.toolCall)?.toolCall.toolCallId,
    requestId: parts.findLast((part) => part.request)?.request.id,
  };
  const handshake = { channel: ROOT_URI, clientId: bad.clientId };
  const actions = [own, own, own, hers].flatMap((uris) => sampleActions({ ...uris, ...ids }));
  const requests = [
    ...[own, hers].flatMap(sampleCommands),
    ["initialize", { ...handshake, protocolVersions: ["1.1.0"], initialSubscriptions: [own.chat, hers.chat] }],
    ["reconnect", { ...handshake, lastSeenServerSeq: bad.cursor, subscriptions: [own.chat, hers.chat] }],
  ];
  return [
    ...actions.map(([channel, action]) => ({ method: "dispatchAction", params: { channel, clientSeq: 1, action } })),
    ...requests.map(([method, params]) => ({ id: "bad", method, params })),
    { method: "unsubscribe", params: { channel: own.session } },
    { id: 1, result: {} },
  ];
}

const reached = new Set();

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "mutated and out-of-order frames from one peer disturb no other (seed %i)",
  async (seed) => {
    const holds = fc.asyncProperty(fc.array(move, { minLength: 150, maxLength: 150 }), async (moves) => {
      const store = faultyStore();
      const authorize = ({ principal, session }) => !session || session.owner === principal;
      const world = setup({
        store,
        authorize,
        agent: { provider: "helper", config: SETTINGS, multipleDirectories: true, run },
      });
      const { real, raw, dial, settle, problems, clock } = world;
      const good = await real({ principal: "good", connection: { onProblem: (problem) => problems.push(problem) } });
      const hers = { session: good.session.uri, chat: good.chat.uri };
      let bad = Object.assign(await raw({ principal: "bad" }), { isUnchecked: true });
      const own = await bad.open({ activeClient: { clientId: bad.clientId, tools: [{ name: "look" }] } });
      await bad.start(own.chat, "Mine");
      const replies = [];
      for (const [index, { sample, place, mutation, odd, cut, pause }] of moves.entries()) {
        if (index % 30 === 0)
          replies.push(good.chat.send(`${index}`, { queue: true, onConfirm: (input) => input.approve() }).wait());
        const messages = messagesFor(bad, own, hers);
        const message = structuredClone({ jsonrpc: "2.0", ...messages[sample % messages.length] });
        const places = placesIn(message);
        MUTATIONS[mutation % MUTATIONS.length](places[place % places.length], ODD[odd % ODD.length]);
        const frame = JSON.stringify(message);
        if (index === 140)
          bad = Object.assign(dial({ principal: "bad", clientId: bad.clientId }), { isUnchecked: true });
        if (!bad.isClosed) bad.send(cut === 0 ? frame.slice(0, place % frame.length) : frame);
        if (pause) await settle();
        for (const { error, params } of bad.frames.splice(0)) {
          reached.add(error?.code ?? (params?.rejectionReason ? "rejected" : params?.origin && params.action.type));
        }
      }
      await clock.advance(1_000);
      const texts = (await Promise.all(replies)).map((reply) => unwrap(reply).text);
      expect(texts).toEqual([0, 30, 60, 90, 120].map((index) => `About ${index}. Finished.`));
      expect(problems).toEqual([]);
      expect(Object.keys(Object.prototype)).toEqual([]);

      // Whatever was let in must still be readable, and the same after a restart.
      const restarted = Object.assign(await setup({ store: store.afterCrash() }).raw(), { isUnchecked: true });
      for (const { chats } of (await restarted.request("listSessions")).items) {
        for (const { resource } of chats) await restarted.subscribe(resource);
      }
      expect(restarted.state(hers.chat)).toEqual(good.chat.getSnapshot().state);
      await good.client.close();
    });
    await fc.assert(holds, {
      seed,
      numRuns: Number(process.env.BAD_PEER_RUNS ?? 5),
      endOnFailure: true,
      unbiased: true,
    });
  },
);

test("between them, those seeds have been both refused and let in", () => {
  const expected = [
    -32700,
    -32600,
    -32601,
    -32602,
    -32009,
    "rejected",
    "chat/turnStarted",
    "chat/toolCallConfirmed",
    "chat/truncated",
  ];
  expect([...reached]).toEqual(expect.arrayContaining(expected));
});
