import { TestHost, transportConformance } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { messagePortTransport } from "../message-port-transport.js";
import { replyOf, runTurnOver } from "./support/wire-turn.js";

function open() {
  const { port1, port2 } = new MessageChannel();
  return { transport: messagePortTransport(port1), peer: messagePortTransport(port2), sever: () => port2.close() };
}

describe("conformance", () => {
  for (const { rule, run } of transportConformance(open, { timeoutMs: 30_000 })) test(rule, run);
});

test("a client runs a turn against a host on the other port", async () => {
  await using host = new TestHost();
  const { transport, peer } = open();
  host.accept(peer);
  const turn = await runTurnOver(transport, "Hello over a port");
  expect(turn.state).toBe("complete");
  expect(replyOf(turn)).toContain("Hello over a port");
});

test("a message that is no frame ends the link", async () => {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage({ jsonrpc: "2.0" });
  const reason = await new Promise((closed) => messagePortTransport(port1).start({ frame() {}, closed }));
  expect(reason.code).toBe("ProtocolViolation");
});
