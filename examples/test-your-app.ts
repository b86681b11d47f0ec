import assert from "node:assert/strict";
import { connect, createSession, type HostConnection } from "@ahp/client";
import { FakeClock, TestHost, type TestHostOptions } from "@ahp/testing";

/** The app under test: it asks one thing, and lets the agent read but never write. */
async function ask(host: HostConnection, prompt: string): Promise<string> {
  const created = await createSession(host, {});
  if (!created.ok) return `No session: ${created.problem.code}`;
  await using session = created.value;
  const turn = session.chat.send(prompt, {
    onConfirm: (call) => (call.toolCall.toolName === "read_file" ? call.approve() : call.deny()),
  });
  const result = await turn.wait();
  return result.ok ? result.value.text : `No answer: ${result.problem.code}`;
}

/** One clock for both sides, so that pacing and backoff take no real time. */
function setUp(options: TestHostOptions) {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock, ...options });
  const host = connect({ transport: testHost.transport, clock });
  const close = async () => {
    await host.close();
    await testHost.close();
    assert.equal(clock.pendingTimers, 0);
  };
  return { clock, testHost, host, [Symbol.asyncDispose]: close };
}

{
  await using world = setUp({
    script: (name) => [{ kind: "tool", name, confirm: true, after: (call) => [{ kind: "text", text: call.status }] }],
  });
  assert.equal(await ask(world.host, "read_file"), "completed");
  assert.equal(await ask(world.host, "write_file"), "cancelled");
  console.log("ok: it approves reading, and denies writing");
}

{
  await using world = setUp({ chunkDelayMs: 100, script: () => [{ kind: "text", text: "One two three four." }] });
  const answer = ask(world.host, "Count");
  await world.clock.advance(250);
  world.testHost.dropConnections();
  await world.clock.advance(5000);
  assert.equal(await answer, "One two three four.");
  console.log("ok: it gets the whole reply through a cut connection");
}

{
  await using world = setUp({ providerStatus: "unavailable" });
  assert.equal(await ask(world.host, "Hello"), "No session: ProviderUnavailable");
  console.log("ok: it reports a missing provider");
}
