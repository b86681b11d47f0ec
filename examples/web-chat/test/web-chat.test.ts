import { RpcError, TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { expect, onTestFinished, test } from "vitest";
import {
  button,
  clock,
  complaints,
  connectTo,
  log,
  PAUSE,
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

test("a prompt gets a reply, names its session, and is still there after a reload", async () => {
  await startChat("Good morning");
  await see("Hello from the test agent. You said: Good morning");
  await button("Good morning").waitFor();

  await page.reload();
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
  script([say("Looking"), { kind: "wait" }]);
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
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("approval\n");
  await page.getByRole("button", { name: "Approve", disabled: false }).waitFor();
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
  expect(await log().locator("dd").allTextContents()).toEqual(["hello", "0", "Skipped", "Yes", "blue", "red"]);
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
  script(undefined);
  await send("Next");
  await see("Queued");
  await button("Stop").click();
  await see("Stopped.");
  await see("Hello from the test agent. You said: Next");
});

test("another client's steering message is not shown as queued", async () => {
  const { chat } = testHost.addSession({ title: "Steered" });
  script([{ kind: "wait" }]);
  testHost.startTurn(chat, "Work");
  await button("Steered Working").click();
  const message = { text: "Faster", origin: { kind: "user" } };
  testHost.emit(chat, { type: "chat/pendingMessageSet", kind: "steering", id: "steer", message });
  await see("For the running turn");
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
  script([
    say(markup),
    { kind: "tool", name: markup, input: markup, result: markup },
    { kind: "fail", message: markup },
  ]);
  testHost.startTurn(testHost.addSession({ title: markup }).chat, markup);
  await page.getByRole("navigation").getByRole("button", { name: markup }).click();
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
  const markdown = `${long}\n\n    ${long}\n\n|${long}|\n|-|\n|a|`;
  const edits = [{ uri: `file:///workspace/${long}`, content: long }];
  await startChat(long, [say(markdown), { kind: "tool", name: long, input: long, confirm: true, edits }]);
  await log().getByRole("figure").waitFor();
  testHost.startTurn(testHost.addSession({ title: long }).chat, long);
  await button(`Open ${long}`).waitFor();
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
  complaints.length = 0;
});

test("Markdown is rendered, with no raw HTML, no script URL and no image that loads by itself", async () => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const image = `${server.url}/pixel.png`;
  const markdown = `# Plan &amp; more

**Bold** and \`code\`, [good](${server.url}/page), [bad](javascript:void(0)), [odd](JaVa&#9;Script:void(0)),
[data](data:text/html,hi), [near](/index.html), ![chart](${image}), <img src="${image}">

| a | b |
|---|--:|
| 1 | 2 |`;
  await startChat("Write", [say([markdown])]);
  const reply = log().locator(".reply");
  await reply.getByRole("table").waitFor();
  expect(await reply.locator("h1, strong, code").allTextContents()).toEqual(["Plan & more", "Bold", "code"]);
  const links = await reply.locator("a").evaluateAll((all) => all.map(({ text, href, rel }) => [text, href, rel]));
  expect(links).toEqual([
    ["good", `${server.url}/page`, "noreferrer"],
    ["Image: chart", image, "noreferrer"],
    // The raw HTML is text, and a URL in text is a link.
    [image, image, "noreferrer"],
  ]);
  expect(await reply.textContent()).toContain("<img src=");
  expect(await reply.getByRole("cell", { name: "2" }).evaluate((cell) => getComputedStyle(cell).textAlign)).toBe(
    "right",
  );
  expect({ images: await reply.locator("img").count(), requests }).toEqual({ images: 0, requests: [] });
});

test("lists and code keep their shape, and a file's name is no link", async () => {
  await startChat("Write", [say(["3. See main.py\n4. ~~Old~~  \n   new\n\n---\n\n```html\n<b>\n```"])]);
  await log().locator(".reply pre").waitFor();
  expect(await log().locator(".reply").innerHTML()).toBe(
    '<ol start="3"><li>See main.py</li><li><s>Old</s><br>new</li></ol><hr><pre><code>&lt;b&gt;\n</code></pre>',
  );
});

test("Markdown that would make a vast table, or emphasis without end, is shown as its source", async () => {
  const table = `${"|a".repeat(200)}\n${"|-".repeat(200)}\n${"a\n".repeat(200)}`;
  const emphasis = `${"*".repeat(10_000)}a${"*".repeat(10_000)}`;
  await startChat("Write", [say([table]), { kind: "tool", name: "between" }, say([emphasis])]);
  await log().locator(".source").nth(1).waitFor();
  expect(await log().locator(".source").allTextContents()).toEqual([table, emphasis]);
});

test("a subagent that can't be loaded gets a notice, which goes with the turn", async () => {
  await startChat("Go", [PAUSE, { kind: "subagent", steps: [{ kind: "tool", name: "deploy", confirm: true }] }]);
  await button("Stop").waitFor();
  onTestFinished(
    testHost.handle("subscribe", () => {
      throw new RpcError(-32602, "No.");
    }),
  );
  await clock.advance(PAUSE.ms);
  await seeAlert("may be waiting");
  await button("Stop").click();
  await see("Stopped.");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a reply that is too long to parse is shown whole, as its source", async () => {
  const text = "**a** ".repeat(6_000);
  await startChat("Write", [say([text])]);
  expect(await log().locator(".source").textContent()).toBe(text);
});

test("Markdown that is nested too deeply to parse is shown as its source, and the page lives on", async () => {
  const text = `${">".repeat(12_000)} Deep`;
  await startChat("Write", [say([text]), { kind: "tool", name: "next", confirm: true }]);
  expect(await log().locator(".source").textContent()).toBe(text);
  await button("Approve").click();
  await see("Done");
});

test("an approval shows each edit, and input that the host gave by reference", async () => {
  const [changed, added, removed] = ["changed", "new file", "gone"].map(
    (name) => `file:///workspace/${encodeURI(name)}`,
  );
  testHost.writeFile(changed, "same\nold\n");
  testHost.writeFile(removed, "bye\n");
  const edits = [
    { uri: changed, content: "same\nnew\u202e\n" },
    { uri: added, content: "hi\n" },
    { uri: removed, content: null },
  ];
  await startChat("Edit", [
    { kind: "tool", name: "edit", input: "by reference", inputByReference: true, confirm: true, edits },
  ]);
  await see("by reference");
  expect(await log().locator("figcaption").allTextContents()).toEqual([
    "/workspace/changed",
    "/workspace/new fileNew file",
    "/workspace/goneDeleted",
  ]);
  expect(await log().locator("del").allTextContents()).toEqual(["-old\n", "-bye\n"]);
  expect(await log().locator("ins").allTextContents()).toEqual(["+new<U+202E>\n", "+hi\n"]);
});

test("an approval waits for its edit, and says so if that can't be read", async () => {
  let refuse = () => {};
  const refused = new Promise((_, reject) => {
    refuse = () => reject(new Error("The disk is gone."));
  });
  refused.catch(() => {});
  onTestFinished(testHost.handle("resourceRead", () => refused));
  await startChat("Edit", [
    { kind: "tool", name: "edit", confirm: true, edits: [{ uri: "file:///workspace/a", content: "a" }] },
  ]);
  expect(await button("Approve").getAttribute("aria-disabled")).toBe("true");
  refuse();
  await seeAlert("can't be shown");
  await button("Approve").click();
  await see("Done");
});

test("another session that waits is shown until it is answered, even if a subagent asks", async () => {
  await startChat("Here");
  await see("Hello from the test agent. You said: Here");
  script([{ kind: "subagent", steps: [{ kind: "tool", name: "deploy", confirm: true }] }, say("Deployed.")]);
  testHost.startTurn(testHost.addSession({ title: "Release" }).chat, "Go");
  await see("needs approval for deploy", page);
  await button("Open Release").click();
  await button("Approve").click();
  await see("Deployed.");
  await button("Here").click();
  await see("Here");
  expect(await page.locator(".elsewhere").textContent()).toBe("");
});
