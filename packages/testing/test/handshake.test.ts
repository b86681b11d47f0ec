import { ROOT_URI } from "@ahp/abstractions";
import { TestHost } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { HABITS, startHost } from "./raw-client.js";

const hello = (protocolVersions, initialSubscriptions) => ({ clientId: "one", protocolVersions, initialSubscriptions });

describe.each(HABITS)("with %s habits", (habits) => {
  test("only ping and the handshake work before the handshake, and it happens once", async () => {
    const client = await startHost({ habits }).open();
    expect(await client.result("ping")).toBeNull();
    expect(await client.errorCode("listSessions")).toBe(-32601);
    const { snapshots } = await client.result("initialize", hello(["0.9.0"], [ROOT_URI, "nowhere:/x"]));
    expect(snapshots).toMatchObject([{ resource: ROOT_URI, fromSeq: 0, state: { agents: [{ provider: "test" }] } }]);
    expect(await client.errorCode("initialize", hello(["0.9.0"]))).toBe(-32601);
  });

  test("a stateless channel has no snapshot, and its notifications reach only its subscribers", async () => {
    const { host, clock, join } = startHost({ habits });
    const channel = "ahp-otlp://logs/info";
    const [reader, other] = [await join("one"), await join("two")];
    expect(await reader.result("subscribe", { channel })).toEqual({});
    host.notify("otlp/exportLogs", { channel, payload: {} });
    await clock.settle();
    expect([reader, other].map((client) => client.notifications("otlp/exportLogs").length)).toEqual([1, 0]);
  });
});

test("the highest compatible version is chosen", async () => {
  const client = await startHost().open();
  const { protocolVersion } = await client.result("initialize", hello(["0.9.0", "1.2.0", "1.10.0", "2.0.0"]));
  expect(protocolVersion).toBe("1.10.0");
});

test("with no version in common the host names its own and closes", async () => {
  const client = await startHost({ protocolVersions: ["1.0.0"] }).open();
  expect(await client.errorCode("initialize", hello(["1.0"]))).toBe(-32602);
  const { error } = await client.call("initialize", hello(["0.9.0"]));
  expect(error).toMatchObject({ code: -32005, data: { supportedVersions: ["1.0.0"] } });
  expect(client.closed).toEqual({ error: undefined });
});

test("VS Code takes only 0.9.0, and allows another try on the same socket", async () => {
  const client = await startHost({ habits: "vscode" }).open();
  expect((await client.call("initialize", hello(["1.0.0"]))).error.data).toEqual({ supportedVersions: ["^0.9.0"] });
  expect((await client.result("initialize", hello(["1.0.0", "0.9.0"]))).protocolVersion).toBe("0.9.0");
});

test("a bad option is named", () => {
  expect(() => new TestHost({ habits: "emacs" })).toThrow("habits");
  expect(() => new TestHost({ replayBufferSize: -1 })).toThrow("replayBufferSize");
  expect(() => new TestHost({ providerStatus: "asleep" })).toThrow("authenticationRequired");
  expect(() => new TestHost({ pageSize: 0 })).toThrow("pageSize");
});
