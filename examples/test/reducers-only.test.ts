import { expect, test, vi } from "vitest";

test("the reducers rebuild a chat with no client", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../reducers-only.js");
  expect(log.mock.calls.flat()).toEqual(["> Say hello", "Hello, world.", "(complete at 2026-01-01T12:00:06.500Z)"]);
});
