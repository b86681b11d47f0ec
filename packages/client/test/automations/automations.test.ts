import {
  AUTOMATIONS_URI,
  createAutomation,
  listAutomations,
  openAutomation,
  openAutomationRun,
  ROOT_URI,
  unwrap,
} from "@ahp/client";
import { describe, expect, test } from "vitest";
import { failure, watch } from "../changes/support.js";
import { HABITS, onTestHost } from "../support/real.js";
import { greetedHost } from "../support/scripted.js";

const SCRIPTS = {
  quick: [{ kind: "text", text: "Done." }],
  slow: [{ kind: "wait", ms: 3_600_000 }],
  broken: [{ kind: "error", message: "Out of luck" }],
};
const nightly = (more = {}) => ({
  kind: "schedule",
  id: "t",
  schedule: { expression: "0 3 * * *", timeZone: "UTC" },
  ...more,
});

async function unlock(host) {
  using root = host.channel("root", ROOT_URI);
  const migration = { version: 1, status: "complete", resources: [] };
  for (const config of [{ automationsEnabled: true }, { "vscode.automationMigration": migration }]) {
    unwrap(await root.dispatch({ type: "root/configChanged", config }));
  }
}

async function withAutomation(habits, prompt = "quick") {
  const rig = await onTestHost({ habits, script: (text) => SCRIPTS[text] });
  if (habits === "vscode") await unlock(rig.host);
  const automation = unwrap(await createAutomation(rig.host, { title: "Job", prompt }));
  const onHost = () => rig.testHost.stateOf(AUTOMATIONS_URI, "automation").entries[0];
  return { ...rig, automation, onHost };
}

describe.each(HABITS)("with %s habits", (habits) => {
  test("an automation is created, listed, run and removed", async () => {
    const { host, join, testHost, clock } = await withAutomation(habits);
    const [entry] = unwrap(await listAutomations(host));
    expect(entry.definition).toEqual({
      title: "Job",
      enabled: true,
      message: { text: "quick", origin: { kind: "automation" } },
      session: {},
      triggers: [],
    });
    using automation = unwrap(await openAutomation(host, entry.resource));
    using elsewhere = unwrap(await openAutomation(join(), entry.resource));
    using run = unwrap(await automation.run());
    const { status, session } = unwrap(await run.wait());
    expect(status).toBe("completed");
    expect(testHost.stateOf(session, "session")).toBeDefined();
    expect(unwrap(await unwrap(await openAutomationRun(host, run.uri)).wait())).toMatchObject({ status, session });
    unwrap(await run.cancel());

    unwrap(await automation.delete());
    await clock.settle();
    expect(elsewhere.getSnapshot()).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
    expect(await elsewhere.run()).toMatchObject(failure("NotFound"));
    expect(await elsewhere.update({ title: "x" })).toMatchObject(failure("NotFound"));
    expect(await openAutomation(host, entry.resource)).toMatchObject(failure("NotFound"));
  });

  test("a cancel succeeds with no echo and no timer, through the handle or the channel", async () => {
    const { automation, clock } = await withAutomation(habits, "slow");
    using run = unwrap(await automation.run());
    const waiting = watch(run.wait());
    await clock.advance(60_000);
    expect(waiting.done).toBe(false);
    unwrap(await run.cancel());
    expect(unwrap(await run.wait()).status).toBe("cancelled");
    using second = unwrap(await automation.run());
    unwrap(await second.channel.dispatch({ type: "automationRun/cancelRequested" }));
  });

  test("a run that fails gives the reason", async () => {
    const { automation } = await withAutomation(habits, "broken");
    expect(await unwrap(await automation.run()).wait()).toMatchObject(failure("TurnFailed", /Out of luck/));
  });

  test("updates keep what they do not name, also when made at once", async () => {
    const { automation, testHost, onHost, clock } = await withAutomation(habits);
    const { definition } = onHost();
    const later = {
      ...definition,
      target: { kind: "previousSession" },
      message: { ...definition.message, future: 1 },
      session: { ...definition.session, future: 2 },
      triggers: [nightly({ future: 3 }), nightly({ id: "dropped" })],
    };
    testHost.emit(AUTOMATIONS_URI, { type: "automation/set", automation: { ...onHost(), definition: later } });
    await clock.settle();
    const results = await Promise.all([
      automation.update({ prompt: "slow", session: { config: { mode: "plan" } } }),
      automation.update({ title: "Never" }, { signal: AbortSignal.abort() }),
      automation.update({ session: { model: "n" }, triggers: [nightly({ misfirePolicy: "skip" })], enabled: false }),
    ]);
    expect(results.map(({ ok }) => ok)).toEqual([true, false, true]);
    expect(automation.getSnapshot().state.definition).toEqual({
      ...later,
      enabled: false,
      message: { ...later.message, text: "slow" },
      session: { future: 2, model: { id: "n" }, config: { mode: "plan" } },
      triggers: [nightly({ future: 3, misfirePolicy: "skip" })],
    });
  });

  test("what is wrong is refused, and leaves nothing behind", async () => {
    const { host, automation } = await withAutomation(habits);
    const create = (more) => createAutomation(host, { title: "New", prompt: "quick", ...more });
    expect(await create({ prompt: " " })).toMatchObject(failure("PromptRequired"));
    expect(await create({ title: undefined })).toMatchObject(failure("ValidationFailed", /title/));
    expect(await create({ uri: automation.uri })).toMatchObject(failure("Conflict"));
    const triggers = [nightly({ schedule: { expression: "often", timeZone: "UTC" } })];
    expect(await create({ triggers })).toMatchObject(failure("PolicyRejected"));
    expect(await automation.update({ prompt: "" })).toMatchObject(failure("PromptRequired"));
    expect(unwrap(await listAutomations(host))).toHaveLength(1);
  });
});

test("a locked host says so, for a run and for triggers, and is not unlocked", async () => {
  const { host, sent, problems } = await onTestHost({ habits: "vscode" });
  using automation = unwrap(await createAutomation(host, { title: "Job", prompt: "Go", triggers: [nightly()] }));
  expect(problems).toMatchObject([{ detail: expect.stringMatching(/locked, so its triggers will not fire/) }]);
  expect(await automation.run()).toMatchObject(failure("PolicyRejected", /locked.*unlock/));
  expect(JSON.stringify(sent)).not.toMatch(/configChanged|runAutomation/);
  await unlock(host);
  expect((await automation.run()).ok).toBe(true);
});

test("a snapshot keeps its identity while other automations change", async () => {
  const { host, automation } = await withAutomation("spec");
  const before = automation.getSnapshot();
  unwrap(await createAutomation(host, { title: "Other", prompt: "quick" }));
  expect(automation.getSnapshot()).toBe(before);
});

test("a host without automations says so", async () => {
  const { host, socket, clock } = await greetedHost();
  const listed = listAutomations(host);
  await clock.settle();
  await socket.refuse("subscribe", -32001);
  expect(await listed).toMatchObject(failure("OrchestrationUnavailable", /no automations/));
});

describe("a run that the host drives", () => {
  async function running(lifecycle = { status: "running" }) {
    const rig = await onTestHost();
    const uri = "ahp-automation-run:/1";
    rig.testHost.addChannel("automationRun", uri, { resource: uri, sessions: [], lifecycle });
    const end = (next) => rig.testHost.emit(uri, { type: "automationRun/lifecycleChanged", lifecycle: next });
    return { ...rig, end, run: unwrap(await openAutomationRun(rig.host, uri)) };
  }

  test("a cancel that the run's own end overtakes succeeds", async () => {
    const { run, end, testHost, clock } = await running();
    testHost.handle("dispatchAction", () => {});
    const cancelled = run.cancel();
    await clock.settle();
    end({ status: "completed", completedAt: "2026-01-01T00:00:00Z" });
    unwrap(await cancelled);
  });

  test("a cancel that is refused or aborted fails", async () => {
    const { run, testHost } = await running();
    expect(await run.cancel({ signal: AbortSignal.abort() })).toMatchObject(failure("Cancelled"));
    testHost.rejectNext("Not yours");
    expect(await run.cancel()).toMatchObject(failure("PolicyRejected", /Not yours/));
  });

  test("a wait outlasts a state with no lifecycle and a lost connection, and ends with a newer status", async () => {
    const { run, end, testHost, clock } = await running(null);
    const waiting = watch(run.wait());
    testHost.dropConnections();
    end({ status: "skipped" });
    await clock.advance(5_000);
    expect(unwrap(waiting.result).status).toBe("skipped");
  });

  test("a wait ends when the handle is released", async () => {
    const { run } = await running();
    const waiting = run.wait();
    run.release();
    expect(await waiting).toMatchObject(failure("Cancelled"));
  });
});
