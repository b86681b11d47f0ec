import { expect, test } from "vitest";
import { HABITS, startChat } from "./raw-client.js";

const isolation = { type: "string", title: "Isolation", enum: ["folder", "worktree"], default: "worktree" };
const sessionConfig = { type: "object", properties: { isolation } };

test.each(HABITS)("with %s habits, the settings are described and their defaults filled in", async (habits) => {
  const { client } = await startChat({ habits, sessionConfig });
  expect(await client.result("resolveSessionConfig", { config: { other: 1 } })).toEqual({
    schema: sessionConfig,
    values: { other: 1, isolation: "worktree" },
  });
});

test("a value outside the choices is refused, but VS Code silently takes the default", async () => {
  const params = { channel: "ahp-session:/a", config: { isolation: "foldr" } };
  const spec = await startChat({ sessionConfig });
  expect((await spec.client.call("createSession", params)).error.message).toMatch("folder, worktree");
  const vscode = await startChat({ habits: "vscode", sessionConfig });
  await vscode.client.result("createSession", params);
  expect(vscode.host.stateOf(params.channel).config.values).toEqual({ isolation: "worktree" });
});

test.each(HABITS)(
  "with %s habits, a client's plugin is the session's until it is no longer offered",
  async (habits) => {
    const { host, client, session } = await startChat({ habits });
    const plugin = { type: "plugin", id: "p", uri: "virtual://one/p", name: "p", nonce: "1" };
    const offer = (customizations) =>
      client.dispatch(session, {
        type: "session/activeClientSet",
        activeClient: { clientId: "one", tools: [], customizations },
      });
    await offer([plugin]);
    expect(host.stateOf(session)).toMatchObject({
      activeClients: [{ customizations: [plugin] }],
      customizations: [{ id: "p", clientId: "one", load: { kind: "loaded" } }],
    });
    await offer(undefined);
    expect(host.stateOf(session).customizations ?? []).toEqual([]);
  },
);
