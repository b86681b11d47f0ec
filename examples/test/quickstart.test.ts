import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, onTestFinished, test, vi } from "vitest";

test.each(["spec", "vscode"])(
  "the quickstart signs in and prints the reply of a host with %s habits",
  async (habits) => {
    await using testHost = new TestHost({
      habits,
      providerStatus: "authenticationRequired",
      acceptToken: (token) => token === "agent token",
    });
    await using server = await serveWebSocket(testHost, { token: "host token" });
    vi.stubEnv("AHP_URL", server.url);
    vi.stubEnv("AHP_TOKEN", "host token");
    vi.stubEnv("AHP_AUTH_TOKEN", "agent token");
    vi.stubEnv("AHP_MODEL", "test-model");
    const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    onTestFinished(() => {
      write.mockRestore();
      vi.unstubAllEnvs();
      vi.resetModules();
    });
    await import("../quickstart.js");
    expect(write.mock.calls.flat().join("")).toBe("Hello from the test agent. You said: Say hello");
  },
);
