import { providerStatus } from "@ahp/client";
import { expect, test } from "vitest";
import { failure } from "./support/client.js";
import { ahpRun } from "./support/programs.js";
import { newSession, useVsCode } from "./support/vscode.js";

// A token from one client serves them all, so nothing in this file may sign in.
const vscode = useVsCode();
const signedOut = { connection: { auth: undefined } };

test("ahp run prints what a shell command prints", async () => {
  const { stdout } = await ahpRun(vscode, ["!echo hello"]);
  expect(stdout.trim()).toBe("hello");
});

test("a model turn with no token gives ProviderAuthenticationRequired", async () => {
  const { host, chat } = await newSession(vscode, signedOut);
  expect(await chat.send("Hello").wait()).toMatchObject(failure("ProviderAuthenticationRequired"));
  expect((await providerStatus(host, "copilotcli")).status).toBe("authenticationRequired");
});
