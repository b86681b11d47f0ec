import { AUTOMATIONS_URI, contextOf, createAutomation, listAutomations, unwrap } from "@ahp/client";
import { RpcError } from "@ahp/testing";
import { describe, expect, test } from "vitest";
import { transfersOf } from "../../src/support/transfers.js";
import { failure, watch } from "../changes/support.js";
import { HABITS, onTestHost } from "../support/real.js";

const isolation = { type: "string", title: "", enum: ["folder", "worktree"] };
const sessionConfig = { type: "object", properties: { isolation } };

async function withAutomation(habits = "spec") {
  const rig = await onTestHost({ habits, sessionConfig }, { keepAlive: false });
  const automation = unwrap(await createAutomation(rig.host, { title: "Job", prompt: "Go" }));
  const onHost = () => rig.testHost.stateOf(AUTOMATIONS_URI, "automation").entries[0];
  /** Sends the entry again, as a host does whenever one of its runs moves on. */
  const resend = async (definition = {}) => {
    const automation = { ...onHost(), definition: { ...onHost().definition, ...definition } };
    rig.testHost.emit(AUTOMATIONS_URI, { type: "automation/set", automation });
    await rig.clock.settle();
  };
  return { ...rig, automation, resend };
}

describe.each(HABITS)("with %s habits", (habits) => {
  test("a misspelt setting of the runs' sessions is refused with its choices", async () => {
    const { host, automation } = await withAutomation(habits);
    const session = { config: { isolation: "foldr" } };
    const refusal = failure("ValidationFailed", /"folder", "worktree"/);
    expect(await createAutomation(host, { title: "New", prompt: "Go", session })).toMatchObject(refusal);
    expect(await automation.update({ session })).toMatchObject(refusal);
    expect(unwrap(await listAutomations(host)).map(({ definition }) => definition.session)).toEqual([{}]);
    unwrap(await automation.update({ session: { config: { isolation: "folder" } } }));
  });

  test("an update that changes nothing succeeds", async () => {
    const { automation } = await withAutomation(habits);
    const settings = { title: "Job", session: { model: "m", workingDirectories: ["file:///a"] } };
    unwrap(await automation.update(settings));
    unwrap(await automation.update(settings));
  });

  test("an update that is refused just after news of a run fails", async () => {
    const { automation, testHost, resend } = await withAutomation(habits);
    testHost.rejectNext("Bad title");
    const stop = testHost.onFrame(({ message }) => {
      if (message.method !== "dispatchAction") return;
      stop();
      void resend();
    });
    expect(await automation.update({ title: "New" })).toMatchObject(failure("PolicyRejected", /Bad title/));
  });
});

test("news of a run does not pass for an update that the host has yet to make", async () => {
  const { automation, testHost, clock, resend } = await withAutomation();
  testHost.handle("dispatchAction", () => {});
  const updating = watch(automation.update({ title: "New" }));
  await clock.settle();
  await resend();
  expect(updating.done).toBe(false);
  await resend({ title: "New" });
  expect(updating.result).toMatchObject({ ok: true });
});

test("an update waits for an earlier one while a slow frame passes", async () => {
  const { automation, host, testHost, clock } = await withAutomation();
  testHost.handle("dispatchAction", () => {});
  void automation.update({ title: "First" }, { timeoutMs: 0 });
  const second = watch(automation.update({ title: "Second" }));
  transfersOf(contextOf(host)).noteProgress();
  await clock.advance(30_000);
  expect(second.done).toBe(false);
  await clock.advance(30_000);
  expect(second.result).toMatchObject(failure("Timeout"));
});

test("a run that has started but cannot be followed says so, and names itself", async () => {
  const { automation, testHost } = await withAutomation();
  testHost.handle("subscribe", () => {
    throw new RpcError(-32603, "Busy");
  });
  const started = await automation.run();
  expect(started).toMatchObject(failure("HostError", /has started.*ahp-automation-run:/));
  expect(started.problem.sent).toBe(true);
});
