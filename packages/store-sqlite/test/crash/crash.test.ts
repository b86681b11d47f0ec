import { SessionStatus } from "@ahp/abstractions";
import { AhpClient } from "@ahp/client";
import { WebSocketTransport } from "@ahp/transport-ws";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newPath } from "../support/files.js";
import { compile, start } from "../support/programs.js";
import { sql } from "../support/sql.js";
import { expectNothingLost } from "./audit.js";
import { User } from "./user.js";

const KILLS = import.meta.env.MODE === "exhaustive" ? 200 : 12;
const SEED = Number(process.env.AHP_SEED ?? 1);
const BUSY_CHATS = 8;
/** A session with this many turns is left alone until the end, and a new one takes its place. */
const FULL_TURNS = 12;
const MOST_ACTIONS_BEFORE_KILL = 1_000;
const TOKEN = "a-token-for-this-test";

const program = await compile("../crash/host.ts");

/** Numbers in [0, 1), the same for the same seed. */
function randomFrom(seed) {
  const numbers = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(2 ** 30 - 1))), { seed, numRuns: 1 })[0];
  return () => numbers.next().value / 2 ** 30;
}

/** One store, and the users who outlive each host that serves it. */
function createWorld() {
  const world = { path: newPath(), users: [], resting: [], sessions: 0, now: 1_800_000_000_000, checked: {} };
  world.count = (what, amount) => {
    world.checked[what] = (world.checked[what] ?? 0) + amount;
  };
  return world;
}

async function connectTo(host, world) {
  // The host's time must not run backwards, though it may have run on for a while unseen.
  const { url } = await host.ask({ path: world.path, token: TOKEN, now: world.now + 3_600_000 });
  const client = AhpClient.connect(await WebSocketTransport.connect(url, { token: TOKEN }));
  await client.initialize({ clientId: "crash-test" });
  return client;
}

const stateOf = async (client, uri) => (await client.subscribe(uri)).snapshot.state;

/** Checks the list and each user's session, and leaves the users with what was found. */
async function audit(client, world, users) {
  const { items } = await client.request("listSessions", {});
  const stored = [...world.users, ...world.resting].map(({ session }) => session);
  expect(items.map(({ resource }) => resource)).toEqual(expect.arrayContaining(stored));
  for (const user of users) {
    expect((await stateOf(client, user.session)).defaultChat).toBe(user.chat);
    const found = await stateOf(client, user.chat);
    const row = items.find(({ resource }) => resource === user.session);
    expect(row.status & SessionStatus.ActivityMask, "the row's activity").toBe(
      found.status & SessionStatus.ActivityMask,
    );
    expectNothingLost(user, found, world.count);
    user.restart(found);
  }
}

/** Keeps the chats busy, and kills the host `delayMs` after its `actions`th action. */
async function workUntilKilled(host, client, world, { actions, delayMs }) {
  const act = (user) => {
    const action = client.isOpen && user.act();
    if (action) client.dispatch(user.chat, action);
  };
  let heard = 0;
  const hear = (user, envelope) => {
    user.hear(envelope);
    if (envelope.action.type === "chat/delta") world.now = Math.max(world.now, Number(envelope.action.content));
    if (++heard === actions) setTimeout(host.kill, delayMs);
  };
  const follow = async (user) => {
    try {
      for await (const event of client.attachSubscription(user.chat)) {
        if (event.type === "action") hear(user, event.envelope);
        act(user);
      }
    } catch (error) {
      if (error.code !== "RuntimeHostUnavailable" || heard < actions) throw error;
    }
  };
  await Promise.all(world.users.map(follow));
}

async function addUsers(client, world) {
  while (world.users.length < BUSY_CHATS) {
    const session = `crash:/${++world.sessions}`;
    await client.request("createSession", { channel: session });
    const user = new User(session, (await stateOf(client, session)).defaultChat, randomFrom(SEED + world.sessions));
    user.restart(await stateOf(client, user.chat));
    world.users.push(user);
  }
}

test(`nothing is lost in ${KILLS} kills of a busy host (seed ${SEED})`, { timeout: KILLS * 10_000 }, async () => {
  const random = randomFrom(SEED);
  const world = createWorld();
  let next = start(process.execPath, program);

  for (let kill = 0; kill < KILLS; kill++) {
    const host = next;
    // The next host loads while this one works.
    next = start(process.execPath, program);
    const client = await connectTo(host, world);
    await audit(client, world, world.users);
    const isFull = ({ seen }) => seen.turns.length >= FULL_TURNS;
    world.resting.push(...world.users.filter(isFull));
    world.users = world.users.filter((user) => !isFull(user));
    await addUsers(client, world);

    const actions = 1 + Math.floor(random() * MOST_ACTIONS_BEFORE_KILL);
    await workUntilKilled(host, client, world, { actions, delayMs: random() * 5 });
    expect(await host.kill()).toBe("SIGKILL");
    for (const user of world.users) user.killedAt = world.now;
  }

  await audit(await connectTo(next, world), world, [...world.users, ...world.resting]);
  await next.kill();
  expect(sql(world.path, "PRAGMA file.integrity_check")).toEqual([{ integrity_check: "ok" }]);
  console.log(`Checked after ${KILLS} kills:`, world.checked);
  for (const [what, count] of Object.entries(world.checked)) expect(count, what).toBeGreaterThan(KILLS);
  expect(Object.keys(world.checked)).toHaveLength(5);
});
