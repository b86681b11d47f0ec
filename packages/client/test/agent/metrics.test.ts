import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { expect, test } from "vitest";
import { HOLD, inSession, say } from "./support.js";

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

test("turns that this client sends are timed by outcome, and to their first text", async () => {
  const reader = new Reader();
  const pause = (ms) => ({ kind: "wait", ms });
  const { sent, chat, clock } = await inSession({
    client: { meterProvider: new MeterProvider({ readers: [reader] }) },
    steps: {
      good: [{ kind: "reasoning", text: "hm" }, pause(30), say("a b"), pause(20), say("c")],
      bad: [pause(7), { kind: "fail", message: "No." }],
      hold: [HOLD],
    },
  });
  for (const prompt of ["good", "bad", " ", "hold"]) {
    const turn = await sent(prompt);
    chat.follow();
    await clock.advance(100);
    await turn.cancel();
  }
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const points = (name) =>
    metrics
      .find(({ descriptor }) => descriptor.name === `ahp.client.turn.${name}`)
      .dataPoints.map(({ attributes, value }) => [attributes, value.count, value.sum]);
  expect(points("duration")).toEqual([
    [{ "ahp.outcome": "ok" }, 1, 50],
    [{ "ahp.outcome": "error" }, 1, 7],
    [{ "ahp.outcome": "cancelled" }, 1, 100],
  ]);
  expect(points("time_to_first_text")).toEqual([[{}, 1, 30]]);
});
