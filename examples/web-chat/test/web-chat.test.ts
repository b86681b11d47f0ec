import { FakeClock, type Step, TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { serve } from "../server/serve.js";
import { launchChromium } from "./chromium.js";

const PAUSE = { kind: "wait", ms: 1_000 };
const say = (text) => ({ kind: "text", text });

// The host's time stands still, so a test decides when a paused reply goes on.
const clock = new FakeClock();
let steps: Step[] | undefined;
const testHost = new TestHost({ clock, script: () => steps });
let browser: Browser;
let server: Awaited<ReturnType<typeof serve>>;
let page: Page;
let complaints: string[];

const button = (name) => page.getByRole("button", { name, exact: true });
const log = () => page.getByRole("log");
const see = (text, scope = log()) => scope.getByText(text, { exact: true }).waitFor();
const seeStatus = (status) => see(status, page.getByRole("status"));
const seeAlert = (hasText) => page.getByRole("alert").filter({ hasText }).waitFor();

async function send(prompt) {
  await page.getByLabel("Message").fill(prompt);
  await page.keyboard.press("Enter");
}

async function startChat(prompt, script) {
  steps = script;
  await button("New session").click();
  await send(prompt);
}

async function connectTo(url, token = "") {
  await button("Change host").click();
  await page.getByLabel("URL").fill(url);
  await page.getByLabel("Token").fill(token);
  await button("Connect").click();
}

beforeAll(async () => {
  browser = await launchChromium();
  server = await serve(testHost);
});

afterAll(() => Promise.all([browser?.close(), server?.close(), testHost.close()]));

beforeEach(async () => {
  complaints = [];
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  // The page logs the SDK's problems, such as an invalid frame, as warnings.
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  await page.goto(server.url);
  await seeStatus("Connected");
});

afterEach(async () => {
  testHost.unmute();
  const violations = await page.evaluate(() => window.violations);
  await page.close();
  expect({ violations, complaints }).toEqual({ violations: [], complaints: [] });
});

test("a prompt gets a reply, names its session, and is still there after a reload", async () => {
  await startChat("Good morning");
  await see("Hello from the test agent. You said: Good morning");
  await button("Good morning").waitFor();

  await page.reload();
  await button("Good morning").click();
  await see("Hello from the test agent. You said: Good morning");
});

test("an approved tool runs, and a denied one does not", async () => {
  await startChat("Ask for approval");
  await button("Approve").click();
  await see("All checks passed.");
  await see("The tool was approved, and it ran.");

  await send("Ask for approval again");
  await button("Deny").click();
  await see("The tool was denied, so it didn't run.");
  expect(await log().locator(".badge").allTextContents()).toEqual(["Done", "Denied"]);
});

test("a tool that needs a sign-in can be skipped", async () => {
  const { chat } = testHost.addSession({ title: "Tracker" });
  steps = [say("Looking"), { kind: "wait" }];
  await button("Tracker").click();
  await send("Search");
  await see("Looking");
  const call = { turnId: testHost.stateOf(chat).activeTurn.id, toolCallId: "call" };
  const contributor = { kind: "mcp", customizationId: "tracker" };
  const auth = { reason: "required", resource: { resource: "https://tracker.example" } };
  testHost.emit(chat, { type: "chat/toolCallStart", ...call, toolName: "search", displayName: "Search", contributor });
  testHost.emit(chat, { type: "chat/toolCallReady", ...call, invocationMessage: "Search", confirmed: "not-needed" });
  testHost.emit(chat, { type: "chat/toolCallAuthRequired", ...call, auth });
  await button("Skip").click();
  await see("Failed");
});

test("the reply after an approval is marked out of date when its socket drops, and then arrives whole", async () => {
  const tool = { kind: "tool", name: "count", confirm: true };
  await startChat("Count", [tool, say("One two"), PAUSE, say("three four"), PAUSE, say("five six")]);
  await button("Approve").click();
  await see("One two");

  testHost.mute();
  testHost.dropConnections();
  await seeStatus("Reconnecting");
  await see("Out of date", page.getByRole("main"));
  await clock.advance(PAUSE.ms);
  expect(await log().locator(".reply").allTextContents()).toEqual(["One two"]);

  testHost.unmute();
  await seeStatus("Connected");
  await see("three four");
  await clock.advance(PAUSE.ms);
  await see("five six");
  expect(await log().locator(".reply").allTextContents()).toEqual(["One two", "three four", "five six"]);
  await page.getByRole("main").getByText("Out of date").waitFor({ state: "detached" });
});

test("a turn that another client started can be approved, also after a drop", async () => {
  steps = undefined;
  testHost.startTurn(testHost.addSession({ title: "Theirs" }).chat, "Ask for approval");
  await button("Theirs Needs you").click();
  await button("Approve").waitFor();

  testHost.mute();
  testHost.dropConnections();
  await button("Approve").waitFor({ state: "detached" });
  testHost.unmute();
  await button("Approve").click();
  await see("The tool was approved, and it ran.");
});

test("a new session takes a prompt and an approval from the keyboard alone", async () => {
  steps = undefined;
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("approval\n");
  await button("Approve").waitFor();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await see("The tool was approved, and it ran.");
});

test("each kind of question sends its own kind of answer", async () => {
  const options = ["red", "blue"].map((id) => ({ id, label: id }));
  const kinds = ["text", "integer", "number", "boolean", "single-select", "multi-select"];
  const questions = kinds.map((kind) => ({ kind, id: kind, message: kind, ...(/select/.test(kind) && { options }) }));
  let answers: unknown;
  const after = ({ request }) => {
    answers = request.answers;
    return [say("Thanks.")];
  };
  await startChat("Ask me", [{ kind: "question", questions, after }]);
  await page.getByLabel("text", { exact: true }).fill("hello");
  await page.getByLabel("integer").fill("0");
  await page.getByLabel("Yes").check();
  await page.getByRole("radio", { name: "blue" }).check();
  await page.getByRole("checkbox", { name: "red" }).check();
  await button("Answer").click();

  await see("Thanks.");
  expect(answers).toMatchObject({
    text: { value: { kind: "text", value: "hello" } },
    integer: { value: { kind: "number", value: 0 } },
    number: { state: "skipped" },
    boolean: { value: { kind: "boolean", value: true } },
    "single-select": { value: { kind: "selected", value: "blue" } },
    "multi-select": { value: { kind: "selected-many", value: ["red"] } },
  });
});

test("stopping a turn starts the prompt that was queued behind it", async () => {
  await startChat("Work", [say("Working."), { kind: "wait" }]);
  await see("Working.");
  steps = undefined;
  await send("Next");
  await see("Queued");
  await button("Stop").click();
  await see("Stopped.");
  await see("Hello from the test agent. You said: Next");
});

test("a refused prompt returns to its box, and a removed session says that it has ended", async () => {
  const { session } = testHost.addSession({ title: "Locked" });
  await button("Locked").click();
  testHost.rejectNext("This chat is read-only.");
  await send("Keep these words");
  await seeAlert("This chat is read-only.");
  await see("Keep these words", page.locator(".composer"));
  expect(await log().getByRole("article").count()).toBe(0);

  testHost.disposeSession(session);
  await seeAlert("This chat has ended");
});

test("markup from the host stays text", async () => {
  const markup = '<img src="x" onerror="alert(1)"><b>bold</b>';
  steps = [
    say(markup),
    { kind: "tool", name: markup, input: markup, result: markup },
    { kind: "fail", message: markup },
  ];
  testHost.startTurn(testHost.addSession({ title: markup }).chat, markup);
  await page.getByRole("button", { name: markup }).click();
  await seeAlert(`The turn failed. ${markup}`);

  const shown = page.locator("header h2, .prompt, .reply, .card code, .card pre");
  expect(await shown.allTextContents()).toEqual(Array(6).fill(markup));
  expect(await page.locator("main img, nav img, b").count()).toBe(0);
});

test("the page connects to a URL that the user enters, with its token", async () => {
  const other = new TestHost({ habits: "vscode" });
  const socket = await serveWebSocket(other, { token: "a secret", allowedOrigins: [server.url] });
  onTestFinished(() => Promise.all([socket.close(), other.close()]));
  other.addSession({ title: "Elsewhere" });

  await connectTo(socket.url, "a secret");
  await button("Elsewhere").waitFor();
  await startChat("Ask for approval");
  await button("Approve").click();
  await see("The tool was approved, and it ran.");
  expect(await page.content()).not.toContain("secret");
});

test("a URL that can't be used is explained", async () => {
  await connectTo(`${server.url.replace("http", "ws")}/#fragment`);
  await seeAlert("no #fragment");
});

test("nothing scrolls sideways at a phone's width", async () => {
  await page.setViewportSize({ width: 340, height: 640 });
  const long = "x".repeat(300);
  await startChat(long, [say(long), { kind: "tool", name: long, input: long, confirm: true }]);
  await button("Approve").waitFor();
  const overflows = await page
    .locator("html, .scroller, .card")
    .evaluateAll((elements) => elements.map((element) => element.scrollWidth - element.clientWidth));
  expect(overflows).toEqual([0, 0, 0]);
});

test("the Content-Security-Policy is in force", async () => {
  const policy = (await fetch(server.url)).headers.get("content-security-policy");
  expect(policy.split("; ")).toEqual(expect.arrayContaining(["default-src 'none'", "script-src 'self'"]));
  expect(policy).not.toContain("unsafe");
  expect(complaints).toEqual([]);

  const outcome = await page.evaluate(async () => {
    const reported = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
    // The debugger's own task is exempt from the policy, so this starts another.
    await new Promise((resolve) => setTimeout(resolve));
    try {
      return new Function("return 'ran'")();
    } catch (error) {
      await reported;
      return [error.name, window.violations.splice(0).length];
    }
  });
  expect(outcome).toEqual(["EvalError", 1]);
  page.removeAllListeners("console");
  complaints = [];
});
