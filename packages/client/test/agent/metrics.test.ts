import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { expect, test } from "vitest";
import { recorder } from "../support/telemetry.js";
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

const spanFacts = ({ name, kind, attributes, status }) => ({ name, kind, attributes, status: status.code });

test("a turn and its subagent's client tool are traced as parent and child, with tokens and no content", async () => {
  const { providers, spans } = recorder();
  const usage = { kind: "usage", usage: { model: "test-model", inputTokens: 10, outputTokens: 5 } };
  const call = { kind: "clientTool", name: "stock", input: { city: "private" } };
  const { chat } = await inSession({
    client: providers,
    steps: { private: [{ kind: "subagent", steps: [call] }, say("private"), usage] },
    tools: { stock: { run: () => Promise.reject(new Error("private")) } },
  });
  await chat.send("private", { model: "test-model" }).wait();
  await chat.follow().wait();
  const traced = spans().filter(({ name }) => !name.startsWith("ahp.request"));
  expect(traced.map(spanFacts)).toEqual([
    {
      name: "execute_tool stock",
      kind: SpanKind.INTERNAL,
      status: SpanStatusCode.ERROR,
      attributes: {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "stock",
        "gen_ai.tool.type": "function",
        "gen_ai.tool.call.id": expect.any(String),
        "error.type": "tool_error",
        "ahp.outcome": "error",
      },
    },
    {
      name: "invoke_agent test",
      kind: SpanKind.CLIENT,
      status: SpanStatusCode.UNSET,
      attributes: {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.provider.name": "test",
        "gen_ai.agent.name": "test",
        "gen_ai.request.model": "test-model",
        "gen_ai.response.model": "test-model",
        "gen_ai.usage.input_tokens": 10,
        "gen_ai.usage.output_tokens": 5,
        "ahp.outcome": "ok",
      },
    },
  ]);
  expect(traced[0].parentSpanContext.spanId).toBe(traced[1].spanContext().spanId);
});

test("a failed turn's span has its problem's code and nothing of its text", async () => {
  const { providers, spans } = recorder();
  const { chat } = await inSession({ client: providers, steps: { go: [{ kind: "fail", message: "private" }] } });
  await chat.send("go").wait();
  expect(spans().find(({ name }) => name === "invoke_agent test")).toMatchObject({
    status: { code: SpanStatusCode.ERROR, message: "TurnFailed" },
    attributes: { "error.type": "TurnFailed", "ahp.outcome": "error" },
  });
});

test("turns of two and of twenty minutes fall in buckets of their own, below the last", async () => {
  const { providers, metrics } = recorder();
  const { sent, clock } = await inSession({
    client: providers,
    script: (minutes) => [{ kind: "wait", ms: minutes * 60_000 }],
  });
  for (const minutes of [2, 20]) {
    await sent(`${minutes}`);
    await clock.advance(minutes * 60_000);
  }
  const { counts } = (await metrics()).find(({ descriptor }) => descriptor.name === "ahp.client.turn.duration")
    .dataPoints[0].value.buckets;
  expect({ filled: counts.filter(Boolean), overflow: counts.at(-1) }).toEqual({ filled: [1, 1], overflow: 0 });
});
