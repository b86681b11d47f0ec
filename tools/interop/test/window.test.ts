import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connect, createSession, unwrap } from "@ahp/client";
import { createHost } from "@ahp/host";
import { folders, listen } from "@ahp/host/node";
import { sqliteStore } from "@ahp/store-sqlite";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { openWindow } from "../src/window/window.js";

const token = "a-token-for-this-test";
const patiently = { timeout: 90_000 };
const root = mkdtempSync(join(tmpdir(), "ahp-served-"));
const folder = join(root, "work");

const approvals = [];
const problems = [];
/** Every turn that the agent was given. Calling `proceed` lets one that is pausing go on. */
const runs = [];
const runsOf = (prompt) => runs.filter(({ turn }) => turn.prompt === prompt);

const agent = {
  provider: "helper",
  displayName: "Our helper",
  async run(turn) {
    const run = { turn };
    const mayProceed = new Promise((resolve) => {
      run.proceed = resolve;
      turn.signal.addEventListener("abort", resolve);
    });
    runs.push(run);
    const [verb, subject] = turn.prompt.split(" ");
    if (turn.resumed) return turn.text(`Resumed ${subject}.`);
    if (verb === "Echo") return turn.text(`Echoed ${subject}.`);
    if (verb === "Deploy") {
      const call = turn.toolCall({ name: "deploy", message: `Deploy to ${subject}`, input: { target: subject } });
      const { approved } = await call.confirm({ options: [{ id: "once", label: "Allow once", kind: "approve" }] });
      call.complete();
      return turn.text(approved ? `Live on ${subject}.` : "Refused.");
    }
    await turn.text(`Started ${subject}. `);
    await mayProceed;
    await turn.text(`Finished ${subject}.`);
  },
};

async function serve(port) {
  const host = createHost({
    agents: [agent],
    store: sqliteStore(join(root, "sessions.db")),
    workspace: folders([folder]),
    // On a busy machine, a window that is still loading can open its socket well over ten seconds before it speaks.
    limits: { handshakeTimeoutMs: patiently.timeout },
    onApproval: (approval) => approvals.push(approval),
    onProblem: (problem) => problems.push(problem),
  });
  const server = await listen(host, { port, token });
  const stop = () => server.close().then(host.close);
  return { host, url: server.url, stop };
}

let served = {};
let window = {};

/** Has our own client make a session with one finished turn. */
async function makeSession(prompt) {
  await using client = connect({ transport: served.host.transport });
  using session = unwrap(await createSession(client, { workingDirectories: [pathToFileURL(folder).href] }));
  unwrap(await session.chat.send(prompt).wait());
}

async function storedTitles() {
  await using client = connect({ transport: served.host.transport });
  return unwrap(await client.request("listSessions", {})).items.map(({ title }) => title);
}

beforeAll(async () => {
  mkdirSync(folder);
  served = await serve(0);
  window = await openWindow({ url: served.url, token, folder });
}, 300_000);

afterEach(async ({ task }) => {
  const screenshots = process.env.AHP_SCREENSHOTS;
  if (screenshots) await window.page.screenshot({ path: join(screenshots, `${task.name.replace(/\W+/g, "-")}.png`) });
  expect(problems.splice(0)).toEqual([]);
});

afterAll(async () => {
  await window.close?.();
  await served.stop?.();
  rmSync(root, { recursive: true });
});

// The window takes long to start, so these are the steps of one story, and each needs those before it.
describe("VS Code's window, as a client of our host,", { timeout: 240_000 }, () => {
  test("is in a network of its own, from which the host's port can't be reached", async () => {
    const address = served.url.replace("ws:", "http:");
    expect((await fetch(address)).status).toBe(426);
    const tab = await window.page.context().browser().newPage();
    await expect(tab.goto(address)).rejects.toThrow("ERR_CONNECTION_REFUSED");
    await tab.close();
  });

  test("picks our agent, and shows its reply as it streams", async () => {
    await window.pickAgent("Our helper");
    await window.send("Write alpha");
    await window.untilShown("Started alpha.");
    expect(await window.conversation.innerText()).not.toContain("Finished");
    const [{ turn, proceed }] = runsOf("Write alpha");
    expect(turn.session.workingDirectories).toEqual([pathToFileURL(folder).href]);
    proceed();
    await window.untilShown("Started alpha. Finished alpha.");
    await window.untilIdle();
  });

  test("approves a tool", async () => {
    await window.send("Deploy staging");
    await window.approval.getByText("Deploy to staging").waitFor();
    expect(approvals).toEqual([]);
    await window.approve();
    await window.untilShown("Live on staging.");
    expect(approvals).toMatchObject([{ toolName: "deploy", approved: true, optionId: "once" }]);
    await window.untilIdle();
  });

  test("cancels a turn", async () => {
    await window.send("Write beta");
    await window.untilShown("Started beta.");
    await window.cancel();
    await expect.poll(() => runsOf("Write beta")[0].turn.signal.aborted, patiently).toBe(true);
    await window.untilIdle();
  });

  test("gets the rest of a reply, and the list's news, after a cut", async () => {
    await window.send("Write gamma");
    await window.untilShown("Started gamma.");
    const restore = window.cut();
    runsOf("Write gamma")[0].proceed();
    await makeSession("Echo meanwhile");
    expect(await window.conversation.innerText()).not.toContain("Finished gamma.");
    restore();
    await window.untilShown("Started gamma. Finished gamma.");
    await window.untilIdle();
    expect(runsOf("Write gamma")).toHaveLength(1);
    await expect.poll(window.sessionTitles, patiently).toContain("Echo meanwhile");
  });

  test("resumes a turn that a restart of the host interrupted", async () => {
    await window.send("Write delta");
    await window.untilShown("Started delta.");
    const row = window.sessions.filter({ hasText: "Write alpha" });
    await row.getByText("Working").waitFor();
    // Cut off first, the window hears no goodbye, as after a crash.
    const restore = window.cut();
    await served.stop();
    served = await serve(Number(new URL(served.url).port));
    restore();
    await window.untilShown("The host stopped during this turn.");
    await row.getByText("Failed").waitFor();
    await window.conversation.getByText("Keep Going").click();
    await window.untilShown("Resumed delta.");
    await row.getByText("Failed").waitFor({ state: "hidden" });
    await window.untilIdle();
    expect(runsOf("Write delta")[1].turn.history.map(({ prompt, state }) => [prompt, state])).toEqual([
      ["Write alpha", "complete"],
      ["Deploy staging", "complete"],
      ["Write beta", "cancelled"],
      ["Write gamma", "complete"],
    ]);
  });

  test("opens and continues a session that our client made", async () => {
    await makeSession("Echo ours");
    await window.openSession("Echo ours");
    await window.untilShown("Echoed ours.");
    await window.send("Echo theirs");
    await window.untilShown("Echoed theirs.");
    expect(runsOf("Echo theirs")[0].turn.history).toMatchObject([{ prompt: "Echo ours" }]);
    await window.untilIdle();
  });

  test("leaves no empty rows for its drafts", async () => {
    await window.newSession();
    await window.send("Echo last");
    await window.untilShown("Echoed last.");
    await window.untilIdle();
    await window.newSession();
    const titles = ["Echo last", "Echo meanwhile", "Echo ours", "Write alpha"];
    expect((await storedTitles()).sort()).toEqual(titles);
    await expect.poll(async () => (await window.sessionTitles()).sort(), patiently).toEqual(titles);
  });
});
