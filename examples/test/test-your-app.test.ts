import { expect, test, vi } from "vitest";

test("an app's approvals, recovery and errors are tested against a TestHost", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../test-your-app.js");
  expect(log.mock.calls.flat()).toEqual([
    "ok: it approves reading, and denies writing",
    "ok: it gets the whole reply through a cut connection",
    "ok: it reports a missing provider",
  ]);
});
