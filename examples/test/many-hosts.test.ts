import { FakeClock, TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, onTestFinished, test, vi } from "vitest";

test("the sessions of two hosts are listed as one, and a third that is down is named", async () => {
  const clock = new FakeClock();
  const [laptop, server, down] = [1, 2, 3].map(() => new TestHost({ clock }));
  for (const [host, title] of [
    [laptop, "Oldest"],
    [server, "Middle"],
    [laptop, "Newest"],
  ]) {
    host.addSession({ title });
    clock.jump(1_000);
  }
  down.goOffline();
  const targets = [];
  for (const [name, host] of Object.entries({ laptop, server, down })) {
    const served = await serveWebSocket(host);
    onTestFinished(() => served.close());
    targets.push(`${name}=${served.url}`);
  }
  const [log, error] = ["log", "error"].map((method) => vi.spyOn(console, method).mockImplementation(() => {}));
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "many-hosts.ts", ...targets]);
  onTestFinished(() => {
    process.exitCode = undefined;
  });

  await import("../many-hosts.js");

  expect(log.mock.calls.flat()).toEqual(['laptop\t"Newest"', 'server\t"Middle"', 'laptop\t"Oldest"']);
  expect(error.mock.calls.flat()).toEqual([expect.stringMatching(/^down: /)]);
  expect(process.exitCode).toBe(1);
});
