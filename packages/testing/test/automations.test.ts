import { AUTOMATIONS_URI, ROOT_URI } from "@ahp/abstractions";
import { describe, expect, test } from "vitest";
import { HABITS, startHost, userMessage } from "./raw-client.js";

const resource = "ahp-automation:/a";
const message = { text: "Go", origin: { kind: "automation" } };
const schedule = (expression) => [{ kind: "schedule", id: "t", schedule: { expression, timeZone: "UTC" } }];

async function withAutomation(habits, steps, { locked = false } = {}) {
  const { host, clock, join } = startHost({ habits, script: () => steps });
  const client = await join("one", [ROOT_URI, AUTOMATIONS_URI]);
  const definition = { title: "Nightly", message, session: {}, enabled: true, triggers: schedule("*/5 0-3,7 * JAN *") };
  await client.dispatch(AUTOMATIONS_URI, { type: "automation/createRequested", resource, definition });
  const configure = (config) => client.dispatch(ROOT_URI, { type: "root/configChanged", config });
  const unlock = async () => {
    await configure({ automationsEnabled: true });
    await configure({ "vscode.automationMigration": { version: 1, status: "complete", resources: [] } });
  };
  if (habits === "vscode" && !locked) await unlock();
  const ask = (requestId = "r1") =>
    client.call("runAutomation", { channel: AUTOMATIONS_URI, automation: resource, requestId });
  const run = async (requestId) => (await ask(requestId)).result.resource;
  const entry = () => client.mirror("automation", AUTOMATIONS_URI).entries[0];
  return { host, clock, client, configure, unlock, ask, run, entry };
}

describe.each(HABITS)("with %s habits", (habits) => {
  test("a run is a turn in a new session, and a repeated request gives the same run", async () => {
    const { host, client, clock, run, entry } = await withAutomation(habits, [{ kind: "wait", ms: 10 }]);
    const uri = await run("r1");
    expect(await run("r1")).toBe(uri);
    const { lifecycle, primarySession } = await client.subscribe(uri);
    expect(lifecycle.status).toBe("running");
    await clock.advance(10);
    expect(host.stateOf(host.stateOf(primarySession).defaultChat).turns).toMatchObject([
      { message, state: "complete" },
    ]);
    await run("r2");
    expect(entry().runs).toMatchObject([
      { lifecycle: { status: "running" } },
      { resource: uri, sessionCount: 1, lifecycle: { status: "completed" } },
    ]);
  });

  test("a run can be cancelled once, which only VS Code doesn't echo", async () => {
    const { client, run } = await withAutomation(habits, [{ kind: "wait" }]);
    const uri = await run();
    await client.subscribe(uri);
    const cancel = () => client.dispatch(uri, { type: "automationRun/cancelRequested" });
    expect((await cancel()) === undefined).toBe(habits === "vscode");
    expect(client.mirror("automationRun", uri).lifecycle.status).toBe("cancelled");
    expect((await cancel()).rejectionReason).toMatch("finished");
  });

  test("a run's session takes no URI that a client has chosen", async () => {
    const { host, client, run } = await withAutomation(habits, []);
    for (const channel of ["ahp-session:/session-1", "test:/session-1"])
      await client.result("createSession", { channel });
    expect(host.stateOf(await run()).primarySession).toMatch(/session-2$/);
  });

  test.each([
    ["executionInterrupted", (host) => host.restart()],
    ["sessionDisposed", (host, uri) => host.disposeSession(host.stateOf(uri).primarySession)],
  ])("a run fails with %s", async (errorType, disturb) => {
    const { host, run } = await withAutomation(habits, [{ kind: "wait" }]);
    const uri = await run();
    disturb(host, uri);
    expect(host.stateOf(uri).lifecycle).toMatchObject({ status: "failed", error: { errorType } });
  });
});

describe("a definition", () => {
  async function rejectionOf(habits, changes) {
    const { client } = await withAutomation(habits, []);
    const echo = await client.dispatch(AUTOMATIONS_URI, { type: "automation/updateRequested", resource, changes });
    return echo?.rejectionReason;
  }

  test.each(HABITS)("needs a whole message with %s habits", async (habits) => {
    expect(await rejectionOf(habits, { message: { origin: message.origin } })).toMatch("changes");
  });

  test.each(["@daily", "*/0 * * * *", "1, * * * *"])("may not have the schedule %j", async (expression) => {
    for (const habits of HABITS) expect(await rejectionOf(habits, { triggers: schedule(expression) })).toMatch("cron");
  });

  test("with a user's message is rejected only by the later VS Codes", async () => {
    const changes = { message: userMessage("Go") };
    for (const habits of ["vscode-1.141", "vscode-next"]) expect(await rejectionOf(habits, changes)).toMatch("origin");
    for (const habits of HABITS) expect(await rejectionOf(habits, changes)).toBeUndefined();
  });

  test("may have steps inside a list", async () => {
    const triggers = schedule("0-20/5,45 */2,23 * jan-MAR MON,5");
    expect(await rejectionOf("vscode-next", { triggers })).toBeUndefined();
  });
});

test("VS Code runs nothing until both settings unlock it", async () => {
  const { client, configure, unlock, ask, entry } = await withAutomation("vscode", [], { locked: true });
  expect(await client.result("listAutomationTriggerDefinitions")).toEqual({ items: [] });
  await configure({ automationsEnabled: true });
  expect((await ask()).error).toMatchObject({ code: -32603, message: expect.stringContaining("migration") });
  expect(entry().operations).toEqual(["update", "remove"]);
  await unlock();
  expect(entry().operations).toContain("run");
  expect((await ask()).error).toBeUndefined();
});
