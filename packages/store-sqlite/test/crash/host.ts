// The process that gets killed. It loads, waits to be told its store, and answers with its URL.
import { createHost } from "@ahp/host";
import { listen } from "@ahp/host/node";
import { sqliteStore } from "@ahp/store-sqlite";
import { FakeClock } from "../../../testing/src/fake-clock.js";

// The host's time runs fast, so that a turn of many seconds is cheap, and "the last second" is the same on a busy machine.
const TICK_MS = 50;
const REAL_TICK_MS = 1;

const OPTIONS = [
  { id: "yes", label: "Yes", kind: "approve" },
  { id: "no", label: "No", kind: "deny" },
];

/** Follows the plan in its prompt. Each word that it writes is the time at which it wrote it. */
const agentOn = (clock) => ({
  provider: "crash",
  async run(turn) {
    for (const step of JSON.parse(turn.prompt).plan) {
      if (step === "confirm") {
        const call = turn.toolCall({ name: "deploy", input: {} });
        if ((await call.confirm({ options: OPTIONS })).approved) call.complete("Deployed.");
      } else if (step === "ask") {
        await turn.ask({ questions: [{ id: "name", kind: "text", message: "Name?" }] });
      } else {
        for (let word = 0; word < step && !turn.signal.aborted; word++) {
          await turn.text(`${clock.now()} `);
          await new Promise((resolve) => clock.setTimer(TICK_MS, resolve));
        }
      }
    }
  },
});

process.once("disconnect", () => process.exit());
process.once("message", async ({ path, token, now }) => {
  const clock = new FakeClock(now);
  const host = createHost({
    agents: [agentOn(clock)],
    store: sqliteStore(path),
    // Real time is added, because the host joins writes only if it sees that they take time.
    clock: { now: () => clock.now() + Math.floor(performance.now()), setTimer: clock.setTimer.bind(clock) },
    limits: { handshakeTimeoutMs: Number.POSITIVE_INFINITY },
    onProblem(problem) {
      console.error(problem);
      process.exit(1);
    },
  });
  const { url } = await listen(host, { port: 0, token });
  process.send({ url });
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REAL_TICK_MS));
    await clock.advance(TICK_MS);
  }
});
