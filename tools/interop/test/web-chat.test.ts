import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TestHost } from "@ahp/testing";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../../examples/web-chat/server/serve.js";
import { launchChromium } from "../../../examples/web-chat/test/chromium.js";
import { GREETING, startRelay } from "../src/index.js";
import { call, newSession, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

test("the chat page approves an edit by its diff, delivers a message after an outage, and starts a session", {
  timeout: 300_000,
}, async () => {
  const unused = new TestHost();
  const [server, browser, relay] = await Promise.all([serve(unused), launchChromium(), startRelay(vscode.socket)]);
  onTestFinished(() => Promise.all([browser.close(), server.close(), relay.close(), unused.close()]));
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "warning" && complaints.push(message.text()));
  const button = (name) => page.getByRole("button", { name });
  const see = (text) => page.getByRole("log").getByText(text).first().waitFor();
  async function type(prompt) {
    await page.getByLabel("Message").fill(prompt);
    await page.keyboard.press("Enter");
  }

  // The page has no sign-in, so another client signs in and starts the work.
  const { folder, send } = await newSession(vscode);
  const path = join(vscode.folder, "outside.txt");
  await writeFile(path, "old\n");
  expect(path.startsWith(folder.path)).toBe(false);
  send(call("edit", { path, old_str: "old", new_str: "new" }));

  await page.goto(server.url);
  await button("Change host").click();
  await page.getByLabel("URL").fill(relay.url);
  await page.keyboard.press("Enter");
  await button(/^Open /).click();
  await page.getByRole("figure").waitFor();
  expect(await page.locator("del, ins").allTextContents()).toEqual(["-old\n", "+new\n"]);
  await button("Approve").click();
  await see("Result:");
  expect(await readFile(path, "utf8")).toBe("new\n");

  relay.block();
  await page.getByRole("alert").waitFor();
  await type("Hello");
  await see("Not sent yet");
  relay.restore();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await see(GREETING);

  await button("New session").click();
  await see("What shall we work on?");
  await type("!echo $((6 * 7))00");
  await see("4200");
  await page.reload();
  await see("4200");
  expect(complaints).toEqual([]);
});
