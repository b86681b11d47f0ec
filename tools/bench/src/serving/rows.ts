import { median, milliseconds, printLine, spread, verdict } from "../report.js";
import { digestOf, openReader, type Reader, type Received } from "./reader.js";
import type { Reply } from "./reply.js";
import { type ServerOptions, type Usage, withServer, withStorePath } from "./server.js";

interface Settings {
  readonly rounds: number;
  readonly profile?: string;
}

const sessionsUpTo = (count: number): string[] => Array.from({ length: count }, (_, index) => `bench:/${index}`);
const mebibytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MiB`;

function requireWhole(received: readonly Received[], reply: Reply): void {
  const expected = digestOf(reply);
  if (received.some(({ digest }) => digest !== expected)) throw new Error("A client received the wrong text.");
}

async function enter(reader: Reader, session: string): Promise<void> {
  await reader.create(session);
  await reader.subscribe(session);
}

function converse(reader: Reader, session: string, reply: Reply): Promise<Received> {
  const received = reader.receive(session);
  reader.prompt(session, reply);
  return received;
}

/** Each round measures both, in the reverse order of the round before. */
async function inPairs<T>(rounds: number, ours: () => Promise<T>, base: () => Promise<T>) {
  const pairs: { ours: T; base: T }[] = [];
  for (let round = 0; round < rounds; round++) {
    pairs.push(round % 2 ? { ours: await ours(), base: await base() } : { base: await base(), ours: await ours() });
  }
  return pairs;
}

function printRatio(
  title: string,
  target: number,
  pairs: { ours: number; base: number }[],
  format = milliseconds,
): void {
  const ratios = pairs.map(({ ours, base }) => ours / base);
  const cost = format(median(pairs.map(({ ours }) => ours)));
  printLine(title, `≤ ${target}×`, verdict(spread(ratios), median(ratios) > target), cost);
}

function broadcastCpuMs(options: ServerOptions, reply: Reply): Promise<number> {
  return withServer(options, async ({ url, usage }) => {
    const session = "bench:/shared";
    const sender = await openReader(url);
    await enter(sender, session);
    const others = await Promise.all(Array.from({ length: 9 }, () => openReader(url)));
    await Promise.all(others.map((reader) => reader.subscribe(session)));
    const before = await usage();
    const received = await Promise.all([
      ...others.map(({ receive }) => receive(session)),
      converse(sender, session, reply),
    ]);
    const after = await usage();
    requireWhole(received, reply);
    // Joining deltas is allowed by the protocol, but then the two servers would not be doing the same work.
    if (received.some(({ frames }) => frames !== reply.deltas)) throw new Error("Deltas were joined.");
    return after.cpuMs - before.cpuMs;
  });
}

async function broadcast({ rounds, profile }: Settings): Promise<void> {
  const cases = [
    { title: "100,000 deltas to 10 clients, 100 ready at a time: CPU over that of bare `ws`", burst: 100 },
    { title: "The same, with each delta arriving alone", burst: 1 },
  ];
  for (const { title, burst } of cases) {
    const cpuMs = (kind: "ours" | "floor") => () =>
      // One process reads for all ten clients, and may fall a whole reply behind. The floor drops nobody either.
      broadcastCpuMs({ kind, profile, maxUnsentBytes: 2 ** 26 }, { deltas: 100_000, chars: 20, burst });
    printRatio(title, 1.5, await inPairs(rounds, cpuMs("ours"), cpuMs("floor")));
  }
}

const costOf = (before: Usage, after: Usage): string =>
  `${milliseconds(after.cpuMs - before.cpuMs)}, ${mebibytes(after.peakBytes)} at its peak`;

function crowd({ profile }: Settings): Promise<void> {
  const sessions = sessionsUpTo(1_000);
  const reply = { deltas: 200, chars: 20, burst: 1, together: sessions.length };
  return withServer({ profile }, async ({ url, usage }) => {
    const before = await usage();
    const readers = new Map<string, Reader>();
    for (const session of sessions) readers.set(session, await openReader(url));
    await Promise.all([...readers].map(([session, reader]) => enter(reader, session)));
    requireWhole(await Promise.all([...readers].map(([session, reader]) => converse(reader, session, reply))), reply);
    const title = "1,000 clients connect, and each streams 200 deltas in a session of its own, all at once";
    printLine(title, "whole", "whole", costOf(before, await usage()));
  });
}

function fill(path: string, count: number): Promise<void> {
  return withServer({ path }, async ({ url }) => {
    const reader = await openReader(url);
    const sessions = sessionsUpTo(count);
    const addSessions = async () => {
      for (let session = sessions.pop(); session; session = sessions.pop()) {
        await enter(reader, session);
        await converse(reader, session, { deltas: 1, chars: 2_000, burst: 1 });
        reader.unsubscribe(session);
      }
    };
    await Promise.all(Array.from({ length: 100 }, addSessions));
  });
}

/** Starts a host and measures it once it has answered a handshake, then has it list all that it holds. */
function startUp(options: ServerOptions, count: number): Promise<Usage & { listMs: number }> {
  return withServer(options, async ({ url, usage }) => {
    const reader = await openReader(url);
    const idle = await usage("collect");
    const before = await usage();
    const { items } = (await reader.call("listSessions", { channel: "ahp-root://" })) as { items: unknown[] };
    if (items.length !== count) throw new Error(`The host listed ${items.length} of ${count} sessions.`);
    return { ...idle, listMs: (await usage()).cpuMs - before.cpuMs };
  });
}

function stored({ rounds, profile }: Settings): Promise<void> {
  const count = 10_000;
  return withStorePath(async (path) => {
    const empty = `${path}.empty`;
    await fill(path, count);
    await fill(empty, 0);
    const pairs = await inPairs(
      rounds,
      () => startUp({ path, profile }, count),
      () => startUp({ path: empty }, 0),
    );
    const of = (field: "cpuMs" | "rss" | "heapUsed") =>
      pairs.map(({ ours, base }) => ({ ours: ours[field], base: base[field] }));
    printRatio("Start-up with 10,000 stored sessions: CPU over that with an empty store", 2, of("cpuMs"));
    printRatio("Idle resident memory, over that with an empty store", 2, of("rss"), mebibytes);
    printRatio("Idle heap, over that with an empty store", 2, of("heapUsed"), mebibytes);
    printLine("Listing all 10,000 in one reply", "", "", milliseconds(median(pairs.map(({ ours }) => ours.listMs))));
  });
}

function stalled({ profile }: Settings): Promise<void> {
  const sessions = sessionsUpTo(40);
  const reply = { deltas: 2_500, chars: 4_000, burst: 10, together: sessions.length };
  return withServer({ profile, nodeFlags: ["--max-old-space-size=512"] }, async ({ url, usage }) => {
    const [reader, sleeper] = await Promise.all([openReader(url), openReader(url)]);
    for (const session of sessions) await enter(reader, session).then(() => sleeper.subscribe(session));
    sleeper.socket.pause();
    const before = await usage();
    requireWhole(await Promise.all(sessions.map((session) => converse(reader, session, reply))), reply);
    const after = await usage();

    sleeper.socket.resume();
    const isDropped = await sleeper.call("ping", { channel: "ahp-root://" }).then(
      () => false,
      () => true,
    );
    const title = "400 MB across 40 chats at once, past a subscriber that has stopped reading, in a 512 MB heap";
    const outcome = verdict(`whole; the subscriber was ${isDropped ? "dropped" : "kept"}`, !isDropped);
    printLine(title, "whole", outcome, costOf(before, after));
  });
}

/** By the name that `pnpm bench` takes. Each prints its own lines, and throws if a client's text is wrong. */
export const servingRows: Record<string, (settings: Settings) => Promise<void>> = {
  "host-broadcast": broadcast,
  "host-crowd": crowd,
  "host-stored": stored,
  "host-stalled": stalled,
};
