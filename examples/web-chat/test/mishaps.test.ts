import { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  button,
  clock,
  connectTo,
  log,
  openTab,
  page,
  say,
  script,
  see,
  seeAlert,
  seeStatus,
  send,
  server,
  startChat,
  testHost,
} from "./page.js";

const box = () => page.getByLabel("Message");
const alerts = () => page.getByRole("alert").allTextContents();
const prompts = (chat, host = testHost) => host.stateOf(chat).turns.map(({ message }) => message.text);
const seeFocusInBox = () => page.locator("textarea:focus").waitFor();
const options = ["red", "green", "blue"].map((id) => ({ id, label: id }));
const confirm = (name) => ({ kind: "tool", name, confirm: true });

async function open(title) {
  await button(title).click();
  await page.getByRole("heading", { name: title }).waitFor();
}

async function openNew(title) {
  const added = testHost.addSession({ title });
  await open(title);
  return added;
}

async function goOffline() {
  testHost.goOffline();
  await seeStatus("Reconnecting");
}

async function goOnline() {
  testHost.goOnline();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await seeStatus("Connected");
}

async function otherHost(hostOptions, serverOptions) {
  const host = new TestHost(hostOptions);
  const socket = await serveWebSocket(host, { allowedOrigins: [server.url], ...serverOptions });
  onTestFinished(() => Promise.all([socket.close(), host.close()]));
  return { host, url: socket.url };
}

describe("messages sent offline", () => {
  test("are marked, and arrive in order though the user has left their session", async () => {
    testHost.addSession({ title: "Other" });
    const { chat } = await openNew("First");
    await goOffline();
    await send("One");
    await send("Two");
    await button("Other").click();
    await open("First");
    expect(await log().locator(".prompt").allTextContents()).toEqual(["Not sent yet One", "Not sent yet Two"]);
    await button("Other").click();
    await goOnline();
    await expect.poll(() => prompts(chat), { timeout: 30_000 }).toEqual(["One", "Two"]);
    await page.getByRole("heading", { name: "Other" }).waitFor();
    expect(await alerts()).toEqual([]);
  });

  test("come back in order, with a notice in any session, if the host stays away", async () => {
    await page.clock.install();
    await page.reload();
    testHost.addSession({ title: "Other" });
    const { chat } = await openNew("First");
    await goOffline();
    for (const prompt of ["One", "Two", "Three"]) await send(prompt);
    await box().fill("Typed since");
    await button("Other").click();
    await page.clock.fastForward(60_000);
    await see("has a message that wasn't delivered", page);
    await goOnline();
    await button("Open First").click();
    await seeAlert("Your message came back. The host could not be reached.");
    expect([await box().inputValue(), prompts(chat)]).toEqual(["One\nTwo\nThree\nTyped since", []]);
    await button("Send").click();
    await log().locator(".reply").waitFor();
    expect(await alerts()).toEqual([]);
  });

  test("come back after a reload", async () => {
    await openNew("First");
    await goOffline();
    await send("One");
    await send("Two");
    await page.reload();
    await seeAlert("Your message came back");
    expect(await box().inputValue()).toBe("One\nTwo");
  });
});

describe.each([
  [
    "a slow double click",
    async (name, untilNext) => {
      await button(name).click();
      await untilNext();
      await button(name).click({ trial: true });
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    },
  ],
  [
    "a quick pair of taps",
    async (name, untilNext) => {
      await button(name).click({ trial: true });
      // The page's timers stand still, so that a busy machine does not turn two quick taps into two slow ones.
      await page.clock.pauseAt(Date.now() + 10_000);
      await button(name).dispatchEvent("click");
      await untilNext();
      await button(name).dispatchEvent("click");
      await page.clock.resume();
    },
  ],
])("%s", (_, press) => {
  /** The second press comes once the first has had its effect, and the button stands for something else. */
  async function pressTwice(name, untilNext) {
    await press(name, untilNext);
    await page.getByRole("button", { name, disabled: false }).waitFor();
  }

  test.each([
    ["Approve", "Done"],
    ["Deny", "Denied"],
  ])("on %s answers only the first of two calls", async (name, outcome) => {
    await startChat("Go", [confirm("first"), confirm("second")]);
    await pressTwice(name, () => log().getByLabel("second").getByRole("button", { name }).waitFor());
    expect(await log().locator(".badge").allTextContents()).toEqual([outcome, "Needs approval"]);
  });

  test("on Stop stops only the running turn", async () => {
    const { chat } = await openNew("Busy");
    script([say("Working."), { kind: "wait" }]);
    await send("One");
    await see("Working.");
    await send("Two");
    await see("Queued");
    await pressTwice("Stop", () => log().getByRole("article").nth(1).getByText("Working.").waitFor());
    expect([prompts(chat), testHost.stateOf(chat).activeTurn?.message.text]).toEqual([["One"], "Two"]);
  });

  test("on New session makes one", async () => {
    await pressTwice("New session", () => see("What shall we work on?"));
    expect(await page.getByRole("navigation").getByRole("listitem").count()).toBe(1);
  });
});

test("two tabs that send at once to an idle chat both get their turn, with VS Code's habits", async () => {
  const { host, url } = await otherHost({
    habits: "vscode",
    clock,
    script: () => [{ kind: "wait", ms: 10 }, say("Done.")],
  });
  const { chat } = host.addSession({ title: "Shared" });
  const tabs = [page, await openTab()];
  onTestFinished(() => tabs[1].close());
  for (const tab of tabs) {
    await tab.getByLabel("Change host").click();
    await tab.getByLabel("URL").fill(url);
    await tab.keyboard.press("Enter");
    await tab.getByRole("button", { name: "Shared" }).click();
    await tab.getByLabel("Message").waitFor();
  }
  host.mute();
  for (const [index, tab] of tabs.entries()) {
    await tab.getByLabel("Message").fill(`From tab ${index}`);
    await tab.keyboard.press("Enter");
    await see("Sending", tab);
  }
  host.unmute();
  const finished = () => clock.advance(10).then(() => prompts(chat, host).sort());
  await expect.poll(finished, { timeout: 30_000 }).toEqual(["From tab 0", "From tab 1"]);
});

describe("what the user has entered", () => {
  test("survives a switch of session, a dropped connection and a reload", async () => {
    const questions = [
      { kind: "text", id: "name", message: "Name" },
      { kind: "multi-select", id: "colours", message: "Colours", options },
    ];
    testHost.addSession({ title: "Other" });
    await openNew("First");
    script([{ kind: "question", questions }]);
    await send("Ask");
    await page.getByLabel("Name").fill("Half");
    await page.getByLabel("green").check();
    await box().fill("A draft");
    async function expectAllThere() {
      await button("Answer").waitFor();
      const entered = [box().inputValue(), page.getByLabel("Name").inputValue(), page.getByLabel("green").isChecked()];
      expect(await Promise.all(entered)).toEqual(["A draft", "Half", true]);
    }

    await open("Other");
    expect(await box().inputValue()).toBe("");
    await button("Open First").click();
    await expectAllThere();
    await goOffline();
    await goOnline();
    await expectAllThere();
    await page.reload();
    await expectAllThere();
  });

  test.each([
    ["its field", (url) => connectTo(url, "a-secret")],
    ["the URL", (url) => connectTo(`${url.split("?")[0]}?tkn=a-secret`)],
  ])("includes the host's address, but never a token from %s", async (_, connect) => {
    const { host, url } = await otherHost({}, { token: "a-secret" });
    host.addSession({ title: "Remote" });
    await connect(url);
    await open("Remote");
    await box().fill("A draft");
    await page.reload();
    await seeAlert("keeps no token");
    const stored = await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, document.cookie, location]));
    expect(stored).toContain(new URL(url).host);
    expect(stored).not.toContain("secret");

    await button("Enter token").click();
    await page.getByLabel("Token").fill("a-secret");
    await button("Connect").click();
    await page.getByRole("heading", { name: "Remote" }).waitFor();
    expect([await box().inputValue(), await alerts()]).toEqual(["A draft", []]);
  });
});

test("an answer that breaks its question's rules is refused, and one that keeps them is shown", async () => {
  const questions = [
    { kind: "multi-select", id: "colours", message: "Colours", required: true, max: 2, options },
    { kind: "text", id: "name", message: "Name", required: true },
  ];
  await startChat("Ask", [{ kind: "question", questions }]);
  async function expectRefusal(reason) {
    await button("Answer").click();
    expect(
      await log()
        .locator("input:focus")
        .evaluate((input) => input.validationMessage),
    ).toBe(reason);
  }
  await page.getByLabel("Name").fill(" ");
  await expectRefusal("Tick at least 1.");
  for (const { label } of options) await log().getByLabel(label).check();
  await expectRefusal("Tick at most 2.");
  await page.getByLabel("green").uncheck();
  await expectRefusal("Fill this in.");
  await page.getByLabel("Name").fill("Sky");
  await page.keyboard.press("Enter");
  await see("Answered");
  expect(await log().locator("dt, dd").allTextContents()).toEqual(["Colours", "red, blue", "Name", "Sky"]);
});

test("sending while scrolled up shows the new message", async () => {
  await startChat("Write", [say([`${"A line.\n\n".repeat(100)}The end.`])]);
  await see("The end.");
  await log().getByText("Write").scrollIntoViewIfNeeded();
  expect(await page.locator(".scroller").evaluate(({ scrollTop }) => scrollTop)).toBeLessThan(-1_000);
  script([say("Short.")]);
  await send("More");
  await see("Short.");
  const { y } = await log().getByText("More").boundingBox();
  expect(y).toBeLessThan(page.viewportSize().height);
});

describe("a notice", () => {
  test("names the origin that a host refuses, and the remedy, until a host lets the page in", async () => {
    await connectTo((await otherHost({}, { allowedOrigins: [] })).url);
    await seeAlert(`--allow-origin ${server.url}`);
    await connectTo((await otherHost()).url);
    await seeStatus("Connected");
    expect(await alerts()).toEqual([]);
  });

  test("uses plain words, and goes with its cause", async () => {
    const { session, chat } = await openNew("First");
    script([confirm("deploy"), { kind: "wait" }]);
    await send("Go");
    await button("Approve").waitFor();
    testHost.rejectNext("Not you.");
    await button("Approve").click();
    await seeAlert("Not you.");
    testHost.rejectNext("Not now.");
    await button("Deny").click();
    await seeAlert("Not now.");
    expect(await alerts()).toEqual(["Your answer didn't count. The host refused it: Not now."]);
    testHost.emit(chat, { type: "chat/turnCancelled", turnId: testHost.stateOf(chat).activeTurn.id, duration: 0 });
    await see("Stopped.");
    expect(await alerts()).toEqual([]);

    await goOffline();
    await seeAlert("Not connected");
    await goOnline();
    await box().fill("Worth keeping");
    testHost.disposeSession(session);
    await seeAlert("ended");
    expect(await alerts()).toEqual(["This chat has ended. The host no longer has it."]);
    expect(await box().inputValue()).toBe("Worth keeping");
    await openNew("Second");
    expect(await alerts()).toEqual([]);
  });
});

test("the focus goes to the message box once a control has done its job", async () => {
  await openNew("First");
  await seeFocusInBox();
  script([confirm("one"), confirm("two"), { kind: "question" }, { kind: "wait" }]);
  await box().fill("Go");
  for (const name of ["Send", "Approve", "Deny", "Decline", "Stop", "New session"]) {
    await button(name).click();
    await seeFocusInBox();
  }
  await see("What shall we work on?");
  await goOffline();
  await button("Retry now").click();
  await goOnline();
  await seeFocusInBox();
});
