import { ROOT_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { HABITS, startHost } from "./raw-client.js";

const channel = "ahp-terminal:/1";

describe.each(HABITS)("with %s habits", (habits) => {
  async function startTerminal() {
    const { host, join } = startHost({ habits });
    const client = await join();
    await client.result("createTerminal", { channel, claim: { kind: "client", clientId: "one" } });
    await client.subscribe(channel);
    return { host, client, type: (data) => client.dispatch(channel, { type: "terminal/input", data }) };
  }

  test("typed lines run as commands with output and exit codes", async () => {
    const { client, type } = await startTerminal();
    await type("echo 'a  b' 🌍x");
    await type("\u007f\r\rfalse\npwd\r\nnope\r");
    expect(client.mirror("terminal", channel).content.filter(({ type }) => type === "command")).toMatchObject([
      { commandLine: "echo 'a  b' 🌍", output: "a  b 🌍\r\n", exitCode: 0, isComplete: true },
      { output: "", exitCode: 1 },
      { output: "/workspace\r\n" },
      { exitCode: 127 },
    ]);
  });

  test("an exited terminal runs nothing more, and stays listed until disposed of", async () => {
    const { host, client, type } = await startTerminal();
    await type("exit 3\recho late\r");
    expect(host.stateOf(ROOT_URI).terminals).toMatchObject([{ lifecycle: { status: "exited", exitCode: 3 } }]);
    expect(JSON.stringify(host.stateOf(channel))).not.toContain("late");
    await client.result("disposeTerminal", { channel });
    expect(host.stateOf(ROOT_URI).terminals).toEqual([]);
  });

  test("only VS Code disposes of a running terminal in silence", async () => {
    const { client } = await startTerminal();
    await client.result("disposeTerminal", { channel });
    expect(client.actions(channel)).toEqual(habits === "vscode" ? [] : [{ type: "terminal/exited" }]);
  });
});
