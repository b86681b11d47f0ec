import { connect, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { expect, test } from "vitest";
import { failure, strictOptions } from "./support/client.js";
import { ahpRun } from "./support/programs.js";
import { useVsCode } from "./support/vscode.js";

const TOKEN = "the-right-token";
const vscode = useVsCode({ token: TOKEN });

const connectWith = (token) => connect({ ...strictOptions().options, transport: webSocket(vscode.url, { token }) });

test("the right token gets a handshake on protocol 0.9.0", async () => {
  await using host = connectWith(TOKEN);
  expect(unwrap(await host.ready()).protocolVersion).toBe("0.9.0");
});

test.each([
  ["a wrong token", "a-wrong-token"],
  ["no token", undefined],
])("%s is refused, and not tried again", async (_, token) => {
  await using host = connectWith(token);
  const result = await host.ready();
  expect(result).toMatchObject(failure("PolicyRejected"));
  expect(JSON.stringify(result)).not.toContain("a-wrong-token");
  expect(host.state.getSnapshot().status).toBe("failed");
});

test("a client that offers only 1.0.0 is told which versions the host has", async () => {
  const transport = webSocket(vscode.url, { token: TOKEN });
  await using host = connect({ ...strictOptions().options, transport, protocolVersions: ["1.0.0"] });
  expect(await host.ready()).toMatchObject(failure("ProviderOutdated", { detail: expect.stringContaining("0.9.0") }));
});

test("ahp run presents its --token", async () => {
  const { stdout } = await ahpRun(vscode, ["--token", TOKEN, "!echo admitted"]);
  expect(stdout).toMatch(/^admitted$/m);
});
