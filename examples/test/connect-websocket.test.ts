import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, onTestFinished, test, vi } from "vitest";

test("the WebSocket example lists a host's agents and sessions", async () => {
  await using testHost = new TestHost();
  await using server = await serveWebSocket(testHost);
  testHost.addSession({ title: "Fix the build" });
  vi.stubEnv("AHP_URL", server.url);
  const log = vi.spyOn(console, "log").mockReturnValue();
  onTestFinished(() => {
    log.mockRestore();
    vi.unstubAllEnvs();
  });
  await import("../connect-websocket.js");
  expect(log.mock.calls.flat()).toEqual(["Connected with AHP 1.1.0", 'Agent "test"', 'Session "Fix the build"']);
});
