import { unwrap } from "@ahp/client";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unseen } from "../../src/terminals/resume.js";
import { liveTerminal, numberedLines, reading } from "./setup.js";

const NO_REPLAY = { server: { replayBufferSize: 0 } };

test("output starts with the scrollback and finishes at the exit", async () => {
  const { terminal, clock } = await liveTerminal();
  unwrap(await terminal.run("echo one"));
  const output = reading(terminal.output());
  unwrap(await terminal.write("exit\r"));
  await clock.settle();
  expect(output.items.join("")).toBe("$ echo one\r\none\r\n$ exit\r\n");
  expect(output.finished).toBe(true);
  const late = reading(terminal.output());
  await clock.settle();
  expect(late).toMatchObject({ items: [output.items.join("")], finished: true });
});

test("output is whole although state keeps only the newest million characters", async () => {
  const { terminal, clock, print, outage } = await liveTerminal(NO_REPLAY);
  const output = reading(terminal.output());
  const pieces = Array.from({ length: 30 }, (_, n) => numberedLines(n * 10_000, (n + 1) * 10_000));
  print(...pieces);
  await clock.settle();
  await outage(() => print("the end"));
  expect(output.items.join("") === `$ ${pieces.join("")}the end`).toBe(true);
  expect(terminal.getSnapshot().state.content[0].value).toHaveLength(1_000_000);
});

test.each([
  ["a replay", {}],
  ["a snapshot", NO_REPLAY],
])("output continues exactly across %s", async (_, options) => {
  const { terminal, clock, print, outage } = await liveTerminal(options);
  const output = reading(terminal.output());
  print("a", "a");
  await clock.settle();
  await outage(() => print("a", "b"));
  await outage();
  print("c");
  await clock.settle();
  expect(output.items.join("")).toBe("$ aaabc");
  expect(output.error).toBeUndefined();
});

test("a replay longer than the reader's capacity is not cut short", async () => {
  const { terminal, clock, print, outage } = await liveTerminal();
  const stream = terminal.output({ capacity: 2 });
  await outage(() => print(..."abcdefgh"));
  const output = reading(stream);
  await clock.settle();
  expect(output.items.join("")).toBe("$ abcdefgh");
});

test("output goes on after a clear, and after a snapshot that follows it", async () => {
  const { terminal, print, outage } = await liveTerminal(NO_REPLAY);
  const output = reading(terminal.output());
  unwrap(await terminal.dispatch({ type: "terminal/cleared" }));
  await outage(() => print("fresh"));
  expect(output.items.join("")).toBe("$ fresh");
});

test("output throws if the host no longer has what was missed", async () => {
  const { terminal, emit, print, outage } = await liveTerminal(NO_REPLAY);
  const output = reading(terminal.output());
  await outage(() => {
    print("never seen");
    emit({ type: "terminal/cleared" });
    print("later");
  });
  expect(output).toMatchObject({ items: ["$ "], error: { code: "OutcomeUnknown" } });
});

test("output throws if the terminal is lost in a restart", async () => {
  const { terminal, server, outage } = await liveTerminal();
  const output = reading(terminal.output());
  await outage(() => server.restart());
  expect(output.error).toMatchObject({ code: "NotFound" });
});

test("a reader that falls behind gets an error, not a gap", async () => {
  const { terminal, clock, print } = await liveTerminal();
  const stream = terminal.output({ capacity: 2 });
  print(..."abc");
  await clock.settle();
  await expect(stream.next()).rejects.toMatchObject({ code: "LimitExceeded" });
});

test("however either side has trimmed, the new output is found exactly or not at all", () => {
  const whole = numberedLines(0, 600);
  const offset = fc.nat(whole.length);
  fc.assert(
    fc.property(offset, offset, offset, offset, (one, two, three, four) => {
      const [seenFrom, seenTo, end] = [one, two, three].sort((a, b) => a - b);
      const keptFrom = Math.min(four, end);
      fc.pre(seenTo - seenFrom > 20);
      const found = unseen(whole.slice(seenFrom, seenTo), whole.slice(keptFrom, end));
      const overlap = seenTo - Math.max(seenFrom, keptFrom);
      expect(found).toBe(overlap >= 256 || keptFrom === seenFrom ? whole.slice(seenTo, end) : undefined);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a command that was run twice is no obstacle, but endless repetition is", () => {
  const run = `ls\r\n${numberedLines(0, 50)}$ `;
  expect(unseen(`$ ${run}${run}`, `$ ${run}${run}${run}`)).toBe(run);
  expect(unseen(`$ yes\n${"y\n".repeat(500)}`, `$ yes\n${"y\n".repeat(600)}`)).toBe("y\n".repeat(100));
  expect(unseen(`$ yes\n${"y\n".repeat(500_000)}`, "y\n".repeat(400_000))).toBeUndefined();
  expect(unseen("y\n".repeat(500), "y\n".repeat(500))).toBeUndefined();
});
